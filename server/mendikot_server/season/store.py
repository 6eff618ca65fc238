"""Saving seasons, and which night counts in which.

A night is not a row of its own, so it is *marked* by a time: that of its first round, or one shortly before.
A night with no mark counts in the open season. So every night is marked before another season opens.
"""

import sqlite3
import time
from bisect import bisect_right
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.limits import MAX_NAME_LENGTH
from mendikot_protocol.season import BEST, SeasonInfo
from mendikot_protocol.text import name_key, printable
from mendikot_shared.letters import clipped

from ..store.database import Database, explained, version_of
from ..store.nights import NIGHT_GAP_SECONDS, Span, spans


def seasons(sql: sqlite3.Connection) -> list[SeasonInfo]:
    """List them, the open one first and then the newest. A file that is only read may be too old for any."""
    if version_of(sql) < 4:
        return []
    query = "SELECT id, name, best, open FROM seasons ORDER BY open DESC, id DESC"
    return [
        SeasonInfo(id_, _name(name), best if best in BEST else None, bool(is_open))
        for id_, name, best, is_open in sql.execute(query)
    ]


def find(sql: sqlite3.Connection, id_: int | None) -> SeasonInfo:
    """Raises RefusalError."""
    for season in seasons(sql):
        if season.id == id_:
            return season
    raise RefusalError(Code.BAD_VALUE)


def named(sql: sqlite3.Connection, name: str) -> SeasonInfo | None:
    """The open season also answers to its first name, which a script may still give."""
    found = seasons(sql)
    for season in found:
        if name_key(season.name) == name_key(name):
            return season
    if found and found[0].open:
        (first,) = sql.execute("SELECT first_name FROM seasons WHERE id = ?", (found[0].id,)).fetchone()
        return found[0] if name_key(_name(first)) == name_key(name) else None
    return None


class Marks:
    """Which season each night counts in."""

    def __init__(self, sql: sqlite3.Connection) -> None:
        self._open = next((season.id for season in seasons(sql) if season.open), None)
        query = """SELECT at, (SELECT id FROM seasons WHERE id = season) FROM season_marks
                   WHERE typeof(at) = 'real' ORDER BY at"""
        self._marks: list[tuple[float, int | None]] = sql.execute(query).fetchall()

    def season_of(self, night: Span) -> int | None:
        mark = self._latest(night)
        return mark[1] if mark else self._open

    def is_marked(self, night: Span) -> bool:
        return self._latest(night) is not None

    def _latest(self, night: Span) -> tuple[float, int | None] | None:
        place = bisect_right(self._marks, night.ended, key=lambda mark: mark[0])
        mark = self._marks[place - 1] if place else None
        return mark if mark and mark[0] > night.began - NIGHT_GAP_SECONDS else None


def tonight(sql: sqlite3.Connection) -> Span:
    """Before its first round, tonight is only this moment."""
    now = time.time()
    latest = next((night for night in spans(sql, now) if night.began < now + 1), None)
    return Span(latest.began if latest and latest.ended > now - NIGHT_GAP_SECONDS else now, now + 1)


def nights_since(sql: sqlite3.Connection, seconds: Collection[int]) -> list[Span]:
    """Find the nights whose first rounds ended in these seconds. Raises RefusalError."""
    wanted = set(seconds)
    found = list(islice((one for one in spans(sql, time.time()) if int(one.began) in wanted), len(wanted)))
    if len(found) < len(wanted):
        raise RefusalError(Code.BAD_VALUE)
    return found


class SeasonStore:
    """Each method is one transaction."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def begin(self, name: str, with_tonight: bool = False) -> int:
        with self._change() as sql:
            insert = "INSERT INTO seasons (name, first_name) VALUES (?, ?)"
            _open(sql, season := sql.execute(insert, (name, name)).lastrowid or 0, with_tonight)
        return season

    def reopen(self, season: int, with_tonight: bool = False) -> None:
        with self._change() as sql:
            _open(sql, season, with_tonight)

    def end(self) -> None:
        with self._change() as sql:
            _close(sql)

    def rename(self, season: int, name: str) -> None:
        with self._change() as sql:
            sql.execute("UPDATE seasons SET name = ? WHERE id = ?", (name, season))

    def set_best(self, season: int, best: int | None) -> None:
        with self._change() as sql:
            sql.execute("UPDATE seasons SET best = ? WHERE id = ?", (best, season))

    def count(self, nights: Iterable[Span], season: int | None) -> None:
        """Have these nights count in a season, or with None in none."""
        with self._change() as sql:
            _mark(sql, nights, season)

    @contextmanager
    def _change(self) -> Iterator[sqlite3.Connection]:
        with explained(self._database.path), self._database.sql as sql:
            yield sql
        self._database.standings_version += 1


def _open(sql: sqlite3.Connection, season: int, with_tonight: bool) -> None:
    """Unless asked, it does not take tonight from a season that has just ended."""
    takes_tonight = with_tonight or Marks(sql).season_of(tonight(sql)) is None
    _close(sql)
    sql.execute("UPDATE seasons SET open = 1 WHERE id = ?", (season,))
    if takes_tonight:
        night = tonight(sql)
        unmark = "DELETE FROM season_marks WHERE at > ? AND at <= ?"
        sql.execute(unmark, (night.began - NIGHT_GAP_SECONDS, night.ended))


def _close(sql: sqlite3.Connection) -> None:
    """Close the open season, and mark each night so far as counting where it does now."""
    marks = Marks(sql)
    for night in list(spans(sql, time.time())):
        if not marks.is_marked(night):
            _mark(sql, [night], marks.season_of(night))
    sql.execute("UPDATE seasons SET open = 0")


def _mark(sql: sqlite3.Connection, nights: Iterable[Span], season: int | None) -> None:
    for night in nights:
        sql.execute("DELETE FROM season_marks WHERE at BETWEEN ? AND ?", night)
        sql.execute("INSERT INTO season_marks VALUES (?, ?)", (night.began, season))


def _name(saved: Any) -> str:
    return clipped(printable(str(saved)), MAX_NAME_LENGTH)
