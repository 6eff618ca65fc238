"""Where the reader is in a review, and what has been found so far."""

import asyncio
from collections.abc import Callable

from mendikot_shared.rules import Record
from mendikot_shared.study.findings import Review, TurningPoint

from .device import Reviewer
from .open_round import Movers, OpenRound


class ReviewState:
    """The round and seat on show are reviewed in the background, and each review is kept once it is done."""

    def __init__(
        self,
        record: Record,
        number: int,
        seat: int,
        reviewer: Reviewer,
        on_change: Callable[[], object],
        movers: Movers = (),
    ) -> None:
        self.record = record  # of finished rounds only
        self.over: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._movers = dict(enumerate(movers))  # by round; a record file has none
        self._reviewer, self._on_change = reviewer, on_change
        self._reviews: dict[tuple[int, int], Review] = {}
        self.point: TurningPoint | None  # the one on show
        self._begin(number, seat)

    @property
    def review(self) -> Review | None:
        """There is no review until this round and seat have been worked out."""
        return self._reviews.get((self.number, self.seat))

    @property
    def points(self) -> tuple[TurningPoint, ...]:
        return self.review.points if self.review else ()

    @property
    def move_number(self) -> int:
        """How many moves came before the seat's move that is on show."""
        return self.point.number if self.point else self.round.card_number(self.trick, self.seat)

    async def finished_review(self) -> Review:
        return await self._work

    def show_round(self, number: int, seat: int) -> None:
        """Both numbers wrap around."""
        self._work.cancel()
        self._begin(number % len(self.record.rounds), seat % self.record.rules.players)

    def show_trick(self, trick: int) -> None:
        trick = min(max(0, trick), self.record.rules.tricks - 1)
        self.trick, self._has_moved = trick, True
        self.point = next((point for point in self.points if point.trick == trick), None)

    def show_point(self, point: TurningPoint) -> None:
        self.trick, self.point, self._has_moved = point.trick, point, True

    def show_next_point(self, direction: int) -> None:
        """The direction is 1 or -1. After the last point comes the first."""
        if points := self.points[::direction]:
            beyond = (point for point in points if (point.number - self.move_number) * direction > 0)
            self.show_point(next(beyond, points[0]))

    def end(self) -> None:
        self._work.cancel()
        if not self.over.done():
            self.over.set_result(None)

    def _begin(self, number: int, seat: int) -> None:
        self.number, self.seat = number, seat
        self.round = OpenRound(self.record.rules, self.record.rounds[number], self._movers.get(number, ()))
        self.trick, self.progress = 0, 0.0
        self.point = None
        self._has_moved = False  # a reader who has is not taken to the first turning point
        self._work = asyncio.create_task(self._find())
        self._work.add_done_callback(self._end_if_failed)

    async def _find(self) -> Review:
        review = self.review or await self._reviewer(
            self.record.rules, self.round.record, self.seat, self._report
        )
        self._reviews[self.number, self.seat] = review
        self.show_trick(review.points[0].trick if review.points and not self._has_moved else self.trick)
        self._on_change()
        return review

    def _report(self, done: float) -> None:
        self.progress = done
        self._on_change()

    def _end_if_failed(self, work: asyncio.Task[Review]) -> None:
        if not work.cancelled() and (error := work.exception()) and not self.over.done():
            self.over.set_exception(error)
