"""Reviews a round on a thread, so that a table hosted here plays on meanwhile."""

import os
from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from time import monotonic

from mendikot_shared.bots.blas import ONE_THREAD
from mendikot_shared.rules import RoundRecord, Rules, View
from mendikot_shared.study.findings import Ranking, Review

from .threads import in_background

HURRY_AFTER_SECONDS = 3.5  # so that even a slow laptop is done in five
RANKING_SECONDS = 1


async def review_on_thread(
    rules: Rules, record: RoundRecord, seat: int, on_progress: Callable[[float], None]
) -> Review:
    """The work is done in short steps, so it stops soon after it is cancelled."""
    steps = await in_background(partial(_begin, rules, record, seat))
    while not isinstance(step := await in_background(steps.__next__), Review):
        on_progress(step)
    return step


async def rank_on_thread(view: View) -> Ranking:
    return await in_background(partial(_rank, view))


def _rank(view: View) -> Ranking:
    os.environ.update(ONE_THREAD)
    from mendikot_shared.study.ranking import rank_moves

    deadline = monotonic() + RANKING_SECONDS
    return rank_moves(view, Random(" ".join(view.hand)), lambda: monotonic() > deadline)


def _begin(rules: Rules, record: RoundRecord, seat: int) -> Iterator[float | Review]:
    deadline = monotonic() + HURRY_AFTER_SECONDS
    os.environ.update(ONE_THREAD)  # numpy reads this when it is imported
    from mendikot_shared.study.review import review_round

    # The round is the seed, so that a second review finds the same.
    rng = Random(" ".join(record.moves))
    return review_round(rules, record, seat, rng, lambda: monotonic() > deadline)
