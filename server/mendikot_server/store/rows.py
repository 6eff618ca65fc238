"""Turning values into columns and back. Whatever cannot be read raises one kind of error."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec

T = TypeVar("T")

LATEST_TIME = 2**33  # in the year 2242: a saved time beyond it is damage


class DamagedRowError(sqlite3.DatabaseError):
    """SQLite can read the file, but a row is missing or makes no sense."""


@contextmanager
def expecting_damage(cause: str) -> Iterator[None]:
    """Within the block, treat a value of the wrong type or range as damage."""
    try:
        yield
    except (msgspec.DecodeError, TypeError, ValueError, LookupError, ArithmeticError) as error:
        raise DamagedRowError(cause) from error


def encoded(value: object) -> str:
    return msgspec.json.encode(value).decode()


def decoded(text: Any, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=kind)
    except (msgspec.DecodeError, TypeError) as error:
        raise DamagedRowError("a saved value cannot be read") from error


def one_row(sql: sqlite3.Connection, query: str, *values: int) -> Any:
    row = sql.execute(query, values).fetchone()
    if row is None:
        raise DamagedRowError("part of a match is missing")
    return row


def is_time(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value < LATEST_TIME
