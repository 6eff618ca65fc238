"""Rounds played with real cards. They have no moves, but they count in a night's standings."""

import sqlite3
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mendikot_shared.rules import Result

from .database import version_of
from .history import Holder, Players, players_in
from .rows import decoded, encoded, one_row


class SavedRound(NamedTuple):
    players: Players
    result: Result
    ends_match: bool


def save_match(
    sql: sqlite3.Connection,
    match: str,
    holders: Sequence[Holder],
    rounds: Sequence[tuple[float, Result]],
    is_over: bool,
) -> None:
    """Save a match's rounds, each with its time, in place of any that it had. `match` is any name for it."""
    sql.execute("DELETE FROM entered_rounds WHERE match = ?", (match,))
    for number, (finished, result) in enumerate(rounds, 1):
        row = match, finished, encoded(holders), encoded(result), is_over and number == len(rounds)
        sql.execute("INSERT INTO entered_rounds VALUES (NULL, ?, ?, ?, ?, ?)", row)
    played = [(rounds[-1][0], holder.person) for holder in holders] if rounds else []
    sql.executemany("UPDATE people SET played = max(played, ?) WHERE id = ?", played)


def times(sql: sqlite3.Connection, before: float) -> Iterator[tuple[float, int]]:
    """Yield each round's time and ID, the newest first. A file that is only read may be too old for any."""
    if version_of(sql) >= 4:
        query = (
            "SELECT finished, id FROM entered_rounds WHERE finished BETWEEN 0 AND ? ORDER BY 1 DESC, 2 DESC"
        )
        yield from sql.execute(query, (before,))


def round_of(sql: sqlite3.Connection, id_: int) -> SavedRound:
    holders, result, last = one_row(sql, "SELECT holders, result, last FROM entered_rounds WHERE id = ?", id_)
    return SavedRound(players_in(holders, None), decoded(result, Result), bool(last))
