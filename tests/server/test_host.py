"""The host's machine: its sleep and its log."""

import asyncio
import logging
from contextlib import contextmanager

from wakepy import keep

from mendikot_player.text import Renderer
from mendikot_server.live import awake
from mendikot_server.tasks import spawn
from mendikot_server.window import start_logging


async def test_the_laptop_is_kept_awake_only_while_a_game_is_in_play(monkeypatch):
    loop, story, playing, real = asyncio.get_running_loop(), asyncio.Queue(), [True], keep.running

    @contextmanager
    def watched(**options):
        with real(**options) as mode:
            loop.call_soon_threadsafe(story.put_nowait, mode.active)
            yield
        loop.call_soon_threadsafe(story.put_nowait, mode.active)

    monkeypatch.setattr(keep, "running", watched)
    monkeypatch.setattr(awake, "CHECK_SECONDS", 0.01)
    task = spawn(awake.stay_awake(lambda: bool(playing)))
    assert await story.get()
    playing.clear()
    assert not await story.get()
    task.cancel()


async def test_a_fault_is_said_once_in_a_sentence_and_its_traceback_goes_to_the_file(
    tmp_path, capsys, monkeypatch
):
    async def fail():
        raise KeyError("the detail")

    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging, "raiseExceptions", True)
    start_logging(tmp_path / "server.log", aloud=Renderer())
    await asyncio.wait([spawn(fail()), spawn(fail())])
    logging.getLogger("asyncio").error("Exception in callback")
    logging.captureWarnings(False)
    logging.root.handlers[0].close()
    assert capsys.readouterr().err == "A background task failed.\n"
    assert "KeyError: 'the detail'" in (tmp_path / "server.log").read_text()
