"""Saving and loading the match at a table: its deals, its moves and who made them, its hints and undos."""

import sqlite3
from collections import defaultdict

from mendikot_protocol.events import EventKind, MoverKind
from mendikot_protocol.replies import Mover
from mendikot_shared.rules.scoring import LEVEL

from ..table.model import MadeBy, Match, Table
from ..table.movers import unrecorded
from . import private
from .history import Holder, replayed, result_of, tally_before
from .rows import DamagedRowError, encoded, expecting_damage, one_row

# For each event that is recorded, the field of a Mover that lists it.
_ASSISTS: dict[str, str] = {EventKind.HINTED: "hints", EventKind.COACHED: "hints", EventKind.UNDONE: "undos"}


def save_match(sql: sqlite3.Connection, old: Match | None, table: Table, now: float) -> bool:
    """Write what has changed since `old`. Return whether a round or the match has just ended."""
    new = table.match
    assert new
    key = new.id, new.number
    if old is None or old.id != new.id:
        insert = "INSERT INTO matches (id, rules, started) VALUES (?, ?, ?)"
        sql.execute(insert, (new.id, encoded(new.round.rules), now))
        if table.private:
            private.note_match(sql, new.id, table.private)
    if old is None or (old.id, old.number) != key:
        sql.execute(
            "INSERT INTO rounds (match, number, deal) VALUES (?, ?, ?)", (*key, encoded(new.round.deal))
        )
        old = None
    _save_moves(sql, new, len(old.round.moves) if old else 0, now)
    _save_assists(sql, table, new)
    round_ended = new.result is not None and not (old and old.result)
    match_ended = new.winner is not None and (old is None or old.winner is None)
    ended_level = round_ended and table.played_out and not table.private and len(set(new.tally.score)) == 1
    if round_ended:
        holders = [Holder(seat.person, table.seat_name(place)) for place, seat in enumerate(table.seats)]
        sql.execute(
            """UPDATE rounds SET holders = ?, movers = ?, result = ?, finished = ?
               WHERE match = ? AND number = ?""",
            (encoded(holders), encoded(_movers(sql, table, new)), encoded(new.result), now, *key),
        )
        people = {one.person for one in holders} | {one.person for one in new.movers}
        sql.executemany("UPDATE people SET played = ? WHERE id = ?", [(now, person) for person in people])
    if match_ended or ended_level:
        winner = LEVEL if ended_level else new.winner
        sql.execute("UPDATE matches SET winner = ? WHERE id = ?", (winner, new.id))
    return round_ended or match_ended


def load_match(sql: sqlite3.Connection, match: int, number: int) -> tuple[Match, float | None]:
    """Return the match as it stands in that round, and the time of the round's last move."""
    (winner,) = one_row(sql, "SELECT nullif(winner, ?) FROM matches WHERE id = ?", LEVEL, match)
    round_ = replayed(sql, match, number)
    if winner is not None and not (winner in (0, 1) and round_.is_over):
        raise DamagedRowError("a match has an impossible winner")
    query = (
        "SELECT mover, person, level, clock, played FROM moves WHERE match = ? AND round = ? ORDER BY number"
    )
    rows = sql.execute(query, (match, number)).fetchall()
    with expecting_damage("a saved move cannot be read"):
        movers = tuple(
            MadeBy(blank.seat, MoverKind(kind), person, level) if kind else blank
            for blank, (kind, person, level, *_) in zip(unrecorded(round_), rows, strict=True)
        )
        clock, played = map(float, rows[-1][-2:]) if rows else (0, None)
    loaded = Match(
        id=match,
        number=number,
        round=round_,
        movers=movers,
        before=tally_before(sql, match, number),
        result=result_of(sql, match, number) if round_.is_over else None,
        winner=winner,
        clock=clock,
    )
    return loaded, played


def _save_moves(sql: sqlite3.Connection, match: Match, saved: int, now: float) -> None:
    key, moves = (match.id, match.number), match.round.moves
    if len(moves) < saved:
        sql.execute("DELETE FROM moves WHERE match = ? AND round = ? AND number >= ?", (*key, len(moves)))
    for number in range(saved, len(moves)):
        _, kind, person, level = match.movers[number]
        row = *key, number, moves[number], match.clock, now, kind.value, person, level
        sql.execute("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", row)


def _save_assists(sql: sqlite3.Connection, table: Table, match: Match) -> None:
    """Record the hint or undo that this change brought. Asking for the same hint again is one hint."""
    for event in table.events:
        if event.kind in _ASSISTS and event.seat is not None:
            what = match.id, match.number, table.position, str(event.kind)
            who = table.seats[event.seat].person, event.seat, len(match.round.moves)
            sql.execute("INSERT OR IGNORE INTO assists VALUES (?, ?, ?, ?, ?, ?, ?)", (*what, *who))


def _movers(sql: sqlite3.Connection, table: Table, match: Match) -> list[Mover]:
    """Sum up a finished round by who played, so that reading it back needs no replay."""
    numbers: dict[MadeBy, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for number, made_by in enumerate(match.movers):
        if made_by.kind == MoverKind.UNRECORDED:
            made_by = made_by._replace(person=table.seats[made_by.seat].person)
        numbers[made_by]["moves"].add(number)
    query = "SELECT seat, person, kind, move FROM assists WHERE match = ? AND round = ?"
    for seat, person, kind, number in sql.execute(query, (match.id, match.number)):
        if kind in _ASSISTS and number in range(len(match.movers)):
            numbers[MadeBy(seat, MoverKind.PERSON, person)][_ASSISTS[kind]].add(number)
    return [
        Mover(by.seat, by.kind, _name(sql, table, by), by.person, by.level, **_sorted(fields))
        for by, fields in numbers.items()
    ]


def _sorted(fields: dict[str, set[int]]) -> dict[str, tuple[int, ...]]:
    return {field: tuple(sorted(numbers)) for field, numbers in fields.items()}


def _name(sql: sqlite3.Connection, table: Table, made_by: MadeBy) -> str:
    if made_by.kind == MoverKind.SKIPPED:
        return table.seat_name(made_by.seat)
    if made_by.person is None:
        return table.bots[made_by.seat].name
    if member := table.member(made_by.person):
        return member.name
    row = sql.execute("SELECT name FROM people WHERE id = ?", (made_by.person,)).fetchone()
    return str(row[0]) if row else ""
