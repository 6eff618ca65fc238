"""The regular: the player network's favourite among the moves that manners allow."""

from typing import NamedTuple

import numpy as np

from ..rules import Move, View
from . import easy, network
from .batch import Batch
from .bits import Array
from .counting import Count
from .imagine import Imagination
from .manners import is_gamble, polite_moves
from .moves import distinct_moves, stand_ins

FAVOUR = 0.006  # where moves are within this of each other, the one that the tips give is played


class Shortlist(NamedTuple):
    moves: list[Move]
    codes: Array
    scores: Array
    favour: Array


def choose(view: View) -> Move:
    """It never gambles a ten on its partner's cards: that gains little, and is what partners remember."""
    count = Count(view)
    moves = shortlist(count, Imagination(view).position, len(view.legal)).moves
    return next((move for move in moves if not is_gamble(count, move)), moves[0])


def shortlist(count: Count, position: Batch, most: int) -> Shortlist:
    """The polite moves that really differ, the best first."""
    polite = polite_moves(count)
    # Legal moves run from the ace down, so the lowest of equal cards is the one that stays.
    by_code = dict(zip(stand_ins(position, polite).tolist(), polite, strict=True))
    codes = np.array([*by_code])
    scores = network.score_table(position, distinct_moves(position))[0, codes]
    favour = FAVOUR * (codes == stand_ins(position, [easy.choose(count.view)]))
    best = np.argsort(-scores - favour, kind="stable")[:most]
    return Shortlist([by_code[code] for code in codes[best]], codes[best], scores[best], favour[best])
