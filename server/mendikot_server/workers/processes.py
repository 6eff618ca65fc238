"""A few worker processes that share one queue. Each is started when it is first needed."""

import asyncio
import os
import subprocess
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from contextlib import suppress
from typing import Any, TypeVar

from msgspec import Struct, msgpack

from mendikot_protocol.framing import HEADER_BYTES, frame
from mendikot_shared.bots import ONE_THREAD

T = TypeVar("T")

NICENESS = 5  # on a laptop with two cores, the server and the screen come first
BACKGROUND_NICENESS = 10  # any lower a priority, and on a busy laptop a review takes minutes
START_SECONDS = 30


class Processes:
    def __init__(self, module: str, size: int, background: bool, idle_seconds: float | None = None) -> None:
        """Each worker runs `module`, which calls `worker.serve`. It ends if idle for `idle_seconds`."""
        self._module, self._size, self._background = module, size, background
        self._free = asyncio.Semaphore(size)
        self._idle: list[Process] = []
        self._queued = 0
        self._running: set[asyncio.Task[Any]] = set()
        self._idle_seconds = idle_seconds
        self._idle_timer: asyncio.TimerHandle | None = None
        self._ending: list[Process] = []

    @property
    def load(self) -> float:
        """The jobs for each worker, counting one more that is about to be queued. It is at least 1."""
        return max(1, (self._queued + len(self._running) + 1) / self._size)

    async def run(self, job: Struct, answer: type[T], patience: float) -> T | str:
        """Return the worker's answer, or its error as text. Raises TimeoutError after `patience` seconds.

        If the caller is cancelled, a job that is still queued is dropped. One that has begun runs to its
        end, since a worker that is halfway through an answer would be of no use to the next job.
        """
        deadline = asyncio.get_running_loop().time() + patience
        self._queued += 1
        try:
            async with asyncio.timeout_at(deadline):
                await self._free.acquire()
        finally:
            self._queued -= 1
        # A new worker that is late is left to finish loading, or on a slow computer none would ever be ready.
        starting = all(worker.returncode is not None for worker in self._idle)
        task = asyncio.create_task(self._ask(job, answer, deadline + starting * START_SECONDS))
        self._running.add(task)
        task.add_done_callback(self._finished)
        async with asyncio.timeout_at(deadline if starting else None):
            return await asyncio.shield(task)

    async def close(self) -> None:
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)
        self._end_idle()
        while self._ending:
            await _stop(self._ending.pop())

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        self._free.release()
        if self._idle_timer:
            self._idle_timer.cancel()
        if self._idle_seconds is not None:
            self._idle_timer = task.get_loop().call_later(self._idle_seconds, self._end_idle)
        if not task.cancelled():
            task.exception()  # marks it as seen, since its caller may have gone

    def _end_idle(self) -> None:
        """A worker ends when its input does."""
        if self._idle_timer:
            self._idle_timer.cancel()
        for worker in self._idle:
            assert worker.stdin
            worker.stdin.close()
        self._ending = [worker for worker in (*self._ending, *self._idle) if worker.returncode is None]
        self._idle = []

    async def _ask(self, job: Struct, answer: type[T], deadline: float) -> T | str:
        self._idle = [worker for worker in self._idle if worker.returncode is None]
        worker = self._idle.pop() if self._idle else await _start(self._module, self._background)
        assert worker.stdin and worker.stdout
        try:
            async with asyncio.timeout_at(deadline):
                worker.stdin.write(frame(msgpack.encode(job)))
                length = int.from_bytes(await worker.stdout.readexactly(HEADER_BYTES), "big")
                body = await worker.stdout.readexactly(length)
            outcome: T | str = msgpack.decode(body, type=answer | str)
        except BaseException:
            await _stop(worker)
            raise
        self._idle.append(worker)
        return outcome


async def _start(module: str, background: bool) -> Process:
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.IDLE_PRIORITY_CLASS if background else subprocess.BELOW_NORMAL_PRIORITY_CLASS
    # -P keeps the working folder, which may hold anything, off the worker's import path.
    worker = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", module,
        stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=os.environ | ONE_THREAD, creationflags=flags,
    )  # fmt: skip
    if sys.platform != "win32":
        with suppress(OSError):  # it has died already, which its first job will show
            niceness = os.nice(0) + (BACKGROUND_NICENESS if background else NICENESS)
            os.setpriority(os.PRIO_PROCESS, worker.pid, niceness)
    return worker


async def _stop(worker: Process) -> None:
    with suppress(ProcessLookupError):
        worker.kill()
    await worker.communicate()
