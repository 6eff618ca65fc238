"""Getting a bot's move or a hint without ever blocking the event loop."""

import asyncio
import logging
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress
from random import Random

from msgspec import DecodeError, msgpack

from mendikot_protocol.framing import HEADER_BYTES, frame
from mendikot_shared import bots
from mendikot_shared.bots.blas import ONE_THREAD
from mendikot_shared.rules import View

from .worker import HINT, Job, Thought

log = logging.getLogger(__name__)

WORKERS = 2
THINK_SECONDS = 0.8
HINT_SECONDS = 0.4
LATE_SECONDS = 5  # allows for a queue, and for an old laptop to load numpy


class WorkerPool:
    """A few worker processes, each started when it is first needed."""

    def __init__(self) -> None:
        self._rng = Random()
        self._turns = asyncio.Semaphore(WORKERS)
        self._idle: list[Process] = []
        self._jobs: set[asyncio.Task[Thought]] = set()

    async def think(self, view: View, level: str) -> Thought:
        """Return a legal move. It is the easy bot's if a worker fails or runs late."""
        if level == "easy" or (level != HINT and len(view.legal) == 1):
            return self._simple(view)
        task = asyncio.create_task(self._think(view, level))
        self._jobs.add(task)
        task.add_done_callback(self._jobs.discard)
        # A caller that is cancelled must not leave a worker halfway through an answer.
        return await asyncio.shield(task)

    async def close(self) -> None:
        for task in self._jobs:
            task.cancel()
        await asyncio.gather(*self._jobs, return_exceptions=True)
        while self._idle:
            await _stop(self._idle.pop())

    async def _think(self, view: View, level: str) -> Thought:
        # When tables queue up, each thinks for less, and nobody waits longer.
        seconds = (HINT_SECONDS if level == HINT else THINK_SECONDS) / max(1, len(self._jobs) / WORKERS)
        try:
            async with asyncio.timeout(LATE_SECONDS), self._turns:
                outcome = await self._ask(Job(view, level, seconds))
        except (OSError, EOFError, DecodeError) as error:
            outcome = repr(error)
        if isinstance(outcome, Thought) and outcome.move in view.legal:
            return outcome
        log.error("The %s bot failed (%s), so a simple move was used.", level, outcome)
        return self._simple(view)

    async def _ask(self, job: Job) -> Thought | str:
        self._idle = [worker for worker in self._idle if worker.returncode is None]
        worker = self._idle.pop() if self._idle else await _start()
        assert worker.stdin and worker.stdout
        try:
            worker.stdin.write(frame(msgpack.encode(job)))
            length = int.from_bytes(await worker.stdout.readexactly(HEADER_BYTES), "big")
            outcome: Thought | str = msgpack.decode(
                await worker.stdout.readexactly(length), type=Thought | str
            )
        except BaseException:
            await _stop(worker)
            raise
        self._idle.append(worker)
        return outcome

    def _simple(self, view: View) -> Thought:
        try:
            move = bots.choose(view, "easy", self._rng)
        except Exception:
            log.exception("The easy bot failed, so the first legal move was used.")
            move = view.legal[0]
        return Thought(move if move in view.legal else view.legal[0])


async def _start() -> Process:
    # -P keeps the working folder, which may hold anything, off the worker's import path.
    return await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", Job.__module__,
        stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=os.environ | ONE_THREAD,
    )  # fmt: skip


async def _stop(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
    await worker.communicate()
