"""Cards as bits and moves as numbers, so that numpy can handle many deals at once.

The cards of one suit are one integer: bit `rank` for a card, and bit `rank + 16` for its twin from the
second pack. In every array the last axis runs over the deals.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..rules import Card, Move
from ..rules.cards import ASK, RANKS, SUITS, rank_of, split_move, suit_of

Array: TypeAlias = NDArray[Any]

TWIN = 16
ALL_RANKS = (1 << len(RANKS)) - 1
BOTH = 1 | 1 << TWIN  # multiplying a set of ranks by this gives those ranks in both packs
TEN = rank_of("TS")
TEN_BIT = 1 << TEN
NONE = -1  # no suit, or no seat
EACH_RANK = np.arange(len(RANKS), dtype=np.uint16)
EACH_SUIT = np.arange(len(SUITS), dtype=np.int8)[:, None]

# A move's code is suit * 16 + rank. A call has the rank 0; asking has the suit led, and a rank of its own.
ASK_RANK = 15

count = np.bitwise_count


def ranks_in(cards: Array) -> Array:
    """The ranks present, whichever pack they come from."""
    folded: Array = cards | cards >> TWIN
    return folded & ALL_RANKS


def bit_of(rank: Array) -> Array:
    bits: Array = np.uint32(1) << rank.astype(np.uint32)
    return bits


def by_rank(cards: Array) -> Array:
    """How many there are of each rank, along a new last axis."""
    counts: Array = count(cards[..., None] >> EACH_RANK & BOTH)
    return counts


def _top_ranks(places: int) -> Array:
    left, tops = np.arange(ALL_RANKS + 1), []
    for _ in range(places):
        tops.append(1 << np.frexp(left)[1] >> 1)
        left = left ^ tops[-1]
    return np.array(tops, np.uint32)


TOPS = _top_ranks(6)  # TOPS[n, ranks] is the bit of the n-th highest of the ranks, or 0


def code_of(move: Move, led: int = NONE) -> int:
    verb, what = split_move(move)
    if verb == ASK:
        return led * 16 + ASK_RANK
    if verb == "call":
        return SUITS.index(what) * 16
    return SUITS.index(suit_of(what)) * 16 + rank_of(what)


def lone_move(ranks: Array) -> Array:
    """The code of the only move in each deal, or of any one where there are several."""
    top = ranks.max(axis=0)
    moves: Array = ranks.argmax(axis=0) * 16 + count((top & -top) - 1)
    return moves


def card_bits(cards: Sequence[Card]) -> Array:
    """Each card as a row of four suits. A card that comes again is the twin."""
    bits, seen = np.zeros((len(cards), len(SUITS)), np.uint32), set()
    for place, card in enumerate(cards):
        bits[place, SUITS.index(suit_of(card))] = 1 << rank_of(card) + TWIN * (card in seen)
        seen.add(card)
    return bits
