"""The search: a few plausible moves are tried on likely deals, until one of them is clearly best."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from ..rules import Move
from . import neural
from .batch import Batch
from .bits import Array
from .comparison import MoveComparison
from .moves import distinct_moves, equivalent_codes
from .playout import advance, finish_round, finish_trick, for_forecasts, from_side, outcome, play_trick, side
from .sampling import DealSampler
from .search import Belief, Sample, mixed_policy

CANDIDATES = 4
FIRST_DOUBT, LAST_DOUBT = 0.07, 0.2  # the error in the network's scores grows as each card matters more
PLAYED_OUT = 2  # with this many tricks left, playing them is about as cheap as asking the judge, and exact


class Shortlist(NamedTuple):
    moves: list[Move]
    codes: Array
    scores: Array
    favour: Array  # a bonus that is added to each score, before and after a search corrects it


class Effort(NamedTuple):
    """How hard a search works."""

    further_tricks: int  # played after the open one, before the judge is asked
    cards_in_batch: int  # moves times deals times players
    batches: int  # at most
    least_gain: float  # a move is dropped once learning its true worth is expected to gain less than this


class _OutOfTimeError(Exception):
    pass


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
    scores, favour = candidates.scores[:CANDIDATES], candidates.favour[:CANDIDATES]
    comparison = MoveComparison(scores, favour, doubt, effort.least_gain)
    if not comparison.is_settled:
        if not _reaches_the_end(rules.tricks - len(sampler.view.tricks) - 1, effort.further_tricks):
            weights = for_forecasts(rules, weights)
        belief, rng = Belief(sampler), np.random.default_rng(seed)
        with suppress(_OutOfTimeError):
            for _ in range(effort.batches):
                codes = candidates.codes[comparison.running]
                deals = effort.cards_in_batch // rules.players // len(codes)
                batch, by_tips = belief.sample(deals, rng)
                lines = Sample(batch.take(np.tile(batch.deal, len(codes))), by_tips)
                outcomes = play_lines(lines, codes.repeat(deals), effort.further_tricks, out_of_time)
                comparison.add((outcomes @ weights).reshape(len(codes), -1))
                if comparison.is_settled or (out_of_time and out_of_time()):
                    break
    return candidates.moves[comparison.leader]


def play_lines(
    lines: Sample, moves: Array, further_tricks: int, out_of_time: Callable[[], bool] | None
) -> Array:
    """Make one move in each deal and play on. Returns how it turns out for the mover, as [deal, term]."""
    batch, sides, players = lines.batch, side(lines.batch), mixed_policy(lines.by_tips)

    def policy(deals: Batch) -> Array:
        if out_of_time and out_of_time():  # even in the middle of a batch
            raise _OutOfTimeError
        return players(deals)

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
