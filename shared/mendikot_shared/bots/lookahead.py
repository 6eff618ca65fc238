"""The search: a few plausible moves are tried on likely deals, until one of them is clearly best."""

from collections.abc import Callable, Sequence
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..rules import Move
from . import neural
from .batch import Batch
from .belief import Belief, Sample
from .bits import Array
from .playout import (
    advance,
    distinct_moves,
    equivalent_codes,
    finish_round,
    finish_trick,
    for_forecasts,
    from_side,
    outcome,
    play_trick,
    side,
)
from .sampling import DealSampler
from .search import OutOfTimeError, check_the_clock, mixed_policy, on_a_clock

_LEAST_VARIANCE = 0.005  # a few deals that all come out alike do not prove that every deal would

FIRST_DOUBT, LAST_DOUBT = 0.05, 0.33  # the error in the network's scores grows as each card matters more
PLAYED_OUT = 2  # with this many tricks left, playing them is about as cheap as asking the judge, and exact


class MoveComparison:
    """The network's scores are a prior, which sampled outcomes then correct.

    `running` lists the moves that are still worth sampling, and `leader` is the best of them so far.
    """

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
        trust = self._doubt**2 / (self._doubt**2 + noise)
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


class Shortlist(NamedTuple):
    moves: list[Move]
    codes: Array
    scores: Array
    favour: Array  # a bonus that is added to each score, before and after a search corrects it


class Effort(NamedTuple):
    """How hard a search works."""

    candidates: int  # the moves that are compared
    further_tricks: int  # played after the open one, before the judge is asked
    cards_in_batch: int  # moves times deals times players
    drawn: int  # deals that are weighed, to choose those of a batch
    batches: int  # at most
    least_gain: float  # a move is dropped once learning its true worth is expected to gain less than this


def best_move(
    sampler: DealSampler,
    candidates: Shortlist,
    weights: Array,
    effort: Effort,
    seed: int,
    out_of_time: Callable[[], bool] | None = None,
) -> Move:
    """The best of the candidates. `weights` are for the terms of an outcome."""
    rules, progress = sampler.view.rules, len(sampler.view.tricks) / sampler.view.rules.tricks
    doubt = FIRST_DOUBT + (LAST_DOUBT - FIRST_DOUBT) * progress
    scores, favour = candidates.scores[: effort.candidates], candidates.favour[: effort.candidates]
    comparison = MoveComparison(scores, favour, doubt, effort.least_gain)
    if comparison.is_settled:
        return candidates.moves[comparison.leader]
    check_the_clock(out_of_time)
    if not _reaches_the_end(rules.tricks - len(sampler.view.tricks) - 1, effort.further_tricks):
        weights = for_forecasts(rules, weights)
    belief, rng = Belief(sampler), np.random.default_rng(seed)
    for finished in range(effort.batches):
        codes = candidates.codes[comparison.running]
        deals = effort.cards_in_batch // rules.players // len(codes)
        batch, by_tips = belief.sample(deals, effort.drawn, rng)
        lines = Sample(batch.take(np.tile(batch.deal, len(codes))), by_tips)
        try:
            outcomes = play_lines(lines, codes.repeat(deals), effort.further_tricks, out_of_time)
        except OutOfTimeError:
            if not finished:
                raise
            break
        comparison.add((outcomes @ weights).reshape(len(codes), -1))
        if comparison.is_settled or (out_of_time and out_of_time()):
            break
    return candidates.moves[comparison.leader]


def play_lines(
    lines: Sample, moves: Array, further_tricks: int, out_of_time: Callable[[], bool] | None
) -> Array:
    """Make one move in each deal and play on. Returns how it turns out for the mover, as [deal, term]."""
    batch, sides = lines.batch, side(lines.batch)
    policy = on_a_clock(mixed_policy(lines.by_tips), out_of_time)
    advance(batch, moves, policy)
    finish_trick(batch, policy)
    if _reaches_the_end(batch.rules.tricks - batch.trick, further_tricks):
        finish_round(batch, policy)
        return from_side(outcome(batch), sides)
    for _ in range(further_tricks):
        play_trick(batch, policy)
    return from_side(neural.shipped().outcomes(batch, lines.by_tips), sides)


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


def _reaches_the_end(tricks_after_this: int, further_tricks: int) -> bool:
    return tricks_after_this <= further_tricks + PLAYED_OUT
