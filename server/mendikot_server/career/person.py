"""One person's career, as the player package asks for it."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Sequence

from mendikot_player.career.careers import Overview
from mendikot_player.career.values import KeptMatch, PastMatch, Puzzle, Relative, Try

from ..store_faults import in_words
from .service import CareerService
from .store import measures, reading, tries
from .store.people import Scope


class SavedCareer:
    def __init__(self, service: CareerService, scope: Scope) -> None:
        self._service, self._scope = service, scope

    async def overview(self) -> Overview:
        await self._service.take_in_tries()
        backlog = await self._service.catch_up()
        problems = tuple(map(in_words, backlog.problems))

        def read(sql: sqlite3.Connection) -> Overview:
            summary, counts = reading.summary(sql, self._scope), measures.counts(sql, self._scope)
            return Overview(summary, *counts, problems, backlog.matches)

        overview = await self._service.call(read)
        if overview.waiting:
            self._service.follow(self._scope, at_once=True)
        return overview

    async def counted(self) -> None:
        await self._service.caught_up()

    async def matches(self, start: int, most: int) -> list[PastMatch]:
        return await self._service.call(reading.past_matches, self._scope, start, most)

    async def kept(self, match: int) -> KeptMatch:
        return await self._service.call(reading.kept_match, match)

    async def family(self) -> list[Relative]:
        return await self._service.call(reading.family, self._scope.server)

    async def puzzles(self, most: int) -> list[Puzzle]:
        return await self._service.call(measures.puzzles, self._scope, most)

    def mark(self, puzzle: int, solved: bool) -> Awaitable[None]:
        return unattended(self._service.call(measures.mark, puzzle, solved, time.time()))

    async def tries(self, codes: Sequence[str]) -> list[Try]:
        if await self._service.take_in_tries():
            self._service.follow(self._scope, at_once=False)
        return await self._service.call(tries.at, self._scope, codes)

    async def finished_codes(self) -> set[str]:
        return await self._service.call(tries.finished_codes, self._scope)

    async def work_out_par(self, code: str) -> int | None:
        return await self._service.deal_par(code)


def unattended(saving: asyncio.Future[None]) -> asyncio.Future[None]:
    """Let a save fail with nobody waiting for it. The service has logged why."""
    saving.add_done_callback(lambda done: done.cancelled() or done.exception())
    return saving
