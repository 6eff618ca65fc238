"""Where the reader is in a review, and what has been found so far."""

import asyncio
from collections.abc import Callable

from mendikot_shared.rules import Record
from mendikot_shared.study.findings import Standing, Turn, TurningPoint, Verdict
from mendikot_shared.study.review import Review, review_of, turning_points, turns_of

from .device import Analyse
from .open_round import Movers, OpenRound


class ReviewState:
    """The round and seat on show are analysed in the background, a turn at a time."""

    def __init__(
        self,
        record: Record,
        number: int,
        seat: int,
        analyse: Analyse,
        on_change: Callable[[], object],
        movers: Movers = (),
        *,
        first_round: int = 1,
        is_own: bool = True,
    ) -> None:
        self._first_round, self._own_seat = first_round, seat if is_own else None
        self.record = record  # of finished rounds only
        self.over: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._movers = dict(enumerate(movers))  # by round; a record file has none
        self._analyse, self._on_change = analyse, on_change
        self._rounds: dict[int, dict[int, Verdict]] = {}  # by the numbers of the round and the move
        self._chosen: int | None  # the number of the move on show, since a trick may hold two of the seat's
        self._begin(number, seat)

    @property
    def round_number(self) -> int:
        """What people call the round on show."""
        return self._first_round + self.number

    @property
    def someone_else(self) -> str | None:
        """Who held the seat on show, unless it was the reader."""
        return None if self.seat == self._own_seat else self.round.names[self.seat]

    @property
    def progress(self) -> float | None:
        """The share of the seat's turns that have been analysed, or None once all have."""
        done = sum(verdict.is_deep or not self.looks_deeper for verdict in self._found)
        return done / len(self._turns) if done < len(self._turns) else None

    @property
    def can_look_deeper(self) -> bool:
        return self.progress is None and not all(verdict.is_deep for verdict in self._found)

    @property
    def review(self) -> Review | None:
        """There is none until every turn of the seat's has a verdict."""
        found = self._found
        return review_of(self.seat, found) if len(found) == len(self._turns) else None

    @property
    def points(self) -> tuple[TurningPoint, ...]:
        """The weightiest turning points so far."""
        return turning_points(self._found)

    @property
    def is_clean(self) -> bool:
        return self.progress is None and not self.points

    @property
    def has_doubts(self) -> bool:
        """Whether a deeper look might settle a move of the seat's that looks weak."""
        return any(one.ranked.standing is Standing.UNSURE and not one.is_deep for one in self._found)

    @property
    def point(self) -> TurningPoint | None:
        """The seat's turning point in the trick on show, even if weightier ones keep it off the list."""
        here = [one.point for one in self._found if one.point and one.trick == self.trick]
        return max(here, key=lambda point: (point.number == self._chosen, point.size), default=None)

    @property
    def move_number(self) -> int:
        """How many moves came before the seat's move that is on show."""
        return self.point.number if self.point else self.round.card_number(self.trick, self.seat)

    async def verdict_on(self, turn: Turn) -> Verdict:
        """Any seat's turn in the round on show gets as deep a look as the review has had."""
        verdicts, deep = self._verdicts, self.looks_deeper
        if turn.number not in verdicts or verdicts[turn.number].is_deep < deep:
            verdict = await self._analyse(turn, deep)
            if verdict.is_deep or turn.number not in verdicts:  # or else a deeper look got there first
                verdicts[turn.number] = verdict
        return verdicts[turn.number]

    async def finished_review(self) -> Review:
        return await self._work

    def look_deeper(self) -> None:
        if self.can_look_deeper:
            self.looks_deeper = True
            self._start_work()

    def show_round(self, number: int, seat: int) -> None:
        """Both numbers wrap around."""
        self._work.cancel()
        self._begin(number % len(self.record.rounds), seat % self.record.rules.players)

    def show_trick(self, trick: int) -> None:
        self.trick, self._chosen = min(max(0, trick), self.record.rules.tricks - 1), None
        self._has_moved = True

    def show_point(self, point: TurningPoint) -> None:
        self.trick, self._chosen, self._has_moved = point.trick, point.number, True

    def show_next_point(self, direction: int) -> None:
        """The direction is 1 or -1. After the last point comes the first."""
        if points := self.points[::direction]:
            beyond = (point for point in points if (point.number - self.move_number) * direction > 0)
            self.show_point(next(beyond, points[0]))

    def end(self) -> None:
        self._work.cancel()
        if not self.over.done():
            self.over.set_result(None)

    @property
    def _found(self) -> list[Verdict]:
        return [self._verdicts[turn.number] for turn in self._turns if turn.number in self._verdicts]

    def _begin(self, number: int, seat: int) -> None:
        self.number, self.seat = number, seat
        self.round = OpenRound(self.record.rules, self.record.rounds[number], self._movers.get(number, ()))
        self._turns = turns_of(self.record.rules, self.round.record, seat)
        self._verdicts = self._rounds.setdefault(number, {})
        self.trick, self.looks_deeper = 0, False
        self._chosen = None
        self._has_moved = False  # a reader who has is not taken to the first turning point that is found
        self._start_work()

    def _start_work(self) -> None:
        self._work = asyncio.create_task(self._find())
        self._work.add_done_callback(self._end_if_failed)

    async def _find(self) -> Review:
        for turn in self._turns:
            if (point := (await self.verdict_on(turn)).point) and not self._has_moved:
                self.show_point(point)
            self._on_change()
        return review_of(self.seat, self._found)

    def _end_if_failed(self, work: asyncio.Task[Review]) -> None:
        if not work.cancelled() and (error := work.exception()) and not self.over.done():
            self.over.set_exception(error)
