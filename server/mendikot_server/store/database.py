"""Opening the database file safely, and saying clearly when that cannot be done."""

import errno
import os
import re
import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from enum import StrEnum, auto
from pathlib import Path

from mendikot_protocol.people import ROSTER_FILE

HOSTED_FILE = ROSTER_FILE
LOCAL_FILE = "local.sqlite"
PRIVATE_FILE = "private.sqlite"  # a terminal's private tables
FILES = HOSTED_FILE, LOCAL_FILE, PRIVATE_FILE
APPLICATION_ID = 0x4D4E4B54  # "MNKT"

# Step n takes a database from version n to n + 1. Add steps; never edit one.
MIGRATIONS = (
    """
    CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
    CREATE TABLE people (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, token_hash BLOB NOT NULL,
        last_table INTEGER, succeeds INTEGER);
    CREATE TABLE tables (
        id INTEGER PRIMARY KEY AUTOINCREMENT, seating TEXT NOT NULL, clock REAL NOT NULL DEFAULT 0,
        touched REAL NOT NULL);
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY, rules TEXT NOT NULL, started REAL NOT NULL, winner INTEGER);
    CREATE TABLE rounds (
        match INTEGER NOT NULL, number INTEGER NOT NULL, deal TEXT NOT NULL,
        holders TEXT, result TEXT, finished REAL, PRIMARY KEY (match, number));
    CREATE INDEX rounds_by_finish ON rounds (finished);
    CREATE TABLE moves (
        match INTEGER NOT NULL, round INTEGER NOT NULL, number INTEGER NOT NULL, move TEXT NOT NULL,
        clock REAL NOT NULL, played REAL NOT NULL, PRIMARY KEY (match, round, number)) WITHOUT ROWID;
    """,
    """
    ALTER TABLE moves ADD COLUMN mover TEXT;
    ALTER TABLE moves ADD COLUMN person INTEGER;
    ALTER TABLE moves ADD COLUMN level TEXT;
    ALTER TABLE rounds ADD COLUMN movers TEXT;
    ALTER TABLE people ADD COLUMN device_of INTEGER;
    CREATE TABLE assists (
        match INTEGER NOT NULL, round INTEGER NOT NULL, position INTEGER NOT NULL, kind TEXT NOT NULL,
        person INTEGER NOT NULL, seat INTEGER NOT NULL, move INTEGER NOT NULL,
        PRIMARY KEY (match, round, position, kind, person)) WITHOUT ROWID;
    """,
    """
    CREATE TABLE evenings (
        id INTEGER PRIMARY KEY, state TEXT NOT NULL, touched REAL NOT NULL, closed INTEGER NOT NULL DEFAULT 0,
        result TEXT, last_played REAL);
    """,
    # Of the IDs that were linked, only the oldest stays confirmed. The rest are put to it.
    # An evening's games that ended level are given the winner 2, which is LEVEL.
    """
    CREATE TABLE devices (
        id INTEGER PRIMARY KEY, token_hash BLOB NOT NULL, added REAL NOT NULL, seen REAL NOT NULL,
        confirmed INTEGER NOT NULL DEFAULT 1, untold INTEGER NOT NULL DEFAULT 0,
        owner INTEGER NOT NULL DEFAULT 0, let_in_by TEXT NOT NULL DEFAULT '[]', joined_with TEXT);
    CREATE TABLE roster (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, face TEXT, last_table INTEGER, succeeds INTEGER,
        device_of INTEGER, asks INTEGER, played REAL NOT NULL DEFAULT 0, kept_out REAL NOT NULL DEFAULT 0,
        came_as_guest INTEGER NOT NULL DEFAULT 0);
    INSERT INTO roster (id, name, last_table, succeeds, device_of, played, came_as_guest)
        SELECT id, name, last_table, nullif(succeeds, id), device_of, coalesce(last, 0), device_of IS NOT NULL
        FROM people
        LEFT JOIN (
            SELECT json_extract(value, '$.person') AS person, max(finished) AS last
            FROM rounds, json_each(CASE WHEN json_valid(holders) THEN holders ELSE '[]' END)
            WHERE type = 'object' AND typeof(finished) = 'real' GROUP BY 1) ON person = id;
    INSERT INTO devices (id, token_hash, added, seen, confirmed, untold)
        SELECT id, token_hash, 0, played, place = 1, place > 1 FROM people JOIN (
            SELECT id, played, row_number() OVER (
                PARTITION BY coalesce(succeeds, id) ORDER BY device_of IS NOT NULL, id) AS place
            FROM roster) USING (id);
    DROP TABLE people;
    ALTER TABLE roster RENAME TO people;
    CREATE INDEX people_by_person ON people (succeeds) WHERE succeeds IS NOT NULL;
    ALTER TABLE tables ADD COLUMN holder INTEGER;
    ALTER TABLE tables ADD COLUMN purpose TEXT;
    ALTER TABLE tables ADD COLUMN about TEXT;
    CREATE TABLE private_matches (
        id INTEGER PRIMARY KEY, holder INTEGER NOT NULL, purpose TEXT NOT NULL, about TEXT NOT NULL);
    CREATE INDEX private_matches_by_subject ON private_matches (purpose, about);
    CREATE TABLE invitations (key TEXT PRIMARY KEY, person INTEGER, made REAL NOT NULL) WITHOUT ROWID;
    CREATE TABLE entered_rounds (
        id INTEGER PRIMARY KEY, match TEXT NOT NULL, finished REAL NOT NULL, holders TEXT NOT NULL,
        result TEXT NOT NULL, last INTEGER NOT NULL);
    CREATE INDEX entered_rounds_by_match ON entered_rounds (match);
    CREATE INDEX entered_rounds_by_finish ON entered_rounds (finished);
    CREATE TABLE score_sheets (at_table INTEGER PRIMARY KEY, state TEXT NOT NULL, touched REAL NOT NULL);
    CREATE TABLE seasons (
        id INTEGER PRIMARY KEY, name TEXT NOT NULL, first_name TEXT NOT NULL, best INTEGER,
        open INTEGER NOT NULL DEFAULT 0);
    CREATE TABLE season_marks (at REAL PRIMARY KEY, season INTEGER) WITHOUT ROWID;
    CREATE TABLE night_rankings (began REAL PRIMARY KEY, ranking TEXT NOT NULL);
    CREATE INDEX evenings_by_time ON evenings (last_played);
    UPDATE matches SET winner = 2 WHERE winner IS NULL AND id IN (
        SELECT match FROM (SELECT iif(json_valid(state), state, '{}') AS state FROM evenings)
        JOIN json_tree(state)
        JOIN (SELECT match, number, iif(json_valid(result), result, '{}') AS result FROM rounds)
            ON key = 'match' AND match = atom AND number = json_extract(state, '$.plan.deals')
        WHERE json_extract(result, '$.tally.score[0]') = json_extract(result, '$.tally.score[1]'));
    """,
)
SCHEMA_VERSION = len(MIGRATIONS)


class Problem(StrEnum):
    FULL = auto()
    READ_ONLY = auto()
    IN_USE = auto()
    NOT_A_FOLDER = auto()
    FAILING = auto()
    DAMAGED = auto()
    NEWER = auto()
    MOVES_GONE = auto()


class StoreError(Exception):
    """The saved data cannot be used. `details` are technical, and stay in English."""

    def __init__(self, problem: Problem, path: Path, **details: str | int) -> None:
        super().__init__(f"{path} is {problem} ({', '.join(map(str, details.values()))})")
        self.problem, self.path, self.details = problem, path, details


class Database:
    """An open file that this process alone writes, or with no path a database in memory."""

    def __init__(self, path: Path | None, before_upgrade: Callable[[Path], None] = lambda _: None) -> None:
        self.path = path
        self.standings_version = 0  # grows with each save that can change the standings
        with explained(path), ExitStack() as stack:
            if path:
                path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
                stack.enter_context(closing(lock(path)))
                if path.exists():
                    check_whole(path)
                # The file holds live hands, so it is for this user's eyes only.
                os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
            self.sql = stack.enter_context(closing(sqlite3.connect(path or ":memory:", timeout=1)))
            self.sql.text_factory = _lenient_text
            self.sql.execute("PRAGMA journal_mode = WAL")
            make_durable(self.sql)
            if path and is_old(self.sql, MIGRATIONS):
                before_upgrade(path)
            migrate(self.sql, MIGRATIONS)
            self._open = stack.pop_all()

    def close(self) -> None:
        self._open.close()


@contextmanager
def reading(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a database read-only, whether or not a server is running on it."""
    with explained(path), closing(sqlite3.connect(_read_only_uri(path), uri=True)) as sql:
        sql.text_factory = _lenient_text
        sql.execute("PRAGMA writable_schema = ON")  # reads what is left of a file that was cut short
        if not version_of(sql) and not sql.execute("SELECT 1 FROM sqlite_master").fetchone():
            with closing(sqlite3.connect(":memory:")) as empty:
                migrate(empty, MIGRATIONS)
                yield empty
            return
        if sql.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
            raise sqlite3.DatabaseError("not a Mendikot database")
        check_version(sql, MIGRATIONS, path)
        yield sql


@contextmanager
def explained(path: Path | None) -> Iterator[None]:
    """Turn whatever the disk or SQLite raises into a StoreError."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise StoreError(_problem(error), path or Path("memory"), cause=str(error)) from error


def make_durable(sql: sqlite3.Connection) -> None:
    """Have each commit reach the disk itself. On macOS a plain fsync leaves it in the drive's cache."""
    for setting in ("synchronous = FULL", "fullfsync = ON", "checkpoint_fullfsync = ON"):
        sql.execute(f"PRAGMA {setting}")


def version_of(sql: sqlite3.Connection) -> int:
    return int(sql.execute("PRAGMA user_version").fetchone()[0])


def check_version(sql: sqlite3.Connection, steps: Sequence[str], path: Path) -> None:
    if (version := version_of(sql)) > len(steps):
        raise StoreError(Problem.NEWER, path, version=version, known=len(steps))


def is_old(sql: sqlite3.Connection, steps: Sequence[str]) -> bool:
    """Whether an earlier release saved this file."""
    return 0 < version_of(sql) < len(steps)


def check_pages(sql: sqlite3.Connection) -> None:
    if sql.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
        raise sqlite3.DatabaseError("it fails SQLite's check")


def migrate(sql: sqlite3.Connection, steps: Sequence[str]) -> None:
    """Run the steps that the file lacks, each in one transaction."""
    for version in range(version_of(sql), len(steps)):
        with sql:
            sql.execute("BEGIN IMMEDIATE")
            if version_of(sql) == version:  # or else another program has just run this step
                for statement in steps[version].split(";"):  # executescript would commit halfway
                    sql.execute(statement)
                sql.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                sql.execute(f"PRAGMA user_version = {version + 1}")


def uri_of(path: Path) -> str:
    # SQLite refuses a host in a URI, so a Windows network share goes in the path.
    return re.sub("^file://(?!/)", "file:////", path.resolve().as_uri())


def lock(database: Path) -> sqlite3.Connection:
    """Take SQLite's own lock on an empty side file. It works everywhere, and ends with the process."""
    file = database.with_suffix(".lock")
    with explained(file), ExitStack() as stack:
        held = stack.enter_context(closing(sqlite3.connect(file, timeout=0)))
        held.execute("PRAGMA journal_mode = OFF")
        held.execute("BEGIN EXCLUSIVE")
        stack.pop_all()
    return held


def _problem(error: Exception) -> Problem:
    code = getattr(error, "sqlite_errorname", None) or errno.errorcode.get(getattr(error, "errno", 0), "")
    if code in ("SQLITE_FULL", "SQLITE_IOERR_SHMSIZE", "ENOSPC", "EDQUOT"):
        return Problem.FULL
    if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "EROFS", "EACCES", "EPERM")):
        return Problem.READ_ONLY
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return Problem.IN_USE
    if code in ("EEXIST", "ENOTDIR"):
        return Problem.NOT_A_FOLDER
    failing = code.startswith("SQLITE_IOERR") or isinstance(error, OSError)
    return Problem.FAILING if failing else Problem.DAMAGED


def _lenient_text(data: bytes) -> str:
    """Left to itself, sqlite3 gives up on a whole query at one row whose text is not UTF-8."""
    return data.decode(errors="replace")


def _read_only_uri(path: Path) -> str:
    uri = uri_of(path)
    # With no log to read, "immutable" keeps SQLite from creating one.
    return f"{uri}?mode=ro" if Path(f"{path}-wal").exists() else f"{uri}?immutable=1"


def check_whole(path: Path) -> None:
    with reading(path) as sql:
        sql.execute("PRAGMA writable_schema = RESET")
        check_pages(sql)
