"""Finds the best of a few moves: the network's scores are a prior, which sampled outcomes then correct."""

from statistics import NormalDist

import numpy as np

from .bits import Array

TRUST = 0.9  # sampled deals and players are not the real ones, so outcomes never count in full
_LEAST_VARIANCE = 0.005  # a few deals that all come out alike do not prove that every deal would


class MoveComparison:
    """`running` lists the moves that are still worth sampling, and `leader` is the best of them so far."""

    def __init__(self, scores: Array, favour: Array, doubt: float, least_gain: float) -> None:
        """`doubt` is the standard error of a gap between scores. `favour` is a fixed bonus by move.

        A move is dropped once the expected gain from learning its true worth is below `least_gain`.
        """
        self.running = np.arange(len(scores))
        self._scores, self._favour, self._doubt, self._least_gain = scores, favour, doubt, least_gain
        self._outcomes = np.empty((len(scores), 0))
        self._narrow(scores, np.full(len(scores), doubt))

    @property
    def is_settled(self) -> bool:
        return len(self.running) == 1

    def add(self, outcomes: Array) -> None:
        """`outcomes` is [running move, deal]. The moves are compared deal by deal, so that luck cancels."""
        self._outcomes = np.hstack([self._outcomes, outcomes])
        gains = self._outcomes - self._outcomes[self.running == self.leader]
        expected = self._scores[self.running] - self._scores[self.leader]
        noise = (gains.var(axis=1) + _LEAST_VARIANCE) / gains.shape[1]
        # The leader's own gain is 0 by definition, but it is as uncertain as its rivals'.
        noise[self.running == self.leader] = noise.max()
        trust = TRUST * self._doubt**2 / (self._doubt**2 + noise)
        self._narrow(expected + trust * (gains.mean(axis=1) - expected), trust * np.sqrt(noise))

    def _narrow(self, estimates: Array, errors: Array) -> None:
        estimates = estimates + self._favour[self.running]
        self.leader = int(self.running[estimates.argmax()])
        values = np.array([*map(_value_of_knowing, estimates.max() - estimates, errors)])
        stay = (values > self._least_gain) | (self.running == self.leader)
        self.running, self._outcomes = self.running[stay], self._outcomes[stay]


def _value_of_knowing(gap: float, error: float) -> float:
    """The expected gain from switching to a move if, and only if, it proves better than the leader."""
    behind, normal = gap / error, NormalDist()
    return error * (normal.pdf(behind) - behind * normal.cdf(-behind))
