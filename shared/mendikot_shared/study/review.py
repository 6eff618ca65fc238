"""The review of a finished round, for one seat."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from random import Random

from ..rules import Move, RoundRecord, Rules, View, play, start, view_of
from .evaluation import MoveEvaluation
from .findings import MOST_POINTS, Cause, Review, Swing, TurningPoint

SEARCHED_TRICKS = 6  # the last ones, where the expert's search gains most over the club bot
FURTHER_WORK = 150_000  # cards played out on the moves that one sample leaves in doubt
SWING = 0.15  # a smaller change in the chances may be no more than the noise of sampling


def review_round(
    rules: Rules, record: RoundRecord, seat: int, out_of_time: Callable[[], bool] = lambda: False
) -> Iterator[float | Review]:
    """Yield the share of the work done after each short piece of it, and finally the review.

    Once time is out, each move gets one sample. The review may then find fewer points, but no less sure ones.
    """
    rng = Random(" ".join(record.moves))  # so that a second review finds the same
    turns = list(_turns(rules, record, seat))
    evaluations: list[MoveEvaluation] = []
    for number, view, move in turns:
        searched = rules.tricks - len(view.tricks) <= SEARCHED_TRICKS and not out_of_time()
        evaluations.append(MoveEvaluation(number, view, move, rng, "expert" if searched else "club"))
        evaluations[-1].sample()
        yield len(evaluations) / len(turns) / 2
    work = 0
    while work < FURTHER_WORK and not out_of_time():
        evaluation = max(evaluations, key=lambda evaluation: evaluation.priority)
        if not evaluation.priority:
            break
        yield (1 + work / FURTHER_WORK) / 2
        work += evaluation.sample()
    by_trick = {len(evaluation.view.tricks): evaluation.chance for evaluation in evaluations}
    points = [point for evaluation in evaluations if (point := evaluation.result())]
    chances = tuple(by_trick.values())
    yield Review(seat, chances, _choose(points), tuple(_swings(chances, evaluations)))


def _swings(chances: tuple[float, ...], evaluations: list[MoveEvaluation]) -> Iterator[Swing]:
    """Whatever part of a change the seat's own moves do not account for is luck."""
    for trick, (before, after) in enumerate(pairwise(chances), 1):
        if abs(after - before) >= SWING:
            own = sum(one.own_part for one in evaluations if len(one.view.tricks) == trick)
            share = own / (after - before)
            cause = Cause.PLAY if share >= 2 / 3 else Cause.BOTH if share >= 1 / 3 else Cause.LUCK
            yield Swing(trick, before, after, cause)


def _turns(rules: Rules, record: RoundRecord, seat: int) -> Iterator[tuple[int, View, Move]]:
    round_ = start(rules, record.deal)
    for number, move in enumerate(record.moves):
        if round_.to_move == seat and not round_.awaits_blind_card:
            yield number, view_of(round_, seat), move
        round_ = play(round_, move)


def _choose(points: list[TurningPoint]) -> tuple[TurningPoint, ...]:
    """Pick the largest mistakes, always leaving room for the best of the good moves.

    No reason is praised twice, since the second time teaches nothing.
    """
    points.sort(key=lambda point: -point.size)
    good, mistakes = ([point for point in points if point.good == kind] for kind in (True, False))
    good = [
        point for at, point in enumerate(good) if all(point.reason.code != p.reason.code for p in good[:at])
    ]
    chosen = (good[:1] + mistakes + good[1:])[:MOST_POINTS]
    return tuple(sorted(chosen, key=lambda point: point.number))
