"""The `expert` level: a few plausible moves, tried on likely deals until one is clearly best."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

import numpy as np

from ..rules import Move, View
from . import neural
from .batch import Batch
from .batch_tips import tips_moves
from .belief import Belief, Sample
from .bits import Array
from .club import shortlist
from .comparison import MoveComparison
from .counting import Count
from .playout import Policy, branch, finish_round, finish_trick, outcome, play_trick, side
from .sampling import DealSampler

CANDIDATES = 4
FIRST_DOUBT, LAST_DOUBT = 0.035, 0.12  # the error in the network's scores grows as each card matters more
CARDS_IN_BATCH = 1280  # moves times deals times players: about 20 ms of work
FIXED_BATCHES, MOST_BATCHES = 4, 64  # without a clock, and with one
FURTHER_TRICKS = 2  # played after the open one, before the judge is asked
ENDGAME = 2  # with no more tricks than this left after those, the round is played out instead


class _OutOfTimeError(Exception):
    pass


def choose(view: View, rng: Random, out_of_time: Callable[[], bool] | None) -> Move:
    sampler = DealSampler(view)
    moves, codes, scores, favour = shortlist(Count(view), sampler.position, CANDIDATES)
    doubt = FIRST_DOUBT + (LAST_DOUBT - FIRST_DOUBT) * len(view.tricks) / view.rules.tricks
    comparison = MoveComparison(scores, favour, doubt)
    if not comparison.is_settled:
        belief, generator = Belief(sampler), np.random.default_rng(rng.getrandbits(64))
        with suppress(_OutOfTimeError):
            for _ in range(MOST_BATCHES if out_of_time else FIXED_BATCHES):
                deals = CARDS_IN_BATCH // view.rules.players // len(comparison.running)
                sample = belief.sample(deals, generator)
                comparison.add(
                    _outcomes(sample, codes[comparison.running], _policy(sample.by_tips, out_of_time))
                )
                if comparison.is_settled or (out_of_time and out_of_time()):
                    break
    return moves[comparison.leader]


def _outcomes(sample: Sample, moves: Array, policy: Policy) -> Array:
    """What each move is worth to the player on each deal, as [move, deal]."""
    batch = branch(sample.batch, moves, policy)
    finish_trick(batch, policy)
    if batch.rules.tricks - batch.trick <= FURTHER_TRICKS + ENDGAME:
        finish_round(batch, policy)
        values = outcome(batch)[:, 0]
    else:
        for _ in range(FURTHER_TRICKS):
            play_trick(batch, policy)
        values = neural.shipped().outcomes(batch, sample.by_tips)[:, 0]
    return values.reshape(len(moves), -1) * side(sample.batch)


def _policy(by_tips: Array, out_of_time: Callable[[], bool] | None) -> Policy:
    """The policy of the sampled players. It gives up in the middle of a batch when time is out."""

    def policy(batch: Batch) -> Array:
        if out_of_time and out_of_time():
            raise _OutOfTimeError
        skilled = np.flatnonzero(~by_tips[batch.seat, batch.deal])
        if len(skilled) == len(batch):
            return neural.shipped().best_moves(batch)
        moves = tips_moves(batch)
        moves[skilled] = neural.shipped().best_moves(batch.take(skilled))
        return moves

    return policy
