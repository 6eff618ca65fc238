"""Reviews on a thread, which also imports numpy, so that a table hosted here plays on meanwhile."""

from collections.abc import Callable, Iterator
from time import monotonic

from mendikot_shared.rules import RoundRecord, Rules, View
from mendikot_shared.study.findings import Ranking, Review

from .threads import in_background

HURRY_AFTER_SECONDS = 3.5  # so that even a slow laptop is done in five
RANKING_SECONDS = 1


async def review_on_thread(
    rules: Rules, record: RoundRecord, seat: int, on_progress: Callable[[float], None]
) -> Review:
    """The work is done in short steps, so it stops soon after it is cancelled."""
    deadline = monotonic() + HURRY_AFTER_SECONDS

    def work() -> Iterator[float | Review]:
        from mendikot_shared.study.review import review_round

        yield from review_round(rules, record, seat, lambda: monotonic() > deadline)

    steps = work()
    while not isinstance(step := await in_background(steps.__next__), Review):
        on_progress(step)
    return step


async def rank_on_thread(view: View) -> Ranking:
    def work() -> Ranking:
        from mendikot_shared.study.ranking import rank_moves

        deadline = monotonic() + RANKING_SECONDS
        return rank_moves(view, lambda: monotonic() > deadline)

    return await in_background(work)
