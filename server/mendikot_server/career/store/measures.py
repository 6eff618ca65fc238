"""What is worked out for a round after it is played: its points against par, and its puzzles."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from mendikot_player.career.values import Puzzle
from mendikot_shared.bots import GENERATION
from mendikot_shared.career.sums import Mistake
from mendikot_shared.rules import RoundRecord, Rules

from ...store.database import StoreError
from ...store.rows import DamagedRowError, decoded, encoded, one_row
from . import people
from .file import marks
from .people import Scope
from .reading import kept_match

LATEST = 200  # of a person's rounds are worked out, so that years of old ones do not drain a battery


class Due(NamedTuple):
    play: int
    seat: int
    aided: bool
    rules: Rules = Rules()
    record: RoundRecord | None = None  # None if its moves are lost


def next_due(sql: sqlite3.Connection, scopes: Iterable[Scope]) -> Due | None:
    """Return the newest round of any of these people that has not been worked out."""
    if not (waiting := [row for scope in scopes for row in _waiting(sql, people.ids_of(sql, scope))]):
        return None
    _, play = max(waiting)
    match, number, seat, aided = one_row(
        sql, "SELECT match, number, seat, aided FROM plays WHERE id = ?", play
    )
    with suppress(StoreError, DamagedRowError):
        record = kept_match(sql, match, number).record
        return Due(play, seat, bool(aided), record.rules, record.rounds[0])
    return Due(play, seat, bool(aided))


def save(sql: sqlite3.Connection, play: int, against_par: float | None, mistakes: Iterable[Mistake]) -> None:
    """Another program on this folder may have got there first, and then this does nothing."""
    update = "UPDATE plays SET against_par = ?, generation = ? WHERE id = ? AND generation IS NULL"
    if sql.execute(update, (against_par, GENERATION, play)).rowcount:
        rows = [(play, encoded(mistake)) for mistake in mistakes]
        sql.executemany("INSERT INTO puzzles (play, mistake) VALUES (?, ?)", rows)


def counts(sql: sqlite3.Connection, scope: Scope) -> tuple[int, int, int]:
    """Count a person's rounds that wait to be worked out, their open puzzles and their solved ones."""
    ids = people.ids_of(sql, scope)
    query = f"""SELECT count(*), count(solved) FROM puzzles CROSS JOIN plays ON plays.id = play
                WHERE who IN ({marks(ids)})"""
    every, solved = sql.execute(query, ids).fetchone()
    return len(_waiting(sql, ids)), every - solved, solved


def puzzles(sql: sqlite3.Connection, scope: Scope, most: int) -> list[Puzzle]:
    """A puzzle whose moves are lost is passed over."""
    ids, found = people.ids_of(sql, scope), list[Puzzle]()
    query = f"""SELECT puzzles.id, finished, match, number, mistake FROM puzzles JOIN plays ON plays.id = play
                WHERE who IN ({marks(ids)}) AND solved IS NULL ORDER BY missed, finished DESC"""
    for puzzle, when, match, number, mistake in sql.execute(query, ids).fetchall():
        with suppress(StoreError, DamagedRowError):
            record = kept_match(sql, match, number).record
            found.append(Puzzle(puzzle, when, record.rules, record.rounds[0], decoded(mistake, Mistake)))
        if len(found) == most:
            break
    return found


def mark(sql: sqlite3.Connection, puzzle: int, solved: bool, now: float) -> None:
    sql.execute(f"UPDATE puzzles SET {'solved' if solved else 'missed'} = ? WHERE id = ?", (now, puzzle))


def _waiting(sql: sqlite3.Connection, ids: list[str]) -> list[tuple[float, int]]:
    query = f"""SELECT finished, id, generation FROM plays WHERE who IN ({marks(ids)})
                ORDER BY finished DESC LIMIT {LATEST}"""
    return [(when, play) for when, play, generation in sql.execute(query, ids) if generation is None]
