"""The careers of one data folder. The file is used on a thread, and par is worked out in a process."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeAlias, TypeVar

from msgspec import DecodeError

from mendikot_player.core.errors import PlayerError
from mendikot_player.text import msg
from mendikot_shared.career.par import against_par, mistakes_in
from mendikot_shared.rules import IllegalMoveError
from mendikot_shared.study.findings import Verdict
from mendikot_shared.study.review import turns_of

from ..store.database import Problem, StoreError
from ..store_faults import in_words
from ..study.analyst import IDLE_SECONDS, AnalysisError, Analyst
from ..tasks import spawn
from ..workers.processes import Processes
from .jobs import DealParJob
from .store import indexing, measures, people, tries
from .store.file import opened

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")
Work: TypeAlias = Callable[Concatenate[sqlite3.Connection, P], T]

REST_SECONDS = 20  # after a round, so that a quick game starts no process that it has no use for


class CareerService:
    """`sources` are the databases whose rounds count. `owns` tells the people of this laptop from guests."""

    def __init__(
        self,
        folder: Path,
        sources: Sequence[Path],
        sealed: indexing.Sealed,
        owns: people.Owns | None = None,
    ) -> None:
        self.folder, self.sources = folder, sources
        self._catch_up = partial(indexing.catch_up, sources=sources, sealed=sealed, owns=owns)
        self._owns = owns
        self._thread = ThreadPoolExecutor(1, "careers")  # one, so that saves keep their order
        self._analyst = Analyst(folder)  # with a worker of its own, so that no review waits for par
        self._worker = Processes(DealParJob.__module__, 1, background=True, idle_seconds=IDLE_SECONDS)
        self._turn = asyncio.Lock()  # so that a job's time begins with its turn, however long the queue
        self._followed: set[people.Scope] = set()
        self._measuring: asyncio.Task[None] | None = None
        self._indexing: asyncio.Task[None] | None = None
        self._hurry = asyncio.Event()
        self._pars: dict[str, asyncio.Task[int | None]] = {}

    def call(self, work: Work[P, T], /, *args: P.args, **more: P.kwargs) -> asyncio.Future[T]:
        """Do some work on the file, in one transaction. It is done even if the caller stops waiting."""
        done = self._thread.submit(self._call, lambda sql: work(sql, *args, **more))
        return asyncio.shield(asyncio.wrap_future(done))

    async def catch_up(self) -> indexing.Backlog:
        """Take in the newest of the rounds that are missing. Any others follow in the background."""
        backlog = await self.call(self._catch_up)
        if backlog.matches and (self._indexing is None or self._indexing.done()):
            self._indexing = spawn(self._take_in(backlog))
        return backlog

    async def caught_up(self) -> None:
        """Wait until no round is missing."""
        while (await self.catch_up()).matches and self._indexing:
            await asyncio.shield(self._indexing)

    def take_in_tries(self) -> asyncio.Future[bool]:
        """Take in what has been played of the deals with a code. Returns whether any was finished."""
        return self.call(tries.take_in, self.folder, self._owns)

    def follow(self, scope: people.Scope, at_once: bool) -> None:
        """Work out par and puzzles for this person's latest rounds."""
        self._followed.add(scope)
        if at_once:
            self._hurry.set()
        if self._measuring is None or self._measuring.done():
            self._measuring = spawn(self._measure())

    async def deal_par(self, code: str) -> int | None:
        if code not in self._pars:
            self._pars[code] = spawn(self._deal_par(code))
            self._pars[code].add_done_callback(lambda _: self._pars.pop(code))
        return await asyncio.shield(self._pars[code])

    async def close(self) -> None:
        """Saves that are waiting are made first."""
        tasks = [*filter(None, [self._measuring, self._indexing]), *self._pars.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self._worker.close()
        await self._analyst.close()
        await asyncio.to_thread(self._thread.shutdown)

    def _call(self, work: Callable[[sqlite3.Connection], T]) -> T:
        try:
            with opened(self.folder) as sql:
                return work(sql)
        except StoreError as error:
            log.error("%s", error)
            newer = msg("{file} was saved by a newer Mendikot. Update Mendikot to see careers.")
            text = newer.fill(file=str(error.path)) if error.problem is Problem.NEWER else in_words(error)
            raise PlayerError(text) from error

    async def _take_in(self, backlog: indexing.Backlog) -> None:
        """Each step is a transaction, so whatever else needs the file waits for one step at most."""
        with suppress(PlayerError):  # it has been logged, and the career says so when it is opened
            while backlog.matches:
                backlog = await self.call(self._catch_up, after=backlog)

    async def _measure(self) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._hurry.wait(), REST_SECONDS)
        with suppress(PlayerError):  # it has been logged, and the career says so when it is opened
            while self._followed:
                scopes, self._followed = self._followed, set()
                await self.caught_up()
                while await self._measure_next(scopes):
                    pass
        self._hurry.clear()

    async def _measure_next(self, scopes: set[people.Scope]) -> bool:
        """Returns whether there may be more to do now."""
        due = await self.call(measures.next_due, scopes | self._followed)
        if due is None:
            return False
        verdicts = await self._verdicts(due)
        par = against_par(verdicts) if verdicts and not due.aided else None
        await self.call(measures.save, due.play, par, mistakes_in(verdicts))
        return True

    async def _verdicts(self, due: measures.Due) -> list[Verdict]:
        """There are none for a round that is lost or damaged, which must not hold up the rest for ever."""
        with suppress(AnalysisError, IllegalMoveError):
            if due.record:
                return [
                    await self._analyst.analyse(turn) for turn in turns_of(due.rules, due.record, due.seat)
                ]
        return []

    async def _deal_par(self, code: str) -> int | None:
        if (known := await self.call(tries.par_of, code)) is not None:
            return known
        if (points := await self._run(DealParJob(code))) is not None:
            await self.call(tries.save_par, code, points)
        return points

    async def _run(self, job: DealParJob) -> int | None:
        try:
            async with self._turn:
                outcome = await self._worker.run(job, int, job.seconds)
        except (OSError, EOFError, DecodeError) as error:
            outcome = repr(error)
        if isinstance(outcome, str):
            log.error("Par was not worked out (%s).", outcome)
            return None
        return outcome
