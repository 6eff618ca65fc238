"""The moves that the player network likes best, in order."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..rules import Move
from . import neural
from .batch import Batch
from .bits import Array
from .moves import distinct_moves, equivalent_codes
from .playout import for_forecasts


class Shortlist(NamedTuple):
    moves: list[Move]
    codes: Array
    scores: Array
    favour: Array  # a bonus that is added to each score, before and after a search corrects it


def shortlist(position: Batch, moves: Sequence[Move], favour: Sequence[float], weights: Array) -> Shortlist:
    """Rank the moves, keeping one of any equal cards. `weights` are for the terms of an outcome."""
    codes = equivalent_codes(position, moves).tolist()
    # Legal moves run from the ace down, so the lowest of equal cards is the one that stays.
    by_code = dict(zip(codes, moves, strict=True))
    kept = np.array([*by_code])
    bonus = np.array([np.max(favour, where=codes == code, initial=-np.inf) for code in kept])
    weights = for_forecasts(position.rules, weights)
    scores = neural.shipped().score_table(position, distinct_moves(position), weights)[0, kept]
    order = np.argsort(-scores - bonus, kind="stable")
    return Shortlist([by_code[code] for code in kept[order]], kept[order], scores[order], bonus[order])
