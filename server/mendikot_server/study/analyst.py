"""Gives the verdict on a turn: the one that is kept, or else one from a worker that no table waits for."""

import asyncio
import logging
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError

from mendikot_player.core.errors import PlayerError
from mendikot_player.text import msg
from mendikot_shared.study.findings import Turn, Verdict

from ..store.database import Problem, StoreError
from ..workers.processes import Processes
from ..workers.worker import AnalysisJob
from . import verdicts

log = logging.getLogger(__name__)

T = TypeVar("T")

IDLE_SECONDS = 60  # after which the worker ends, and frees its memory


class AnalysisError(PlayerError):
    """The turn cannot be analysed, however often it is tried."""


class Analyst:
    """Turns are analysed one at a time in the order asked, so that all who are reviewing make progress."""

    def __init__(self, folder: Path | None) -> None:
        """With no folder, nothing is kept."""
        self._folder = folder
        self._worker = Processes(AnalysisJob.__module__, 1, background=True, idle_seconds=IDLE_SECONDS)
        self._queue = asyncio.Lock()  # so that a job's time begins with its turn, however long the queue

    async def analyse(self, turn: Turn, deep: bool = False) -> Verdict:
        """A deep verdict that is kept is given even if it was not asked for. Raises PlayerError."""
        kept = await self._on_file(lambda folder: verdicts.read(folder, turn))
        if kept and (kept.is_deep or not deep):
            return kept
        verdict = await self._work_out(AnalysisJob(turn, deep))
        await self._on_file(lambda folder: verdicts.keep(folder, turn, verdict))
        return verdict

    async def close(self) -> None:
        await self._worker.close()

    async def _work_out(self, job: AnalysisJob) -> Verdict:
        try:
            async with self._queue:
                outcome = await self._worker.run(job, Verdict, job.seconds)
        except (OSError, EOFError, DecodeError) as error:
            log.error("A move was not analysed (%r).", error)
            busy = msg("The computer is too busy to finish the review. Try again in a minute.")
            raise PlayerError(busy) from error
        if isinstance(outcome, str):
            log.error("A move cannot be analysed (%s).", outcome)
            raise AnalysisError(msg("A move of this round cannot be analysed."))
        return outcome

    async def _on_file(self, use: Callable[[Path], T]) -> T | None:
        """A file that cannot be used costs only time. One that is damaged is begun afresh."""
        if self._folder is None:
            return None
        try:
            return await asyncio.to_thread(use, self._folder)
        except StoreError as error:
            log.warning("%s", error)
            if error.problem is Problem.DAMAGED:
                verdicts.discard(self._folder)
            return None
