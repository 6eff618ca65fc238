"""What the server lends to phones' sessions, within limits that keep real tables quick."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import TypeVar

from mendikot_player.core.errors import PlayerError
from mendikot_player.study.device import Practice, PracticeTables
from mendikot_player.text import msg
from mendikot_shared.rules import RoundRecord, Rules, View
from mendikot_shared.study.findings import Ranking, Review

from ..workers.pool import Priority, WorkerPool
from .tables import practice_tables

T = TypeVar("T")

MAX_PRACTICE = 12  # lessons and positions being tried again; each has a database in memory
MAX_REVIEWS = 16  # waiting for the one background worker, at up to four seconds each


class SharedStudy:
    """Reviews and practice tables think in the background worker, which no real table waits for."""

    def __init__(self, pool: WorkerPool) -> None:
        self._pool, self._reviews, self._practising = pool, 0, 0

    async def review(
        self, rules: Rules, record: RoundRecord, seat: int, _: Callable[[float], None]
    ) -> Review:
        return await self._queued(partial(self._pool.review, rules, record, seat))

    async def rank(self, view: View) -> Ranking:
        return await self._queued(partial(self._pool.rank, view))

    async def _queued(self, work: Callable[[], Awaitable[T | None]]) -> T:
        self._reviews += 1
        try:
            review = await work() if self._reviews <= MAX_REVIEWS else None
        finally:
            self._reviews -= 1
        if review is None:
            raise PlayerError(msg("The host's computer is too busy for a review. Try again in a minute."))
        return review

    @asynccontextmanager
    async def open_practice(self, setting: Practice) -> AsyncIterator[PracticeTables]:
        if self._practising >= MAX_PRACTICE:
            raise PlayerError(msg("Too many people are practising just now. Try again in a few minutes."))
        self._practising += 1
        try:
            think = partial(self._pool.think, priority=Priority.BACKGROUND)
            async with practice_tables(setting, think) as tables:
                yield tables
        finally:
            self._practising -= 1
