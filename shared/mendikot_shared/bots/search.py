"""How each move turns out when the round is played to its end on deals that fit a view."""

from random import Random
from typing import NamedTuple

import numpy as np

from ..rules import Move, View
from ..rules.scoring import RUN_FOR_KOT
from . import neural
from .belief import Belief
from .bits import Array
from .moves import equivalent_codes
from .playout import branch, finish_round, side
from .sampling import DealSampler


class Appraisal(NamedTuple):
    """Every move was tried on the same deals, so the difference between two rows is a paired one."""

    moves: tuple[Move, ...]  # the view's legal moves, in its order
    points: Array  # [move, deal], below 0 when the opponents score. A plain win is 1/7 of a kot
    wins: Array  # [move, deal]: 1, 0.5 for a draw, or 0
    weights: Array  # [deal], adding up to 1
    tens: Array  # [move, deal]: how many the viewer's team ends with


def appraise(view: View, rng: Random, deals: int) -> Appraisal:
    """Try every legal move of the seat to move, with the player network in all seats from then on."""
    sampler = DealSampler(view)
    position = sampler.position
    sample = Belief(sampler).sample(deals, np.random.default_rng(rng.getrandbits(64)))
    codes, rows = np.unique(equivalent_codes(position, list(view.legal)), return_inverse=True)
    batch = branch(sample.batch, codes, neural.shipped().best_moves)
    finish_round(batch, neural.shipped().best_moves)
    points = (batch.points() * side(position)).reshape(len(codes), deals)[rows].astype(float)
    wins = (np.sign(points) + 1) / 2
    if view.rules.scoring == "kots":
        points = np.sign(points) * np.where(abs(points) > 1, 1, 1 / RUN_FOR_KOT)
    tens = batch.tens[position.seat[0] % 2].reshape(len(codes), deals)[rows].astype(float)
    return Appraisal(view.legal, points, wins, np.full(deals, 1 / deals), tens)
