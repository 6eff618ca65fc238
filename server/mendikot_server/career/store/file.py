"""The career file. A server and any number of clients may share it, so each use is one short transaction."""

import os
import sqlite3
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ...backup.kept import keep_before_upgrade
from ...store.database import check_version, explained, is_old, make_durable, migrate, version_of

CAREER_FILE = "career.sqlite"
BUSY_SECONDS = 20  # another program may be taking in years of rounds

# A match's source is the database beside this file that holds its moves, or one of these.
ELSEWHERE, DAILY = "elsewhere", "daily"

# Step n takes the file from version n to n + 1. Add steps; never edit one.
MIGRATIONS = (
    """
    CREATE TABLE people (who TEXT PRIMARY KEY, name TEXT NOT NULL, merged TEXT, owner TEXT) WITHOUT ROWID;
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, source TEXT NOT NULL, rules TEXT NOT NULL,
        winner INTEGER);
    CREATE TABLE rounds (
        match INTEGER NOT NULL, number INTEGER NOT NULL, finished REAL NOT NULL, names TEXT NOT NULL,
        kinds TEXT NOT NULL, score TEXT NOT NULL, record TEXT, movers TEXT,
        PRIMARY KEY (match, number)) WITHOUT ROWID;
    CREATE TABLE plays (
        id INTEGER PRIMARY KEY, who TEXT NOT NULL, finished REAL NOT NULL, match INTEGER NOT NULL,
        number INTEGER NOT NULL, seat INTEGER NOT NULL, points INTEGER NOT NULL, opponents TEXT NOT NULL,
        partners TEXT NOT NULL, aided INTEGER NOT NULL, against_par REAL, generation INTEGER);
    CREATE INDEX plays_by_person ON plays (who, finished);
    CREATE TABLE puzzles (
        id INTEGER PRIMARY KEY, play INTEGER NOT NULL, mistake TEXT NOT NULL, missed REAL NOT NULL DEFAULT 0,
        solved REAL);
    CREATE TABLE tries (
        code TEXT NOT NULL, who TEXT NOT NULL, record TEXT NOT NULL, points INTEGER,
        generation INTEGER NOT NULL, PRIMARY KEY (code, who)) WITHOUT ROWID;
    CREATE TABLE pars (
        code TEXT NOT NULL, generation INTEGER NOT NULL, points INTEGER NOT NULL,
        PRIMARY KEY (code, generation)) WITHOUT ROWID
    """,
)


@contextmanager
def opened(folder: Path) -> Iterator[sqlite3.Connection]:
    """Open the file, making it if need be. What the block does is saved whole, or not at all."""
    path = folder / CAREER_FILE
    with explained(path):
        if not path.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS, isolation_level=None)) as sql, sql:
            make_durable(sql)
            check_version(sql, MIGRATIONS, path)
            if is_old(sql, MIGRATIONS):
                keep_before_upgrade(path)
            migrate(sql, MIGRATIONS)
            sql.execute("BEGIN IMMEDIATE")
            yield sql


@contextmanager
def opened_to_read(folder: Path, seconds: float = BUSY_SECONDS) -> Iterator[sqlite3.Connection | None]:
    """Yields None if nothing has been saved. This works in a folder that cannot be written."""
    path = folder / CAREER_FILE
    if not path.exists():
        yield None
        return
    with explained(path), closing(sqlite3.connect(path, timeout=seconds)) as sql:
        check_version(sql, MIGRATIONS, path)
        yield sql if version_of(sql) else None


def marks(values: Collection[object]) -> str:
    """The placeholders for `IN (...)`."""
    return ", ".join("?" * len(values))
