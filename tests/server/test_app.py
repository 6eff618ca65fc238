"""What a double click does when the server cannot simply start. `.ci/app` checks the built program."""

import asyncio
import sys
import webbrowser
from html import unescape

import pytest
from aiohttp import ClientSession

from mendikot_server import cli
from mendikot_server.app import launcher, notice, start
from mendikot_server.backup.kept import keep_tonight
from mendikot_server.backup.save import write_copy
from mendikot_server.store.database import Database, check_whole
from tests.support.process import QUIET


@pytest.fixture
async def app(tmp_path, monkeypatch):
    """Opens it, and stops any server at once. `page()` fetches what it next shows."""
    loop, urls = asyncio.get_running_loop(), asyncio.Queue()
    monkeypatch.setattr(webbrowser, "open", lambda url: loop.call_soon_threadsafe(urls.put_nowait, url))
    monkeypatch.setattr(cli, "start_logging", lambda *_, **__: None)
    monkeypatch.setattr(start, "signal", lambda *_: None)
    (stopped := asyncio.Event()).set()
    monkeypatch.setattr(cli, "_stop_signal", lambda: stopped)

    async def page(url=None, method="GET"):
        app.url = url or await urls.get()
        async with ClientSession() as browser, browser.request(method, app.url) as answer:
            return unescape(await answer.text()) if answer.ok else answer.status

    def app(*first):
        words = [*first, "--data-dir", tmp_path / "data", *QUIET, "--port", 0]
        return asyncio.create_task(asyncio.to_thread(launcher.main, list(map(str, words))))

    app.page = page
    return app


async def test_a_fault_is_shown_in_the_browser_in_the_persons_language(app, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "stderr", None)  # as on Windows
    (tmp_path / "data").mkdir()
    (tmp_path / "data/hosted.sqlite").write_bytes(b"scribble" * 100)
    status = app("--lang", "zh")
    page = await app.page()
    assert ("hosted.sqlite 已损坏" in page, "<button>" in page, await status) == (True, False, 1)


async def test_so_is_a_fault_that_nobody_foresaw(app, monkeypatch):
    monkeypatch.setattr(cli, "main", lambda _: __import__("a_lost_library"))
    status = app()
    assert ("No module named 'a_lost_library'" in await app.page(), await status) == (True, 1)


def test_with_no_browser_nothing_is_waited_for_or_agreed_to(monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda _: False)
    assert notice.show("Restore?", button=notice.Button("Yes", "Done")) is False


async def test_damaged_games_are_restored_at_a_press_and_the_server_is_started(app, tmp_path):
    games = tmp_path / "data/hosted.sqlite"
    Database(games).close()
    keep_tonight(games.parent)
    games.write_bytes(b"scribble" * 100)
    status = app()
    assert "<button>Restore the copy" in await app.page()
    asked = app.url
    assert await app.page(asked.rpartition("/")[0], "POST") == 404
    assert games.read_bytes() == b"scribble" * 100
    assert "will open in a new tab" in await app.page(asked, "POST")
    assert await status == 0
    check_whole(games)


async def test_a_copy_that_is_dropped_on_it_is_restored_or_refused_after_a_yes(app, tmp_path):
    Database(tmp_path / "old/hosted.sqlite").close()
    (tmp_path / "old/owner.key").write_text("the old computer's")
    await write_copy(tmp_path / "old", tmp_path / "copy.zip")
    for file, then in (("old/owner.key", 1), ("copy.zip", 0)):
        status = app(tmp_path / file)
        assert "will be set aside" in await app.page()
        assert not (tmp_path / "data").exists()
        await app.page(app.url, "POST")
        if then:
            assert "is not a copy that Mendikot saved" in await app.page()
        assert await status == then
    assert (tmp_path / "data/owner.key").read_text() == "the old computer's"
