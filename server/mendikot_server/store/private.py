"""Which tables and matches are private, and what each was for."""

import sqlite3
from collections.abc import Collection
from typing import NamedTuple

from mendikot_protocol.setup import Purpose

from ..table.model import Private
from .database import version_of

# These are not matches of their own in a career or an export. First tries are there as a day's series.
SET_CARDS = Purpose.LESSON, Purpose.DEAL, Purpose.SECOND_TRY


class FirstTry(NamedTuple):
    match: int
    person: int
    code: str
    started: float
    finished: float | None


def columns(private: Private | None) -> tuple[int, str, str] | tuple[None, None, None]:
    return (private.holder, private.purpose.value, private.about) if private else (None, None, None)


def note_match(sql: sqlite3.Connection, match: int, private: Private) -> None:
    sql.execute("INSERT INTO private_matches VALUES (?, ?, ?, ?)", (match, *columns(private)))


def forget_match(sql: sqlite3.Connection, match: int) -> None:
    for table in ("assists", "moves", "rounds"):
        sql.execute(f"DELETE FROM {table} WHERE match = ?", (match,))
    for table in ("matches", "private_matches"):
        sql.execute(f"DELETE FROM {table} WHERE id = ?", (match,))


def matches_for(sql: sqlite3.Connection, *purposes: Purpose) -> str:
    """Give a subquery of those with these purposes, or with any. A file that is only read may have none."""
    if version_of(sql) < 4:
        return "()"
    listed = ", ".join(f"'{purpose}'" for purpose in purposes)
    return (
        f"(SELECT id FROM private_matches WHERE purpose IN ({listed}))"
        if listed
        else "(SELECT id FROM private_matches)"
    )


def tables_of(
    sql: sqlite3.Connection, holders: Collection[int], purpose: Purpose, about: str | None
) -> list[int]:
    """With `about` None, list them whatever they are about."""
    query = f"""SELECT id FROM tables WHERE holder IN ({", ".join("?" * len(holders))})
                AND purpose = ? AND about = coalesce(?, about) ORDER BY id"""
    return [table for (table,) in sql.execute(query, (*holders, purpose.value, about))]


def tables_unused_since(sql: sqlite3.Connection, when: float) -> list[int]:
    query = "SELECT id FROM tables WHERE holder IS NOT NULL AND touched < ?"
    return [table for (table,) in sql.execute(query, (when,))]


def first_tries(sql: sqlite3.Connection, code: str | None = None) -> list[FirstTry]:
    """List those at one deal, or at any. The finished ones come first, in the order that they ended."""
    if version_of(sql) < 4:
        return []
    query = f"""SELECT id, holder, about, started, finished
                FROM private_matches JOIN matches USING (id) JOIN rounds ON match = id
                WHERE purpose = '{Purpose.DEAL}' {"AND about = :code" if code else ""}
                ORDER BY finished IS NULL, finished"""
    return list(map(FirstTry._make, sql.execute(query, {"code": code})))
