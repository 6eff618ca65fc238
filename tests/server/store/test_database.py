"""Database files that are damaged, foreign, newer, in use, or from the first release."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from mendikot_player.core.errors import PlayerError
from mendikot_protocol import requests as ask
from mendikot_server.evening.past_nights import saved_nights
from mendikot_server.export import export
from mendikot_server.store import database
from mendikot_server.store.database import (
    HOSTED_FILE,
    LOCAL_FILE,
    SCHEMA_VERSION,
    Database,
    StoreError,
    reading,
)
from mendikot_server.store_faults import told_in_words
from mendikot_shared.rules import read_record
from tests.support.paths import VERSION_1
from tests.support.simulated import SimulatedServer


def run(file, script):
    with closing(sqlite3.connect(file)) as sql:
        sql.executescript(script)


@pytest.fixture
def file(tmp_path):
    run(tmp_path / HOSTED_FILE, VERSION_1.read_text(encoding="utf-8"))
    return tmp_path / HOSTED_FILE


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.glob("*.sqlite*") if "shm" not in file.name}


def overwrite(file, start):
    data = file.read_bytes()
    file.write_bytes(data[:start] + b"\xaa" * 4096 + data[start + 4096 :])


def foreign(file):
    file.unlink()
    run(file, "CREATE TABLE recipes (dish); PRAGMA user_version = 7")


@pytest.mark.parametrize(
    ("spoil", "sentence"),
    [
        (lambda file: overwrite(file, 0), "is damaged"),
        (lambda file: overwrite(file, 2 * 4096), "is damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:10_000]), "is damaged"),
        (foreign, "not a Mendikot database"),
        (lambda file: run(file, f"PRAGMA user_version = {SCHEMA_VERSION + 1}"), "newer Mendikot.*Update"),
    ],
    ids=["its head", "its middle", "cut short", "foreign", "newer"],
)
def test_a_file_that_cannot_be_used_is_named_and_left_untouched(file, spoil, sentence):
    spoil(file)
    before = contents(file.parent)
    with pytest.raises(PlayerError, match=f"{HOSTED_FILE}.*{sentence}.*--data-dir"), told_in_words():
        Database(file)
    assert contents(file.parent) == before


def test_a_newer_server_that_was_killed_keeps_its_log_untouched(file, tmp_path):
    with closing(Database(file)) as newer:
        newer.sql.execute(f"PRAGMA user_version = {SCHEMA_VERSION + 1}")
        killed = shutil.copytree(tmp_path, tmp_path / "killed")
    before = contents(killed)
    with pytest.raises(PlayerError, match="newer Mendikot"), told_in_words():
        Database(killed / HOSTED_FILE)
    assert contents(killed) == before
    assert f"{HOSTED_FILE}-wal" in before


def test_a_damaged_lock_is_not_blamed_on_the_games(file):
    file.with_suffix(".lock").write_bytes(b"scribble" * 100)
    with pytest.raises(PlayerError, match=r"hosted\.lock is damaged"), told_in_words():
        Database(file)


def test_one_file_has_one_server_but_a_local_game_can_run_beside_it(file):
    with closing(Database(file)):
        Database(file.with_name(LOCAL_FILE)).close()
        with pytest.raises(PlayerError, match="in use by another"), told_in_words():
            Database(file)
    Database(file).close()


def test_a_data_folder_that_is_a_file(file):
    with pytest.raises(PlayerError, match="is not a folder"), told_in_words():
        Database(file / HOSTED_FILE)


def test_a_folder_whose_name_would_confuse_a_uri(tmp_path):
    file = tmp_path / "રમત #1 100%" / HOSTED_FILE
    Database(file).close()
    with reading(file) as sql:
        assert sql.execute("PRAGMA user_version").fetchone() == (SCHEMA_VERSION,)


def test_every_commit_reaches_the_disk(file):
    with closing(Database(file)) as opened:
        assert [
            opened.sql.execute(f"PRAGMA {name}").fetchone()[0] for name in ("journal_mode", "synchronous")
        ] == ["wal", 2]


def test_a_migration_that_fails_leaves_the_version_before_it(file, monkeypatch):
    monkeypatch.setattr(
        database, "MIGRATIONS", (*database.MIGRATIONS, "DROP TABLE moves; DROP TABLE nothing_;")
    )
    with pytest.raises(StoreError):
        Database(file)
    with reading(file) as sql:
        assert sql.execute("PRAGMA user_version").fetchone() == (SCHEMA_VERSION,)
        assert sql.execute("SELECT count(*) FROM moves").fetchone() > (0,)


def test_the_first_releases_database_can_be_exported_and_played_on(file, tmp_path):
    (exported,), *_ = export(tmp_path, tmp_path / "out")
    assert read_record(exported.read_bytes()).rounds[0].names[:2] == ("Asha", "રવિ")
    before = contents(tmp_path)
    (night,) = saved_nights(tmp_path, 5)
    assert ({row.rounds_played for row in night.rows}, contents(tmp_path)) == ({1}, before)
    with closing(SimulatedServer(tmp_path)) as server:
        asha, ravi = (
            server.join("Asha", token="1.3_bxGsVy6RAdXgWIoqKSeUvmQbs6Yw9y"),
            server.join("Ravi", token="2.w6mjPOVokQGI4ZHTYWNsdKwQwEosRK8C"),
        )
        assert (asha.seat, ravi.seat, asha.table.match.round, asha.table.match.score) == (0, 1, 2, (1, 0))
        assert (asha.table.rules.trump, asha.view.played, " ".join(asha.view.hand)) == (
            "band",
            8,
            "7S 6S 3S QH TH 5H AC KC 5C QD 5D",
        )
        server.play([asha, ravi], until=lambda: asha.view.is_over)
        assert sum(row.rounds for row in asha.ask(ask.GetStandings()).rows) == 2 * 2
        old, begun = asha.ask(ask.GetRounds()).rounds
        assert (old.movers, old.counts_for, begun.counts_for) == ((), *[((1,), (2,), (), ())] * 2)
        assert sum(len(mover.moves) for mover in begun.movers if mover.kind == "unrecorded") == 9
