"""The review of a finished round, for one seat."""

from collections.abc import Callable, Iterator
from random import Random

from ..rules import Move, RoundRecord, Rules, View, play, start, view_of
from .findings import MOST_POINTS, Review, TurningPoint
from .trial import Trial

SEARCHED_TRICKS = 6  # the last ones, where the expert's search adds most to the club bot's instinct
FURTHER_WORK = 150_000  # cards played out on the moves that one hearing leaves in doubt


def review_round(
    rules: Rules, record: RoundRecord, seat: int, rng: Random, out_of_time: Callable[[], bool] = lambda: False
) -> Iterator[float | Review]:
    """The share of the work done, after each short piece of it, and at last the review.

    Once out of time it does the least that it can, and so may find less, but nothing less certain.
    """
    turns = list(_turns(rules, record, seat))
    trials: list[Trial] = []
    for number, view, move in turns:
        searched = rules.tricks - len(view.tricks) <= SEARCHED_TRICKS and not out_of_time()
        trials.append(Trial(number, view, move, rng, "expert" if searched else "club"))
        trials[-1].hear()
        yield len(trials) / len(turns) / 2
    work = 0
    while work < FURTHER_WORK and not out_of_time():
        trial = max(trials, key=lambda trial: trial.promise)
        if not trial.promise:
            break
        yield (1 + work / FURTHER_WORK) / 2
        work += trial.hear()
    by_trick = {len(trial.view.tricks): trial.chance for trial in trials}
    points = [point for trial in trials if (point := trial.verdict())]
    yield Review(seat, tuple(by_trick.values()), _choose(points))


def _turns(rules: Rules, record: RoundRecord, seat: int) -> Iterator[tuple[int, View, Move]]:
    round_ = start(rules, record.deal)
    for number, move in enumerate(record.moves):
        if round_.to_move == seat:
            yield number, view_of(round_, seat), move
        round_ = play(round_, move)


def _choose(points: list[TurningPoint]) -> tuple[TurningPoint, ...]:
    """The largest mistakes, always leaving room for the best of the good moves."""
    points.sort(key=lambda point: -point.size)
    good, mistakes = ([point for point in points if point.good == kind] for kind in (True, False))
    chosen = (good[:1] + mistakes + good[1:])[:MOST_POINTS]
    return tuple(sorted(chosen, key=lambda point: point.number))
