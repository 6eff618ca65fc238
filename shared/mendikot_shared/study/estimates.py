"""What each legal move is worth, from one seat's view: the network's scores, corrected by playouts."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ..bots import neural
from ..bots.playout import distinct_moves, equivalent_codes
from ..bots.sampling import DealSampler
from ..bots.search import appraise
from ..rules import Move, View

# Worth is in units where winning the round instead of losing it is worth 2.
LEVEL = 0.1  # moves closer than this are level: five points of chance, the step in which chances are shown
FIRST_DOUBT, LAST_DOUBT = 0.04, 0.16  # the standard error of a gap between scores, as the round goes on
_LEAST_VARIANCE = 0.02  # a few deals that all come out alike do not prove that every deal would


class Estimate(NamedTuple):
    size: float
    error: float

    @property
    def is_level(self) -> bool:
        return abs(self.size) + 2.5 * self.error < LEVEL


class Estimates:
    def __init__(self, view: View) -> None:
        self._view, position = view, DealSampler(view).position
        codes = equivalent_codes(position, list(view.legal))
        scores = neural.shipped().score_table(position, distinct_moves(position))[0, codes]
        self.scores: dict[Move, float] = dict(zip(view.legal, scores.tolist(), strict=True))
        self._codes: dict[Move, int] = dict(zip(view.legal, codes.tolist(), strict=True))
        self._outcomes: dict[Move, list[float]] = {}

    def are_alike(self, move: Move, other: Move) -> bool:
        """Whether they would win and lose the very same tricks."""
        return self._codes[move] == self._codes[other]

    def sample(
        self, moves: Sequence[Move], deals: int, rng: Random, out_of_time: Callable[[], bool] | None = None
    ) -> None:
        """Play these moves out on more deals. Each call must name the same moves. Raises OutOfTimeError."""
        appraisal = appraise(replace(self._view, legal=tuple(moves)), rng, deals, out_of_time)
        for move, outcomes in zip(moves, appraisal.worth, strict=True):
            self._outcomes.setdefault(move, []).extend(outcomes.tolist())

    def gap(self, better: Move, worse: Move) -> Estimate:
        """Estimate one move's lead over another. Scores and playouts are weighted by their precision."""
        view, expected = self._view, self.scores[better] - self.scores[worse]
        doubt = FIRST_DOUBT + (LAST_DOUBT - FIRST_DOUBT) * len(view.tricks) / view.rules.tricks
        if better not in self._outcomes or worse not in self._outcomes:
            return Estimate(expected, doubt)
        gaps = np.subtract(self._outcomes[better], self._outcomes[worse])
        noise = (float(gaps.var()) + _LEAST_VARIANCE) / len(gaps)
        trust = doubt**2 / (doubt**2 + noise)
        return Estimate(expected + trust * (float(gaps.mean()) - expected), (trust * noise) ** 0.5)
