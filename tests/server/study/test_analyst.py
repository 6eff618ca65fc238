"""Real workers, and the file in which their verdicts are kept."""

import asyncio
import signal
import sys
from contextlib import asynccontextmanager

import pytest
from msgspec.structs import replace

from mendikot_player.core.errors import PlayerError
from mendikot_server.backup.archive import databases_in, plain_files_in
from mendikot_server.study import analyst as module
from mendikot_server.study import verdicts
from mendikot_server.study.analyst import AnalysisError, Analyst
from mendikot_server.workers import processes
from mendikot_shared.rules import view_of
from mendikot_shared.study.analysis import analyse
from mendikot_shared.study.findings import Turn
from tests.support.game.positions import question

TURN = Turn(47, view_of(question("remember"), 0), "AC")

needs_signals = pytest.mark.skipif(sys.platform == "win32", reason="this needs signals")


@asynccontextmanager
async def analyst_of(folder):
    analyst = Analyst(folder)
    try:
        yield analyst
    finally:
        await analyst.close()


@pytest.fixture(autouse=True)
def fair_share(monkeypatch):
    monkeypatch.setattr(processes, "BACKGROUND_NICENESS", 0)  # or else the other tests starve the worker


@needs_signals
async def test_a_worker_that_gets_almost_no_processor_time_gives_the_same_verdict():
    turn = Turn(5, view_of(question("protect"), 0), "TH")
    async with analyst_of(None) as analyst:
        await analyst.analyse(TURN)
        (worker,) = analyst._worker._idle
        work = asyncio.create_task(analyst.analyse(turn))
        for _ in range(10):
            worker.send_signal(signal.SIGSTOP)
            await asyncio.sleep(0.1)
            worker.send_signal(signal.SIGCONT)
            await asyncio.sleep(0.005)
        assert await work == analyse(turn)


async def test_a_verdict_is_kept_for_every_program_on_the_folder_and_a_deep_one_replaces_it(tmp_path):
    async with analyst_of(tmp_path) as first, analyst_of(tmp_path) as second:
        usual = await first.analyse(TURN)
        assert await second.analyse(TURN) == usual
        deep = await first.analyse(TURN, deep=True)
        verdicts.keep(tmp_path, TURN, usual)
        assert deep.is_deep and await second.analyse(TURN) == deep
        assert second._worker._idle == []


def test_the_oldest_verdicts_make_room_and_other_bots_have_their_own(tmp_path, monkeypatch):
    monkeypatch.setattr(verdicts, "MOST_KEPT", 2)
    turns, verdict = [replace(TURN, number=number) for number in range(3)], analyse(TURN)
    for turn in turns:
        verdicts.keep(tmp_path, turn, verdict)
    assert [verdicts.read(tmp_path, turn) for turn in turns] == [None, verdict, verdict]
    monkeypatch.setattr(verdicts, "GENERATION", 99)
    assert verdicts.read(tmp_path, turns[-1]) is None


async def test_a_damaged_file_is_begun_afresh_and_is_in_no_copy(tmp_path):
    verdicts.keep(tmp_path, TURN, verdict := analyse(TURN))
    (tmp_path / verdicts.REVIEWS_FILE).write_bytes(b"not a database" * 99)
    async with analyst_of(tmp_path) as analyst:
        assert await analyst.analyse(TURN) == verdict == verdicts.read(tmp_path, TURN)
    assert (databases_in(tmp_path), plain_files_in(tmp_path)) == ([], {})


async def test_a_folder_that_cannot_be_written_costs_only_time(tmp_path):
    (tmp_path / "file").touch()
    async with analyst_of(tmp_path / "file") as analyst:
        assert await analyst.analyse(TURN) == analyse(TURN)


async def test_a_worker_that_fails_or_dies_gives_a_sentence_and_never_a_verdict():
    async with analyst_of(None) as analyst:
        with pytest.raises(AnalysisError, match="cannot be analysed"):
            await analyst.analyse(replace(TURN, played="2S"))
        analyst._worker._idle[0].kill()
        with pytest.raises(PlayerError, match="too busy"):
            await analyst.analyse(TURN)
        assert (await analyst.analyse(TURN)).point


async def test_an_idle_worker_ends_and_the_next_turn_starts_another(monkeypatch):
    monkeypatch.setattr(module, "IDLE_SECONDS", 0.05)
    async with analyst_of(None) as analyst:
        verdict = await analyst.analyse(TURN)
        assert await analyst._worker._idle[0].wait() == 0
        assert await analyst.analyse(TURN) == verdict
