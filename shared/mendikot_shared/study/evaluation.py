"""Evaluating one move against a strong bot's choice and an ordinary one.

The real deal is never used. All three moves are played out on sampled deals that fit what the seat had seen,
so luck plays no part. The other two are chosen before any sampling, since the best of many noisy figures
looks better than it is.
"""

from random import Random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from .. import bots
from ..bots.bits import Array
from ..bots.counting import Count
from ..bots.search import appraise
from ..rules import Move, View
from .contrasts import deciding_reason
from .findings import TurningPoint
from .manners import fault_in, natural_form
from .reasons import Reason

CARDS_DEALT = 5000  # in each sample: 96 deals of one pack, and fewer of two
MOST_SAMPLES = 24
STANDARD_ERRORS = 3  # a gap is clear once it is this many standard errors wide
SACRIFICE_ERRORS = 2  # a move this far ahead in worth is no mistake, even if it loses a ten

# A review reports gaps of these sizes, in units where winning the round instead of losing it is worth 2.
MISTAKE = 0.16
LOST_TEN = 0.04  # a child should hear of a ten thrown away, even when the round is nearly settled
GOOD_MOVE = 0.12
# One ten seldom decides a round of eight, so its loss is also measured directly, in tens.
PART_OF_A_TEN = 0.2

_PLAYED, _BEST, _ORDINARY = range(3)
_CATCHES_A_TEN = ("win_ten", "ten_home", "feed_sure", "cut_with_ten", "trump_with_ten", "take_pile")


class Gap(NamedTuple):
    """By how much one move beats another, with its standard error. `bar` is the least worth reporting."""

    size: float
    error: float
    bar: float
    in_tens: bool = False

    @property
    def is_clear(self) -> bool:
        return self.size >= max(self.bar, STANDARD_ERRORS * self.error)

    @property
    def is_in_doubt(self) -> bool:
        """Whether more deals might well make it clear."""
        if self.in_tens:
            return not self.is_clear and self.may_be_clear
        return not self.is_clear and self.size + self.error > self.bar and self.size > 0

    @property
    def may_be_clear(self) -> bool:
        """Whether it could reach the bar. A pile moves several tens at once, so a few deals can hide one."""
        return self.size + 2 * self.error > self.bar


class MoveEvaluation:
    def __init__(self, number: int, view: View, played: Move, rng: Random, level: str = "expert") -> None:
        self.number, self.view, self._rng = number, view, rng
        self._count = Count(view)
        best = natural_form(self._count, bots.choose(view, level, rng))
        self._beginners = bots.choose(view, "easy", rng)
        others = (self._beginners, *reversed(view.legal))
        self._moves = played, best, next((move for move in others if move not in (played, best)), played)
        self._fault = fault_in(view, played, best)
        self._worth, self._wins, self._tens = np.empty((3, len(self._moves), 0))
        self._samples = 0

    def sample(self) -> int:
        """Play the moves out on some more deals. Return the work done, in cards played."""
        cards = len(self.view.rules.pack)
        deals = CARDS_DEALT // cards
        appraisal = appraise(replace(self.view, legal=self._moves), self._rng, deals)
        self._worth = np.hstack([self._worth, appraisal.worth])
        self._wins = np.hstack([self._wins, appraisal.wins])
        self._tens = np.hstack([self._tens, appraisal.tens])
        self._samples += 1
        return deals * len(set(self._moves)) * (cards - self.view.played)

    @property
    def chance(self) -> float:
        """The team's chance of winning the round, once the move is made."""
        return float(self._wins[_PLAYED].mean())

    @property
    def own_part(self) -> float:
        """What the move did to the chance: its loss to the strong move, or its gain on a beginner's."""
        loss = self._gap(self._wins, _BEST, _PLAYED, 0)
        if loss.size > 2 * loss.error:
            return -loss.size
        gain = self._gap(self._wins, _PLAYED, _ORDINARY, 0)
        return gain.size if self._moves[_ORDINARY] == self._beginners and gain.size > 2 * gain.error else 0

    @property
    def priority(self) -> float:
        """How much another sample is needed, or 0 if it is not. A possible mistake ranks highest."""
        loss = self._loss()
        if self._samples == MOST_SAMPLES or loss.is_clear:
            return 0
        if loss.is_in_doubt:
            return 1 + max(loss.size / loss.bar, 2 * loss.in_tens) / self._samples
        gain = self._gain()
        return min(1, gain.size / self._samples) if gain.is_in_doubt else 0

    def result(self) -> TurningPoint | None:
        """Return the move as a turning point, if it was clearly a mistake or clearly good."""
        played, best, ordinary = self._moves
        loss, gain = self._loss(), self._gain()
        if loss.is_clear:
            return self._point(_BEST, loss, deciding_reason(self._count, best, played), self._fault)
        if gain.is_clear and loss.size < GOOD_MOVE / 2:
            reason = deciding_reason(self._count, played, ordinary)
            # A move is praised only with a reason, and a beginner's move only if it catches a ten.
            if reason.code in _CATCHES_A_TEN or (reason.code and played != self._beginners):
                return self._point(_ORDINARY, gain, reason, Reason())
        return None

    def _loss(self) -> Gap:
        if self._fault.code not in ("gave_ten", "missed_ten"):
            return self._gap(self._worth, _BEST, _PLAYED, MISTAKE)
        worth = self._gap(self._worth, _BEST, _PLAYED, LOST_TEN)
        tens = self._gap(self._tens, _BEST, _PLAYED, PART_OF_A_TEN)._replace(in_tens=True)
        # A ten given up for a better chance of the round is a sacrifice, and no mistake.
        is_sacrifice = worth.size < -SACRIFICE_ERRORS * worth.error
        return worth if worth.is_clear or is_sacrifice or not tens.may_be_clear else tens

    def _gain(self) -> Gap:
        return self._gap(self._worth, _PLAYED, _ORDINARY, GOOD_MOVE)

    def _gap(self, outcomes: Array, better: int, worse: int, bar: float) -> Gap:
        gaps = outcomes[better] - outcomes[worse]
        return Gap(float(gaps.mean()), float(gaps.std()) / len(gaps) ** 0.5, bar)

    def _point(self, other: int, gap: Gap, reason: Reason, fault: Reason) -> TurningPoint:
        return TurningPoint(
            number=self.number,
            trick=len(self.view.tricks),
            good=other == _ORDINARY,
            played=self._moves[_PLAYED],
            other=self._moves[other],
            reason=reason,
            fault=fault,
            chances=(self.chance, float(self._wins[other].mean())),
            size=LOST_TEN if gap.in_tens else gap.size,
            in_tens=gap.in_tens,
        )
