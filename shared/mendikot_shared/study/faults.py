"""What was wrong with a move, compared with a better one. As with reasons, only the seat's view is read."""

from ..bots.counting import Count
from ..rules import Move, View
from ..rules.cards import ASK, is_card, is_ten, of_suit, split_move
from .reasons import Reason, because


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
