"""The conventions of partnership play, which rule out moves that waste a card. Every level keeps to them."""

from ..rules import Move
from ..rules.cards import ASK, is_card, is_ten, rank_of, suit_of
from .counting import Count

EARLY_TRICKS = 7


def conventional_moves(count: Count) -> list[Move]:
    """The legal moves, less those that waste a card on a trick whose end is already certain."""
    moves = list(count.view.legal)
    # No convention limits a lead, or a cut, whose choice of trump matters more than its trick.
    if count.best is None or count.is_cutting:
        return moves
    if count.partner_ahead and count.is_sure(count.best):
        return _under_partner(count, moves) or moves
    return _keeping_tens(count, moves) or moves


def is_gamble(count: Count, move: Move) -> bool:
    """Whether it leaves a ten in a trick that the team does not yet look like winning."""
    if count.best is None or not is_card(move) or not is_ten(move) or count.beats(move):
        return False
    return not (count.partner_ahead and count.looks_safe(count.best))


def risks_ten(count: Count, move: Move) -> bool:
    """Whether it plays a ten that a card still out, or a void already shown, may take."""
    if not is_card(move) or not is_ten(move) or count.is_cutting:
        return False
    return not count.looks_safe(move) if count.best is None or count.beats(move) else is_gamble(count, move)


def is_early_ten_lead(count: Count, move: Move) -> bool:
    """Whether it leads a ten early in the round, while a higher card of its suit is still out."""
    if count.best is not None or len(count.view.tricks) >= EARLY_TRICKS:
        return False
    return (
        is_card(move)
        and is_ten(move)
        and any(suit_of(card) == suit_of(move) and rank_of(card) > rank_of(move) for card in count.unseen)
    )


def _under_partner(count: Count, moves: list[Move]) -> list[Move]:
    """Give a ten if there is one, and leave the trick to the partner."""
    view = count.view
    if not count.takes_tens(view.trick.winner):
        # The pile stays, so who wins the trick matters, and a ten is not yet safe.
        return moves
    cards = [move for move in moves if is_card(move)]
    tens = [
        card for card in cards if is_ten(card) and (count.takes_tens(count.seat) or not count.beats(card))
    ]
    if plain_tens := [ten for ten in tens if suit_of(ten) != count.trump]:
        return plain_tens
    under = [card for card in cards if not count.beats(card)]
    # The ten of trumps is in danger only while a higher trump is out.
    in_danger = [ten for ten in tens if not count.is_top(ten)]
    if in_danger and not count.is_void:
        return in_danger
    return under + in_danger if under else cards


def _keeping_tens(count: Count, moves: list[Move]) -> list[Move]:
    """Put no ten on a trick that the opponents are sure to take."""
    view = count.view
    unbeatable = count.best is not None and suit_of(count.best) == count.trump and count.is_top(count.best)
    if (
        count.partner_ahead
        or not count.takes_tens(view.trick.winner)
        or (count.partner_to_come and not unbeatable)
    ):
        return moves
    return [move for move in moves if move == ASK or not is_ten(move) or count.beats(move)]
