"""The regular: the player network's favourite among the moves that manners allow."""

import numpy as np

from ..rules import Move, View
from . import network
from .batch import Batch
from .bits import Array, code_of
from .counting import Count
from .features import distinct_moves, list_options
from .imagine import Imagination
from .manners import polite_moves


def choose(view: View) -> Move:
    return next(iter(ranked_moves(view, Imagination(view).position)))


def ranked_moves(view: View, position: Batch) -> dict[Move, float]:
    """The polite moves that really differ, with their scores, the best first."""
    table = network.score_table(position, distinct_moves(position))[0]
    moves = polite_moves(Count(view))
    # Hands are in order from the ace down, so the lowest of equal cards is the one that stays.
    by_code = dict(zip(stand_ins(position, moves).tolist(), moves, strict=True))
    return {by_code[code]: float(table[code]) for code in sorted(by_code, key=lambda code: -table[code])}


def stand_ins(position: Batch, moves: list[Move]) -> Array:
    """For each move, the code of the distinct move that does the same."""
    distinct = list_options(distinct_moves(position)).move
    codes = [code_of(move, int(position.led[0])) for move in moves]
    return distinct[np.searchsorted(distinct, codes, side="right") - 1]
