"""The copies that a server keeps by itself."""

import asyncio
import os
import shlex
import sqlite3
import time
from contextlib import closing

import pytest

from mendikot_player.core.errors import PlayerError
from mendikot_protocol.setup import Setup
from mendikot_server.backup import kept
from mendikot_server.backup.restore import restore
from mendikot_server.career.store import file as careers
from mendikot_server.export import export
from mendikot_server.service import Service
from mendikot_server.settings import Settings
from mendikot_server.store.database import Database, StoreError, version_of
from mendikot_server.store_faults import told_in_words
from tests.support.process import run_command

DAY = 24 * 60 * 60


def service(folder):
    setup = Setup(level="easy", pace="instant")
    return Service(Settings(database=folder / "hosted.sqlite", bind="127.0.0.1", port=0, setup=setup))


def version(file):
    with closing(sqlite3.connect(file)) as sql:
        return version_of(sql)


async def test_a_file_is_copied_before_it_is_upgraded_even_beside_a_damaged_one(folder, tmp_path):
    (folder / "local.sqlite").write_bytes(b"scribble" * 100)
    for _ in range(2):
        async with service(folder):
            (copy,) = (folder / "copies").iterdir()
    restore(tmp_path / "back", copy, {})
    assert version(tmp_path / "back/hosted.sqlite") == 1 < version(folder / "hosted.sqlite")


def test_so_are_careers(folder, tmp_path, monkeypatch):
    old = len(careers.MIGRATIONS)
    monkeypatch.setattr(careers, "MIGRATIONS", (*careers.MIGRATIONS, "CREATE TABLE later (one)"))
    with careers.opened(folder):
        (copy,) = (folder / "copies").iterdir()
    restore(tmp_path / "back", copy, {})
    assert (version(tmp_path / "back/career.sqlite"), version(folder / "career.sqlite")) == (old, old + 1)


def test_no_file_is_upgraded_without_a_copy(folder):
    (folder / "copies").write_text("in the way")
    with pytest.raises(StoreError):
        service(folder)
    assert version(folder / "hosted.sqlite") == 1


async def test_the_night_is_kept_and_offered_when_the_file_is_damaged(tmp_path, dial):
    folder = tmp_path / "our games"
    async with service(folder) as server:
        asha = await (await dial(server)).join()
        await asha.start()
        while not asha.state.view.is_over:
            await asha.move()
    (folder / "hosted.sqlite").write_bytes(b"scribble" * 100)
    with pytest.raises(PlayerError, match=r"is damaged.*go back to the latest copy") as told, told_in_words():
        service(folder)
    words = shlex.split(str(told.value).partition("run: ")[2], posix=False)
    _, *flags = (word.strip("'\"") for word in words)
    assert (await run_command(tmp_path, *flags))[0] == 0
    assert len(export(folder, tmp_path / "out").written) == 1
    assert [file.read_bytes() for file in folder.glob("set-aside/*/hosted.sqlite")] == [b"scribble" * 100]


async def test_a_server_that_is_never_stopped_keeps_its_nights_too(tmp_path, monkeypatch):
    monkeypatch.setattr(kept, "LOOK_SECONDS", 0.001)
    with closing(Database(tmp_path / "hosted.sqlite")) as database:
        keeping = asyncio.create_task(kept.keep_nightly(database))
        await asyncio.sleep(0.01)
        assert kept.latest_copy_of(database.path) is None
        database.standings_version += 1
        while not kept.latest_copy_of(database.path):
            await asyncio.sleep(0.01)
        keeping.cancel()
        await asyncio.wait([keeping])


def test_only_the_last_few_nights_are_kept_and_damage_costs_none(folder, caplog):
    (folder / "copies/killed.tmp").mkdir(parents=True)
    ages = {f"night-{days}.zip": days for days in (1, 2, 3, 4, 5, -400)} | {"before-upgrade-9.zip": 9}
    for name, days in (ages | {"killed.tmp": 1}).items():
        (folder / "copies" / name).touch()
        os.utime(folder / "copies" / name, (time.time() - days * DAY,) * 2)
    kept.keep_tonight(folder)
    tonight = kept.latest_copy_of(folder / "hosted.sqlite")
    left = {tonight.file.name, "before-upgrade-9.zip", *(f"night-{days}.zip" for days in (1, 2, 3, 4))}
    assert {file.name for file in (folder / "copies").iterdir()} == left
    (folder / "hosted.sqlite").write_bytes(b"scribble" * 100)
    kept.keep_tonight(folder)
    assert ("is damaged" in caplog.text, kept.latest_copy_of(folder / "hosted.sqlite")) == (True, tonight)
