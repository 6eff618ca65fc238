"""--backup and --restore."""

import asyncio
import json
import sqlite3
import sys
import threading
from contextlib import closing
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from mendikot_player.core.errors import PlayerError
from mendikot_server.backup.archive import MANIFEST, MOST_BYTES
from mendikot_server.backup.restore import restore
from mendikot_server.backup.save import write_copy
from mendikot_server.career.store.file import CAREER_FILE, MIGRATIONS
from mendikot_server.export import export
from mendikot_server.store.database import PRIVATE_FILE, Database, StoreError
from mendikot_server.store.journal import Journal
from mendikot_server.table.model import new_table
from mendikot_shared.rules import Rules
from tests.support.process import run_command

CAREERS = {CAREER_FILE: MIGRATIONS}


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }


@pytest.fixture
async def copy(folder, tmp_path):
    await write_copy(folder, tmp_path / "copy.zip")
    return tmp_path / "copy.zip"


async def test_a_game_in_play_goes_on_at_another_machine_with_the_same_token_and_cards(
    folder, tmp_path, serve, dial
):
    (folder / "anything new").write_text("a later feature's file")
    (folder / "server.log").write_text("not worth keeping")
    here = await serve(database=folder / "hosted.sqlite")
    asha = await (await dial(here)).join("Asha Mehta")
    await asha.start()
    await asha.move()
    cards, file, there = asha.state.view, tmp_path / "copy.zip", tmp_path / "new/data"
    status, said, _ = await run_command(folder, "--backup", file)
    assert (status, "keep it private" in said) == (0, True)
    await asha.move()
    since = await (await dial(here)).join("Bina Shah")

    status, said, _ = await run_command(there, "--restore", file)
    assert (status, said.startswith("Restored the copy")) == (0, True)
    restored = contents(there)
    assert {name for name in restored if not name.endswith(".lock")} == {
        *("hosted.sqlite", "local.sqlite", "career.sqlite", "owner.key", "anything new"),
        *("records", "records/દિવાળી.json"),
    }
    assert restored["owner.key"] == (folder / "owner.key").read_bytes()
    if sys.platform != "win32":
        private = (file, there, *(there / name for name in restored if not name.endswith(".lock")))
        assert {path.stat().st_mode & 0o077 for path in private} == {0}
    moved = await serve(database=there / "hosted.sqlite")
    back = await (await dial(moved)).join("Asha Mehta", token=asha.joined.token)
    assert (back.joined.person, back.state.view) == (asha.joined.person, cards)
    newcomer = await (await dial(moved)).join("Chirag Rao")
    assert newcomer.joined.person not in (asha.joined.person, since.joined.person)


async def test_the_password_its_key_and_private_tables_come_too(folder, tmp_path, serve):
    here, there = await serve(database=folder / "hosted.sqlite"), tmp_path / "new"
    here._context.set_password("mango")
    with closing(Database(folder / PRIVATE_FILE)) as private:
        table = Journal(private).add(new_table(0, Rules(), "easy", "instant"))
        await write_copy(folder, tmp_path / "copy.zip")
    restore(there, tmp_path / "copy.zip", CAREERS)
    moved = await serve(database=there / "hosted.sqlite")
    assert (moved.admission.password, moved.admission.join_key) == ("mango", here.admission.join_key)
    with closing(Database(there / PRIVATE_FILE)) as private:
        assert private.sql.execute("SELECT id FROM tables").fetchall() == [(table.id,)]


def test_no_tables_id_is_given_out_twice(folder, copy):
    ids = set()
    for _ in range(3):
        with closing(Database(folder / "hosted.sqlite")) as database:
            ids.add(Journal(database).add(new_table(0, Rules(), "easy", "instant")).id)
        restore(folder, copy, CAREERS)
    assert len(ids) == 3


async def test_careers_are_never_ahead_of_the_games_that_they_count(folder, tmp_path):
    def count(path):
        with closing(sqlite3.connect(path)) as sql:
            return sql.execute("SELECT count(*) FROM counted").fetchone()[0]

    def play():
        while not done.is_set():
            for sql in files:
                sql.execute("INSERT INTO counted VALUES (1)")
            done.wait(0.001)

    hosted, done = Database(folder / "hosted.sqlite"), threading.Event()
    names = ("hosted.sqlite", CAREER_FILE)
    files = [
        sqlite3.connect(folder / name, 30, isolation_level=None, check_same_thread=False) for name in names
    ]
    for sql in files:
        sql.executescript("PRAGMA synchronous = OFF; CREATE TABLE counted (one)")
    playing = asyncio.create_task(asyncio.to_thread(play))
    leads = set()
    for number in range(5):
        await write_copy(folder, tmp_path / "copy.zip")
        restore(out := tmp_path / str(number), tmp_path / "copy.zip", CAREERS)
        leads.add(count(out / "hosted.sqlite") - count(out / CAREER_FILE))
    done.set()
    await playing
    for one in (*files, hosted):
        one.close()
    assert leads <= {0, 1}


def test_what_is_replaced_is_set_aside_whole_and_can_be_exported(folder, copy, tmp_path):
    (folder / "records/later.json").write_text("{}")
    (folder / "notes.txt").write_text("the copy has none")
    before = contents(folder)
    aside = restore(folder, copy, CAREERS).set_aside
    assert contents(aside) | {"notes.txt": (folder / "notes.txt").read_bytes()} == before
    assert not (folder / "records/later.json").exists()
    assert export(aside, tmp_path / "out").written
    assert restore(folder, copy, CAREERS).set_aside != aside


@pytest.mark.parametrize("name", ["hosted.sqlite", "local.sqlite"])
def test_a_folder_in_use_is_not_restored(folder, copy, name):
    with closing(Database(folder / name)), pytest.raises(StoreError, match="in_use"):
        restore(folder, copy, CAREERS)
    assert not (folder / "set-aside").exists()


def test_a_file_that_will_not_move_puts_the_others_back(folder, copy, monkeypatch):
    def rename(path, target, real=Path.rename):
        if path == folder / "owner.key":
            raise PermissionError(13, "another program has it open")
        return real(path, target)

    before = contents(folder)
    monkeypatch.setattr(Path, "rename", rename)
    with pytest.raises(StoreError):
        restore(folder, copy, CAREERS)
    assert before.items() <= contents(folder).items()


def repack(file, change):
    with ZipFile(file) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in change(entries).items():
            archive.writestr(name, data)


def with_entry(name, data=b"x"):
    def change(entries):
        manifest = json.loads(entries[MANIFEST])
        manifest["files"] = list({*manifest["files"], name})
        return entries | {
            name: data(entries[name]) if callable(data) else data,
            MANIFEST: json.dumps(manifest),
        }

    return lambda file: repack(file, change)


def with_bytes(change):
    return lambda file: file.write_bytes(change(file.read_bytes()))


def patched(start, new):
    return lambda data: data[:start] + new + data[start + len(new) :]


def grown(file):
    with file.open("r+b") as stream:
        stream.truncate(MOST_BYTES + 1)


BAD_COPIES = {
    "missing": (Path.unlink, "Cannot read"),
    "empty": (with_bytes(lambda _: b""), "cut short"),
    "cut short": (with_bytes(lambda data: data[:-50]), "cut short"),
    "a hole in it": (with_bytes(lambda data: data[:900] + data[1900:]), "damaged"),
    "scribbled on": (with_bytes(patched(900, b"scribble")), "damaged"),
    "a damaged database": (with_entry("local.sqlite", patched(8192, b"\xaa" * 4096)), "damaged"),
    "a lost file": (lambda file: repack(file, lambda all_: {MANIFEST: all_[MANIFEST]}), "damaged"),
    "a photograph": (with_bytes(lambda _: b"\xff\xd8\xff\xe0" * 99), "not a copy"),
    "another zip": (lambda file: repack(file, lambda _: {"photo.jpg": b"x"}), "not a copy"),
    "another's database": (with_entry("hosted.sqlite", patched(68, b"ELSE")), "not a copy"),
    "a stray log": (with_entry("hosted.sqlite-wal"), "not a copy"),
    "a newer format": (lambda file: repack(file, lambda _: {MANIFEST: '{"format": 2}'}), "newer"),
    "newer games": (with_entry("hosted.sqlite", patched(60, b"\0\0\1\0")), "newer"),
    "newer careers": (with_entry(CAREER_FILE, patched(60, b"\0\0\1\0")), "newer"),
    "huge unpacked": (lambda file: with_entry("zeros", bytes(40 * 2**20))(file), "too large"),
    "huge": (grown, "too large"),
    **{
        name: (with_entry(name), "outside")
        for name in ("../out", "records/../../out", "..\\out", "/mendikot-test-out", "C:out")
    },
}


@pytest.mark.parametrize("kind", BAD_COPIES)
def test_a_bad_copy_is_refused_and_changes_nothing(folder, copy, tmp_path, kind):
    spoil, why = BAD_COPIES[kind]
    spoil(copy)
    before, paths = contents(folder), set(tmp_path.rglob("*"))
    for target in (folder, tmp_path / "new/data"):
        with pytest.raises(PlayerError, match=rf"(?=.*copy\.zip).*{why}.*Nothing was changed"):
            restore(target, copy, CAREERS)
    assert (contents(folder), set(tmp_path.rglob("*"))) == (before, paths)


def test_any_one_wrong_byte_is_refused_or_harmless(copy, tmp_path):
    whole, luck = copy.read_bytes(), Random(0)
    restore(tmp_path / "whole", copy, CAREERS)
    for number in range(60):
        place = luck.randrange(-500, 200) % len(whole)  # the zip's own records are at its ends
        copy.write_bytes(patched(place, bytes([whole[place] ^ luck.randrange(1, 256)]))(whole))
        try:
            restore(out := tmp_path / str(number), copy, CAREERS)
        except PlayerError:
            assert not out.exists()
        else:
            assert contents(out).keys() == contents(tmp_path / "whole").keys()


def test_a_copy_that_was_unpacked_and_zipped_again_is_restored(folder, copy, tmp_path):
    litter = {"__MACOSX/copy/._owner.key": b"x", "copy/.DS_Store": b"x"}
    repack(copy, lambda entries: {f"copy/{name}": data for name, data in entries.items()} | litter)
    restore(tmp_path / "new", copy, CAREERS)
    assert (tmp_path / "new/owner.key").read_text() == (folder / "owner.key").read_text()


async def test_a_copy_with_no_suffix_replaces_the_last_of_that_name(folder, tmp_path):
    await write_copy(folder, tmp_path / "family")
    first = (tmp_path / "family").read_bytes()
    await write_copy(folder, tmp_path / "family")
    assert (tmp_path / "family").read_bytes() != first


async def test_a_copy_that_cannot_be_made_leaves_the_last_one(folder, copy, tmp_path):
    with pytest.raises(PlayerError, match="no saved games"):
        await write_copy(tmp_path / "nowhere", copy)
    with pytest.raises(PlayerError, match="no zip file"):
        await write_copy(folder, folder / "hosted.sqlite")
    with pytest.raises(PlayerError, match="Cannot write to"):
        await write_copy(folder, copy / "inside.zip")
    with_bytes(patched(8192, b"\xaa" * 4096))(folder / "local.sqlite")
    before = contents(tmp_path)
    with pytest.raises(StoreError, match=r"local\.sqlite is damaged"):
        await write_copy(folder, copy)
    assert contents(tmp_path) == before
