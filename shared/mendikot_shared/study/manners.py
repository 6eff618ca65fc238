"""Which moves may be taught, and what was wrong with another. Only the seat's view is read."""

from ..bots.conventions import conventional_moves, is_early_ten_lead, is_gamble, risks_ten
from ..bots.counting import Count
from ..rules import Move, View
from ..rules.cards import ASK, is_card, is_ten, of_suit, rank_of, split_move, suit_of
from .reasons import Reason, because


def mannerly_moves(count: Count) -> list[Move]:
    """The moves that a hint may give. There is always one."""
    moves = conventional_moves(count)
    careful = [
        move for move in moves if not (is_gamble(count, move) or is_early_ten_lead(count, move))
    ] or moves
    return list(dict.fromkeys(natural_form(count, move) for move in careful))


def natural_form(count: Count, move: Move) -> Move:
    """Return the smallest card of the move's suit that is certain to have the same effect on this trick."""
    if not is_card(move) or is_ten(move):
        return move
    same = (
        card
        for card in of_suit(filter(is_card, count.view.legal), suit_of(move))
        if not is_ten(card) and _does_the_same(count, card, move)
    )
    return min(same, key=rank_of)


def fault_in(view: View, played: Move, better: Move) -> Reason:
    """Name what was wrong with `played`. The code is empty when the fault has no simple name."""
    count = Count(view)
    if count.is_cutting or split_move(played)[0] in ("hide", "call"):
        chosen, other = (len(of_suit(view.hand, move[-1])) for move in (played, better))
        return because("short_trump", suit=played[-1], count=chosen) if chosen < other else Reason()
    if not is_card(played):
        return Reason()
    ahead = count.beats(played)
    if is_ten(played) and not is_ten(better):
        if not ahead and not count.partner_ahead:
            return because("gave_ten", ten=played)
        if not count.is_sure(played if ahead else str(count.best)):
            return because("risked_ten", ten=played)
    if not ahead and not count.partner_ahead and (better == ASK or count.beats(better)):
        tens = [card for card in (*view.trick.cards, *view.pile.tens) if is_ten(card)]
        return because("missed_ten", ten=tens[0]) if tens else because("missed_trick")
    if count.partner_ahead and is_card(better) and not count.beats(better):
        if is_ten(better) and not is_ten(played):
            return because("missed_feed", ten=better)
        if ahead:
            return because("beat_partner")
    return Reason()


def exposed_ten(view: View, move: Move) -> Reason:
    """Name the fault of a ten that is led or played second where it may be caught, with another card at hand.

    That is sometimes right, but only for reasons that a beginner cannot know yet.
    """
    count = Count(view)
    has_other_card = any(is_card(other) and not is_ten(other) for other in view.legal)
    if len(view.trick.cards) > 1 or not has_other_card or not risks_ten(count, move):
        return Reason()
    return because("risked_ten" if count.beats(move) else "gave_ten", ten=move)


def _does_the_same(count: Count, card: Move, move: Move) -> bool:
    if not (count.beats(card) and count.beats(move)):
        return count.beats(card) == count.beats(move)
    low, high = sorted((rank_of(card), rank_of(move)))
    between = any(low <= rank_of(other) < high for other in of_suit(count.unseen, suit_of(move)))
    return not between or (count.is_sure(card) and count.is_sure(move))
