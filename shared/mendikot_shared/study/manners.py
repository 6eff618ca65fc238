"""Which moves may be taught. A hint shows the smallest of equal cards, and avoids gambling a ten."""

from ..bots.conventions import conventional_moves, is_early_ten_lead, is_gamble
from ..bots.counting import Count
from ..rules import Move
from ..rules.cards import is_card, is_ten, of_suit, rank_of, suit_of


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


def _does_the_same(count: Count, card: Move, move: Move) -> bool:
    if not (count.beats(card) and count.beats(move)):
        return count.beats(card) == count.beats(move)
    low, high = sorted((rank_of(card), rank_of(move)))
    between = any(low <= rank_of(other) < high for other in of_suit(count.unseen, suit_of(move)))
    return not between or (count.is_sure(card) and count.is_sure(move))
