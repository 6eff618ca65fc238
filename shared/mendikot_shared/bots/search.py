"""Plays each move out on deals that fit a view."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import numpy as np

from ..rules import View
from ..rules.scoring import RUN_FOR_KOT
from . import neural
from .batch import Batch
from .batch_tips import tips_moves
from .belief import Belief
from .bits import Array
from .playout import Policy, branch, equivalent_codes, finish_round, side
from .sampling import DealSampler

_DRAWN_PER_DEAL = 12  # about one drawn deal in ten explains the plays well


class OutOfTimeError(Exception):
    """The time ran out before the search had found anything."""


class Appraisal(NamedTuple):
    """Each array is [legal move, deal]. The moves share their deals, so their differences are paired."""

    points: Array  # below 0 when the opponents score. A plain win is 1/7 of a kot
    wins: Array  # 1, 0.5 for a draw, or 0
    tens: Array  # how many the viewer's team ends with
    net_points: Array  # whatever the scoring: 1 for a win, 2 for a mendikot and 3 for a whitewash

    @property
    def worth(self) -> Array:
        """A deal's worth is the mean of its win (1 or -1) and its points, as it is for the bots."""
        return self.wins - 0.5 + self.points / 2


def appraise(view: View, rng: Random, deals: int, out_of_time: Callable[[], bool] | None = None) -> Appraisal:
    """Try every legal move of the seat to move, with the player network in all seats from then on."""
    sampler = DealSampler(view)
    position = sampler.position
    sample = Belief(sampler).sample(
        deals, _DRAWN_PER_DEAL * deals, np.random.default_rng(rng.getrandbits(64))
    )
    codes, rows = np.unique(equivalent_codes(position, list(view.legal)), return_inverse=True)
    policy = on_a_clock(neural.shipped().best_moves, out_of_time)
    batch = branch(sample.batch, codes, policy)
    finish_round(batch, policy)
    points = net = (batch.points() * side(position)).reshape(len(codes), deals)[rows].astype(float)
    wins = (np.sign(points) + 1) / 2
    if view.rules.scoring == "kots":
        points = np.sign(points) * np.where(abs(points) > 1, 1, 1 / RUN_FOR_KOT)
    tens = batch.tens[position.seat[0] % 2].reshape(len(codes), deals)[rows].astype(float)
    return Appraisal(points, wins, tens, net)


def mixed_policy(by_tips: Array) -> Policy:
    """The seats marked in `by_tips[seat, deal]` follow the tips, and the player network plays the rest."""
    best_moves = neural.shipped().best_moves

    def policy(batch: Batch) -> Array:
        skilled = np.flatnonzero(~by_tips[batch.seat, batch.deal])
        if len(skilled) == len(batch):
            return best_moves(batch)
        moves = tips_moves(batch)
        if len(skilled):
            moves[skilled] = best_moves(batch.take(skilled))
        return moves

    return policy


def on_a_clock(policy: Policy, out_of_time: Callable[[], bool] | None) -> Policy:
    """The same policy, which raises OutOfTimeError even in the middle of a batch."""

    def timed(batch: Batch) -> Array:
        check_the_clock(out_of_time)
        return policy(batch)

    return timed


def check_the_clock(out_of_time: Callable[[], bool] | None) -> None:
    if out_of_time and out_of_time():
        raise OutOfTimeError
