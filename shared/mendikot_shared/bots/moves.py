"""Lists a batch's moves, where cards that would win and lose the same tricks count as one move."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..rules import Move
from .batch import Batch
from .bits import ALL_RANKS, EACH_SUIT, TEN_BIT, Array, bit_of, code_of, ranks_in


class Options(NamedTuple):
    """Pairs of a deal and a move code, sorted by deal."""

    deal: Array
    move: Array


def distinct_moves(batch: Batch) -> Array:
    """The legal moves, keeping only the lowest of cards that would win and lose the same tricks."""
    legal = batch.legal()
    if batch.opening == "call":
        return legal
    on_top = bit_of(batch.best_rank) * (batch.best_suit == EACH_SUIT) if batch.turn else 0
    dividers = ranks_in(batch.unseen | batch.hidden) | on_top | legal & TEN_BIT
    plain: Array = legal & ~dividers & ALL_RANKS
    gaps: Array = ~(legal | dividers) & ALL_RANKS
    # Adding carries each plain card's bit up through the gap above it, onto the next card that matters.
    repeats: Array = gaps + (plain << 1) & plain
    return legal & ~repeats


def list_options(moves: Array) -> Options:
    """The options in `moves`, which holds a set of ranks for each suit and deal."""
    codes = np.unpackbits(moves.T.astype("<u2", order="C").view(np.uint8), bitorder="little")
    found = np.flatnonzero(codes.view(np.bool_))
    return Options(found >> 6, found & 63)


def equivalent_codes(position: Batch, moves: Sequence[Move]) -> Array:
    """Return, for each move, the code of the distinct move that is equivalent to it."""
    distinct = list_options(distinct_moves(position)).move
    codes = [code_of(move, int(position.led[0])) for move in moves]
    return distinct[np.searchsorted(distinct, codes, side="right") - 1]
