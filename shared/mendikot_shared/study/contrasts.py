"""Why a move is better than a rival move, as a code with values. docs/protocol.md lists the codes.

A fact that is as true of the rival did not decide anything, so it is never given.
"""

from collections.abc import Iterator

from ..bots.counting import Count
from ..rules import Card, Move, Suit
from ..rules.cards import ASK, is_card, is_ten, of_suit, rank_of, split_move, suit_of
from .reasons import Reason, because, may_trump, reasons_of

# These reasons are weak, so a hint first tests whether the two moves are level.
LEANINGS = frozenset(
    (
        *("lead_long", "lead_short", "no_ten_left", "cover_ten", "clear_the_way", "empty_suit"),
        *("shorter_suit", "longer_suit", "smaller", "harder_to_beat", "shelter_ten", "strong_trump"),
        *("use_trump", "keep_better", ""),
    )
)
_ABOUT_THE_HAND = ("only_move", "all_alike")


def deciding_reason(count: Count, move: Move, rival: Move) -> Reason:
    """Return the strongest reason that holds for `move` and not for `rival`, or one with an empty code."""
    shared = {reason.code for reason in reasons_of(count, rival)}.union(_ABOUT_THE_HAND)
    own = [reason for reason in reasons_of(count, move) if reason.code not in shared]
    found = [*(_refined(count, reason) for reason in own if _spares(count, reason, rival))]
    found += _contrasts(count, move, rival)
    return next((reason for reason in found if reason.code not in LEANINGS), found[0] if found else Reason())


def _spares(count: Count, reason: Reason, rival: Move) -> bool:
    """A reason about keeping a card back applies only if the rival move plays that card."""
    if reason.code == "keep_ten":
        return rival == reason.values["ten"]
    return reason.code != "keep_trumps" or (is_card(rival) and suit_of(rival) == count.trump)


def _refined(count: Count, reason: Reason) -> Reason:
    """A newcomer cannot see why a small card is unbeatable, until told that it is a trump."""
    best = count.best
    if reason.code == "cannot_win" and best and count.view.trick.led != suit_of(best):
        return because("trumped", card=best, suit=suit_of(best))
    return reason


def _contrasts(count: Count, move: Move, rival: Move) -> Iterator[Reason]:
    (verb, what), (_, other) = split_move(move), split_move(rival)
    if is_card(move) and is_ten(move) and not is_ten(rival) and count.partner_ahead and not count.beats(move):
        yield because("ten_to_partner", card=str(count.best))
    if rival == ASK:
        yield because("keep_hidden")
    elif move == ASK:
        return
    elif what[-1] == other[-1]:
        yield from _within_a_suit(count, what, other, verb == "play")
    elif verb != "play" or count.is_cutting:
        yield from _between_trumps(count, what[-1], other[-1])
    else:
        yield from _between_suits(count, what, other)


def _between_trumps(count: Count, suit: Suit, other: Suit) -> Iterator[Reason]:
    ours, theirs = (of_suit(count.view.hand, one) for one in (suit, other))
    left, others_left = (
        len(of_suit((*count.view.hand, *count.unseen.elements()), one)) for one in (suit, other)
    )
    if len(ours) * others_left > len(theirs) * left:
        yield because("trump_share", suit=suit, count=len(ours), left=left)
    if ours and max(map(rank_of, ours)) > max(map(rank_of, theirs), default=-1):
        yield because("strong_trump", suit=suit, other=other)


def _within_a_suit(count: Count, card: Card, rival: Card, is_played: bool) -> Iterator[Reason]:
    if is_played and is_ten(rival) and not (count.beats(rival) and count.is_sure(rival)):
        yield because("keep_ten", ten=rival)
    elif rank_of(card) < rank_of(rival):
        yield because("keep_winner" if count.is_top(rival) else "smaller", card=rival)
    elif is_played and count.beats(card) and count.opponents_to_come:
        out = map(rank_of, of_suit(count.unseen, suit_of(card)))
        if any(rank_of(rival) <= rank < rank_of(card) for rank in out):
            yield because("harder_to_beat", card=rival)


def _between_suits(count: Count, card: Card, rival: Card) -> Iterator[Reason]:
    hand, suit, other = count.view.hand, suit_of(card), suit_of(rival)
    leading = count.best is None
    if is_ten(rival) and not is_ten(card) and not (count.beats(rival) and count.is_sure(rival)):
        yield because("keep_ten", ten=rival)
    if leading and other != count.trump and not count.is_exposed(suit):
        for seat in count.opponents_to_come:
            if (seat, other) in count.voids and may_trump(count, seat):
                yield because("avoid_void", seat=seat, suit=other)
    if other == count.trump:
        yield because("save_trump", card=rival)
    if count.is_top(rival) and not count.is_top(card):
        yield because("keep_winner", card=rival)
    if "T" + other in hand and not is_ten(rival) and "T" + suit not in hand:
        yield because("shelter_ten", ten="T" + other, suit=other)
    if leading and suit == count.trump:
        yield because("use_trump", suit=other)
    held, others_held = len(of_suit(hand, suit)), len(of_suit(hand, other))
    if held < others_held and suit != count.trump and may_trump(count, count.seat):
        yield because("shorter_suit", suit=suit, other=other)
    if held > others_held and not is_ten(card):
        yield because("longer_suit", suit=suit, other=other)
    if rank_of(card) < rank_of(rival):
        yield because("smaller", card=rival)
    if not leading and not count.beats(card) and _above(count, rival) < _above(count, card):
        yield because("keep_better", card=rival)


def _above(count: Count, card: Card) -> int:
    return sum(rank_of(other) >= rank_of(card) for other in of_suit(count.unseen.elements(), suit_of(card)))
