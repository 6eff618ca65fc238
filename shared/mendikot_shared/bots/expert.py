"""The expert: the club player's few plausible moves, tried on likely deals until one is clearly best."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

import numpy as np

from ..rules import Move, View
from . import network
from .batch import Batch
from .belief import Belief, Sample
from .bits import Array
from .club import ranked_moves, stand_ins
from .imagine import Imagination
from .playout import Policy, advance, branch, finish_round, finish_trick, side, worth

CANDIDATES = 4
DOUBT = 0.03  # how far the player network's score for a move is typically out
CLEAR = 2  # a move this many standard errors behind is dropped
LINES = 384  # moves times deals played at once
FIXED_BATCHES = 4  # the work done when no clock is given
MOST_BATCHES = 100
BIAS = 0.015
TRIFLE = 0.003
FURTHER_TRICKS = 0
ENDGAME = 4  # with this many tricks left, play to the end


class _OutOfTimeError(Exception):
    pass


def choose(view: View, rng: Random, out_of_time: Callable[[], bool] | None) -> Move:
    imagination = Imagination(view)
    ranked = ranked_moves(view, imagination.position)
    moves = list(ranked)[:CANDIDATES]
    contest = Contest(np.array([ranked[move] for move in moves]))
    if not contest.is_settled:
        codes, belief = stand_ins(imagination.position, moves), Belief(imagination)
        generator, policy = np.random.default_rng(rng.getrandbits(64)), _hurried(out_of_time)
        with suppress(_OutOfTimeError):
            for _ in range(MOST_BATCHES if out_of_time else FIXED_BATCHES):
                sample = belief.sample(LINES // len(contest.running), generator)
                contest.add(outcomes(sample, codes[contest.running], policy))
                if contest.is_settled:
                    break
    return moves[contest.leader]


def outcomes(sample: Sample, moves: Array, policy: Policy) -> Array:
    """What each move is worth to the player on each deal, as [move, deal]."""
    batch = branch(sample.batch, moves, policy)
    finish_trick(batch, policy)
    for _ in range(FURTHER_TRICKS):
        if not batch.is_over:
            advance(batch, policy(batch), policy)
            finish_trick(batch, policy)
    if batch.rules.tricks - batch.trick < ENDGAME:
        finish_round(batch, policy)
        values = worth(batch.points())
    else:
        values = network.values(batch, sample.by_tips) * side(batch)
    return values.reshape(len(moves), -1) * side(sample.batch)


class Contest:
    """Weighs the network's scores against the outcomes so far, and drops the moves that fall behind."""

    def __init__(self, scores: Array) -> None:
        self.running = np.arange(len(scores))
        self._scores, self._outcomes = scores, np.empty((len(scores), 0))
        self._narrow(scores, np.full(len(scores), DOUBT))

    @property
    def is_settled(self) -> bool:
        return len(self.running) == 1

    def add(self, outcomes: Array) -> None:
        self._outcomes = np.hstack([self._outcomes, outcomes])
        first = int(np.searchsorted(self.running, self.leader))
        gains = self._outcomes - self._outcomes[first]
        expected = self._scores - self._scores[first]
        noise = (gains.var(axis=1) + 0.01) / gains.shape[1]
        trust = DOUBT**2 / (DOUBT**2 + noise + BIAS**2)
        self._narrow(expected + trust * (gains.mean(axis=1) - expected), trust * np.sqrt(noise))

    def _narrow(self, estimates: Array, errors: Array) -> None:
        self.leader = int(self.running[estimates.argmax()])
        stay = (estimates + CLEAR * errors > estimates.max() + TRIFLE) | (self.running == self.leader)
        self.running, self._scores, self._outcomes = (
            self.running[stay],
            self._scores[stay],
            self._outcomes[stay],
        )


def _hurried(out_of_time: Callable[[], bool] | None) -> Policy:
    """The player network, giving up in the middle of a batch when time is out."""

    def policy(batch: Batch) -> Array:
        if out_of_time and out_of_time():
            raise _OutOfTimeError
        return network.best_moves(batch)

    return policy
