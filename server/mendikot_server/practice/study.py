"""What the server lends to phones' sessions, within limits that keep real tables quick."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial

from mendikot_player.core.errors import PlayerError
from mendikot_player.study.device import Practice, PracticeTables
from mendikot_player.text import msg

from ..workers.pool import Priority, WorkerPool
from .tables import practice_tables

MAX_PRACTICE = 12  # lessons and positions being tried again; each has a database in memory


class SharedStudy:
    """Practice tables think in the background worker, which no real table waits for."""

    def __init__(self, pool: WorkerPool) -> None:
        self._pool, self._practising = pool, 0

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
