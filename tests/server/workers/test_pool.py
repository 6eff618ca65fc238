"""Real worker processes that answer, fail, run late, or outlive their server."""

import asyncio
import os
import signal
import sys
from pathlib import Path
from random import Random

import msgspec
import pytest

from mendikot_protocol.framing import frame
from mendikot_server.workers import pool as module
from mendikot_server.workers.pool import Priority, WorkerPool
from mendikot_server.workers.worker import HINT, Job
from mendikot_shared.rules import make_rules, shuffle, start, view_of
from tests.support.process import server_process

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="this needs signals and /proc")

RULES = make_rules()
VIEW = view_of(start(RULES, shuffle(RULES, 3, Random(0))), 0)


@pytest.fixture
async def pool(monkeypatch):
    monkeypatch.setattr(module, "LATE_SECONDS", 60)
    monkeypatch.setattr(module, "HINT_SECONDS", 0.05)
    yield (pool := WorkerPool())
    await pool.close()


def idle(pool, priority=Priority.TABLE):
    return pool._processes[priority]._idle


async def warm_worker(pool):
    await pool.think(VIEW, "club")
    (worker,) = idle(pool)
    return worker


async def test_one_worker_gives_moves_and_hints_ignores_ctrl_c_and_ends_with_the_server(pool, caplog):
    worker = await warm_worker(pool)
    worker.send_signal(signal.SIGINT)
    hint = await pool.think(VIEW, HINT)
    assert (hint.move in VIEW.legal, bool(hint.reason), idle(pool), caplog.text) == (
        True,
        True,
        [worker],
        "",
    )

    assert (await pool.think(VIEW, "no such bot")).move in VIEW.legal
    assert "no bot is called" in caplog.text
    await pool.close()
    assert worker.returncode is not None


async def test_a_worker_that_dies_or_runs_late_costs_one_simple_move(pool, caplog, monkeypatch):
    worker = await warm_worker(pool)
    worker.send_signal(signal.SIGSTOP)
    thinking = asyncio.create_task(pool.think(VIEW, "expert"))
    await asyncio.sleep(0.01)
    worker.kill()
    assert (await thinking).move in VIEW.legal
    assert "The expert bot failed" in caplog.text

    worker = await warm_worker(pool)
    worker.send_signal(signal.SIGSTOP)
    monkeypatch.setattr(module, "LATE_SECONDS", 0.05)
    assert (await pool.think(VIEW, "club")).move in VIEW.legal
    assert ("TimeoutError" in caplog.text, worker.returncode) == (True, -signal.SIGKILL)


async def test_a_worker_that_is_slow_to_start_is_kept_for_the_next_move(pool, monkeypatch):
    monkeypatch.setattr(module, "LATE_SECONDS", 0.01)
    assert (await pool.think(VIEW, "club")).fallback
    await asyncio.wait(pool._processes[Priority.TABLE]._running)
    assert [worker.returncode for worker in idle(pool, Priority.TABLE)] == [None]


async def test_a_worker_that_cannot_start_costs_one_simple_move(pool, caplog, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "gone"))
    thought = await pool.think(VIEW, "club")
    assert (thought.move in VIEW.legal, thought.fallback) == (True, True)
    assert "FileNotFoundError" in caplog.text


async def test_background_work_that_is_stuck_and_queued_does_not_delay_a_tables_bot(pool):
    await pool.think(VIEW, "club", priority=Priority.BACKGROUND)
    (worker,) = idle(pool, Priority.BACKGROUND)
    assert os.getpriority(os.PRIO_PROCESS, worker.pid) == min(19, os.nice(0) + 10)
    worker.send_signal(signal.SIGSTOP)
    backlog = [asyncio.create_task(pool.think(VIEW, "club", priority=Priority.BACKGROUND)) for _ in range(5)]
    assert not (await pool.think(VIEW, "club")).fallback
    assert all(task.cancel() for task in backlog)
    await asyncio.wait(backlog)
    # Only the job that had begun is left: the queued ones went with their callers.
    assert pool._processes[Priority.BACKGROUND].load == 2


def is_running(pid):
    try:
        return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
    except OSError:
        return False


async def test_workers_end_when_the_server_is_killed_and_the_server_itself_has_no_numpy(tmp_path, dial):
    async with server_process(tmp_path, "--bots", "club") as server:
        asha = await (await dial(server)).join()
        await asha.start()
        while not (workers := server.workers()):
            await asha.move()
        assert "numpy" not in Path(f"/proc/{server.pid}/maps").read_text()
    async with asyncio.timeout(30):
        while any(map(is_running, workers)):
            await asyncio.sleep(0.02)


STUCK = """
from mendikot_server.workers import worker
worker.STUCK_SECONDS = 0.05
worker.think = lambda *_: sum(range(10**15))
worker.main()
"""


async def test_a_worker_that_is_stuck_with_no_server_to_kill_it_ends_itself():
    worker = await asyncio.create_subprocess_exec(
        sys.executable, "-c", STUCK, stdin=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.DEVNULL
    )
    try:
        await asyncio.wait_for(worker.communicate(frame(msgspec.msgpack.encode(Job(VIEW, "club", 0)))), 30)
    finally:
        if worker.returncode is None:
            worker.kill()
    assert worker.returncode == 1
