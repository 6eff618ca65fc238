"""The `club` level: the player network's favourite among the conventional moves."""

from typing import NamedTuple

import numpy as np

from ..rules import Move, View
from . import easy, neural
from .batch import Batch
from .bits import Array
from .conventions import conventional_moves, is_gamble
from .counting import Count
from .moves import distinct_moves, equivalent_codes
from .sampling import DealSampler

FAVOUR = 0.006  # where moves are within this of each other, the one that the tips give is played


class Shortlist(NamedTuple):
    moves: list[Move]
    codes: Array
    scores: Array
    favour: Array


def choose(view: View) -> Move:
    """The bot never gambles a ten on its partner's cards: that gains little, and partners remember it."""
    count = Count(view)
    moves = shortlist(count, DealSampler(view).position, len(view.legal)).moves
    return next((move for move in moves if not is_gamble(count, move)), moves[0])


def shortlist(count: Count, position: Batch, most: int) -> Shortlist:
    """The conventional moves that really differ, the best first."""
    allowed = conventional_moves(count)
    # Legal moves run from the ace down, so the lowest of equal cards is the one that stays.
    by_code = dict(zip(equivalent_codes(position, allowed).tolist(), allowed, strict=True))
    codes = np.array([*by_code])
    scores = neural.shipped().score_table(position, distinct_moves(position))[0, codes]
    favour = FAVOUR * (codes == equivalent_codes(position, [easy.choose(count.view)]))
    best = np.argsort(-scores - favour, kind="stable")[:most]
    return Shortlist([by_code[code] for code in codes[best]], codes[best], scores[best], favour[best])
