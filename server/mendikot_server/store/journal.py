"""Saving tables as they change, and bringing them back. A round is saved as its deal and its moves."""

import secrets
import time
from typing import Any, NamedTuple

from msgspec import Struct, json

from mendikot_protocol.replies import PauseInfo
from mendikot_shared.rules import Deal, IllegalMoveError, Result, Rules, Tally, replay

from ..table.model import Match, Member, Seat, Table
from .database import Database, StoreError, damaged, explained
from .history import Holder, moves_of

# Every ID that one person has had points at the same one, however often they change laptops.
_SAME_PERSON = """
    UPDATE people SET succeeds = (SELECT coalesce(succeeds, id) FROM people WHERE id = ?)
    WHERE coalesce(succeeds, id) = (SELECT coalesce(succeeds, id) FROM people WHERE id = ?)"""


class _Seating(Struct, frozen=True):
    """The part of a table that no move changes."""

    rules: Rules
    pace: str
    hints: bool
    seats: tuple[Seat, ...]
    people: tuple[tuple[int, str], ...]
    pause: PauseInfo | None
    base: int
    match: int | None = None
    round: int = 0
    seen: tuple[tuple[int, int], ...] = ()
    ready: tuple[int, ...] = ()


class SavedTable(NamedTuple):
    table: Table
    touched: float  # when it was last in use, by the wall clock


class Journal:
    def __init__(self, database: Database) -> None:
        self.sql, self._path = database.sql, database.path
        self.server_id = self.recall("server") or self.remember("server", secrets.token_hex(8))

    def recall(self, key: str) -> str | None:
        with explained(self._path):
            row = self.sql.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
        return str(row[0]) if row else None

    def remember(self, key: str, value: str) -> str:
        with explained(self._path), self.sql:
            self._set(key, value)
        return value

    def last_rules(self) -> Rules | None:
        saved = self.recall("rules")
        with explained(self._path):
            return json.decode(saved, type=Rules) if saved else None

    def add(self, table: Table) -> Table:
        """Save a new table, and give it its ID."""
        with explained(self._path), self.sql:
            insert = "INSERT INTO tables (seating, touched) VALUES (?, ?)"
            if table.match:
                self._save_match(None, table.match, table)
            return table.but(id=self.sql.execute(insert, (_text(_seating(table)), time.time())).lastrowid)

    def discard(self, table_id: int) -> None:
        """Forget who sat where. The matches played there stay."""
        with explained(self._path), self.sql:
            self.sql.execute("DELETE FROM tables WHERE id = ?", (table_id,))

    def table_ids(self) -> list[int]:
        """List the saved tables, the one last used first."""
        with explained(self._path):
            return [number for (number,) in self.sql.execute("SELECT id FROM tables ORDER BY touched DESC")]

    def save(self, old: Table, new: Table, arriving: int | None = None) -> None:
        """Write the difference in one transaction. With no difference the disk is not touched."""
        with explained(self._path), self.sql:
            if (seating := _seating(new)) != _seating(old):
                self.sql.execute("UPDATE tables SET seating = ? WHERE id = ?", (_text(seating), new.id))
                self._touch(new)
                self.sql.executemany(_SAME_PERSON, _heirs(new) - _heirs(old))
            if new.match:
                self._save_match(old.match, new.match, new)
            if arriving is not None:
                update = (
                    "UPDATE people SET last_table = :table WHERE id = :arriving AND last_table IS NOT :table"
                )
                self.sql.execute(update, {"table": new.id, "arriving": arriving})

    def touch(self, table: Table) -> None:
        """Save the clock, and that the table was still in use, when nothing else has changed."""
        with explained(self._path), self.sql:
            self._touch(table)

    def load(self, table_id: int, now: float) -> SavedTable | None:
        """Return the table as it was last shown, with everyone away."""
        with explained(self._path):
            query = "SELECT seating, touched, clock FROM tables WHERE id = ?"
            row = self.sql.execute(query, (table_id,)).fetchone()
            if row is None:
                return None
            saved = json.decode(row[0], type=_Seating)
            match, played = self._load_match(saved, row[2]) if saved.match is not None else (None, 0)
        table = Table(
            id=table_id,
            rules=saved.rules,
            pace=saved.pace,
            hints=saved.hints,
            seats=saved.seats,
            members=tuple(Member(person, name, away_since=now) for person, name in saved.people),
            match=match,
            pause=saved.pause,
            base=saved.base,
            now=now,
            waiting_since=now,
        )
        return SavedTable(table, max(row[1], played))

    def _touch(self, table: Table) -> None:
        update = "UPDATE tables SET clock = ?, touched = ? WHERE id = ?"
        self.sql.execute(update, (table.match.clock if table.match else 0, time.time(), table.id))

    def _save_match(self, old: Match | None, new: Match, table: Table) -> None:
        run, key, now = self.sql.execute, (new.id, new.number), time.time()
        if old is None or old.id != new.id:
            run(
                "INSERT INTO matches (id, rules, started) VALUES (?, ?, ?)",
                (new.id, _text(new.round.rules), now),
            )
            self._set("rules", _text(new.round.rules))
        if old is None or (old.id, old.number) != key:
            insert = "INSERT INTO rounds (match, number, deal) VALUES (?, ?, ?)"
            run(insert, (*key, _text(new.round.deal)))
            old = None
        saved, moves = len(old.round.moves) if old else 0, new.round.moves
        if len(moves) < saved:
            run("DELETE FROM moves WHERE match = ? AND round = ? AND number >= ?", (*key, len(moves)))
        for number in range(saved, len(moves)):
            run("INSERT INTO moves VALUES (?, ?, ?, ?, ?, ?)", (*key, number, moves[number], new.clock, now))
        if new.result and not (old and old.result):
            holders = [Holder(seat.person, table.seat_name(place)) for place, seat in enumerate(table.seats)]
            update = "UPDATE rounds SET holders = ?, result = ?, finished = ? WHERE match = ? AND number = ?"
            run(update, (_text(holders), _text(new.result), now, *key))
        if new.winner is not None and (old is None or old.winner is None):
            run("UPDATE matches SET winner = ? WHERE id = ?", (new.winner, new.id))

    def _load_match(self, saved: _Seating, seating_clock: float) -> tuple[Match, float]:
        assert saved.match is not None
        key = saved.match, saved.round
        rules, winner = self._row("SELECT rules, winner FROM matches WHERE id = ?", saved.match)
        query = "SELECT deal, result FROM rounds WHERE match = ? AND number = ?"
        deal, result = self._row(query, *key)
        before = Tally()
        if saved.round > 1:
            before = json.decode(self._row(query, saved.match, saved.round - 1)[1], type=Result).tally
        clock, played = self._row(
            "SELECT max(clock), max(played) FROM moves WHERE match = ? AND round = ?", *key
        )
        try:
            round_ = replay(
                json.decode(rules, type=Rules), json.decode(deal, type=Deal), moves_of(self.sql, *key)
            )
        except (IllegalMoveError, LookupError) as error:
            raise StoreError(damaged(self._path, "a saved round does not replay")) from error
        match = Match(
            id=saved.match,
            number=saved.round,
            round=round_,
            before=before,
            result=json.decode(result, type=Result) if result else None,
            winner=winner,
            clock=max(clock or 0, seating_clock),
            seen=saved.seen,
            ready=saved.ready,
        )
        return match, played or 0

    def _row(self, query: str, *values: int) -> Any:
        row = self.sql.execute(query, values).fetchone()
        if row is None:
            raise StoreError(damaged(self._path, "part of a match is missing"))
        return row

    def _set(self, key: str, value: str) -> None:
        self.sql.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


def _seating(table: Table) -> _Seating:
    seated = table.seated
    people = tuple([(member.id, member.name) for member in table.members if member.id in seated])
    match = table.match
    of_match = (match.id, match.number, match.seen, match.ready) if match else ()
    return _Seating(
        table.rules, table.pace, table.hints, table.seats, people, table.pause, table.base, *of_match
    )


def _heirs(table: Table) -> set[tuple[int, int]]:
    return {(member.succeeds, member.id) for member in table.members if member.succeeds}


def _text(value: object) -> str:
    return json.encode(value).decode()
