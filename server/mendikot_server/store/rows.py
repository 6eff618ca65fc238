"""Turning values into columns and back. Whatever cannot be read raises one kind of error."""

import sqlite3
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, TypeVar, cast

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
        value: T = _decoder(cast(Hashable, kind)).decode(text)
    except (msgspec.DecodeError, TypeError) as error:
        raise DamagedRowError("a saved value cannot be read") from error
    return value


@cache
def _decoder(kind: Any) -> msgspec.json.Decoder[Any]:
    """Making a decoder takes longer than using one, and the standings read every round of the night."""
    return msgspec.json.Decoder(kind)


def one_row(sql: sqlite3.Connection, query: str, *values: int) -> Any:
    row = sql.execute(query, values).fetchone()
    if row is None:
        raise DamagedRowError("part of a match is missing")
    return row


def is_time(value: object) -> bool:
    return isinstance(value, int | float) and 0 <= value < LATEST_TIME
