"""Reading every match that can be read, from a database that may be damaged.

A query fails at the first damaged page that it meets, so each row is fetched by itself and one failure costs
only that row. A round is trusted if its moves replay to the end, whatever has become of its saved result.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from mendikot_shared.rules import Deal, Record, RoundRecord, Rules, replay

from . import private
from .history import moves_of, players_in, seat_names
from .rows import DamagedRowError, decoded, expecting_damage, is_time, one_row

_MOST_FAILURES = 5000  # rows running; past the last row of a damaged table, every lookup fails


class _RoundRow(NamedTuple):
    deal: Any
    holders: Any
    finished: Any


class SavedMatch(NamedTuple):
    id: int
    started: float | None
    names: tuple[str, ...]  # of the players, as far as they can be read
    record: Record | None  # its finished rounds up to the first that is lost; None if there are none
    whole: bool  # whether nothing of it is lost


def saved_matches(sql: sqlite3.Connection) -> Iterator[SavedMatch]:
    sql.execute("BEGIN")  # a server that is running must not change the rows between two queries
    rounds = _round_rows(sql)
    matches = _match_ids(sql) | rounds.keys()
    if not matches:
        # This fails if damage is why none was found, so that such a file does not pass for an empty one.
        sql.execute("SELECT id FROM matches")
    for match in sorted(matches - _with_set_cards(sql)):
        yield _match(sql, match, rounds[match])


def _round_rows(sql: sqlite3.Connection) -> dict[int, dict[int, _RoundRow]]:
    query = "SELECT rowid, match, number, deal, holders, finished FROM rounds WHERE rowid >= ? ORDER BY rowid"
    found: dict[int, dict[int, _RoundRow]] = defaultdict(dict)
    rowid, failures = 1, 0
    while failures < _MOST_FAILURES:
        try:
            row = sql.execute(f"{query} LIMIT 1", (rowid,)).fetchone()
        except sqlite3.DatabaseError:
            rowid, failures = rowid + 1, failures + 1
            continue
        if row is None:
            break
        rowid, failures = max(rowid, row[0]) + 1, 0
        if isinstance(row[1], int) and isinstance(row[2], int):
            found[row[1]][row[2]] = _RoundRow(*row[3:])
    return found


def _match_ids(sql: sqlite3.Connection) -> set[int]:
    """Read the matches from both ends, as far as the damage on each side."""
    ids = set()
    for order in ("ASC", "DESC"):
        with suppress(sqlite3.DatabaseError):
            for (match,) in sql.execute(f"SELECT id FROM matches ORDER BY id {order}"):
                ids.add(match)
    return ids


def _with_set_cards(sql: sqlite3.Connection) -> set[int]:
    with suppress(sqlite3.DatabaseError):  # they are then exported like any other match
        return {
            id_ for (id_,) in sql.execute(f"SELECT * FROM {private.matches_for(sql, *private.SET_CARDS)}")
        }
    return set()


def _match(sql: sqlite3.Connection, match: int, rows: dict[int, _RoundRow]) -> SavedMatch:
    times = [row.finished for row in rows.values()]
    rules, rounds, whole = None, [], False
    with suppress(sqlite3.DatabaseError):
        saved_rules, started = one_row(sql, "SELECT rules, started FROM matches WHERE id = ?", match)
        times.insert(0, started)
        rules = decoded(saved_rules, Rules)
        for round_ in _finished_rounds(sql, match, rules, rows):
            rounds.append(round_)  # one by one, to keep those that come before a failure
        whole = True
    holders = (players_in(row.holders, None).holders for row in rows.values())
    names = tuple(holder.name for holder in next(filter(None, holders), []))
    record = Record(rules, tuple(rounds)) if rules and rounds else None
    return SavedMatch(match, next(filter(is_time, times), None), names, record, whole)


def _finished_rounds(
    sql: sqlite3.Connection, match: int, rules: Rules, rows: dict[int, _RoundRow]
) -> Iterator[RoundRecord]:
    number = 1
    while (row := rows.get(number)) and (row.finished is not None or number + 1 in rows):
        deal, moves = decoded(row.deal, Deal), moves_of(sql, match, number)
        with expecting_damage("a saved round does not replay"):
            if not replay(rules, deal, moves).is_over:
                raise DamagedRowError("a finished round has lost moves")
        yield RoundRecord(deal, moves, seat_names(players_in(row.holders, None).holders, rules.players))
        number += 1
    later = "SELECT 1 FROM moves WHERE match = ? AND round >= ? LIMIT 1"
    if row is None and (number == 1 or sql.execute(later, (match, number)).fetchone()):
        raise DamagedRowError("part of a match is missing")
