"""Saving tables as they change, and bringing them back. A round is saved as its deal and its moves."""

import secrets
import sqlite3
import time
from collections.abc import Collection
from contextlib import suppress
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from mendikot_protocol.replies import PauseInfo
from mendikot_shared.rules import Rules

from ..table.model import FIRST_BOTS, Bot, Member, Policy, Private, Seat, Table
from . import private
from .database import Database, explained
from .matches import load_match, save_match
from .people import face_of
from .rows import DamagedRowError, decoded, encoded, expecting_damage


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
    policy: Policy | None = None
    founder: int | None = None
    devices: tuple[tuple[int, int], ...] = ()  # each person, and the device that has their cards
    bots: Annotated[tuple[Bot, ...], Meta(min_length=len(FIRST_BOTS))] = FIRST_BOTS
    private: Private | None = None


class SavedTable(NamedTuple):
    table: Table
    touched: float  # when it was last in use, by the wall clock


class Journal:
    def __init__(self, database: Database) -> None:
        self._database, self.sql, self.path = database, database.sql, database.path
        self.server_id = self.recall("server") or self.remember("server", secrets.token_hex(8))

    @property
    def standings_version(self) -> int:
        return self._database.standings_version

    def recall(self, key: str) -> str | None:
        with explained(self.path):
            row = self.sql.execute("SELECT value FROM meta WHERE key = ?", (key,)).fetchone()
        return str(row[0]) if row else None

    def remember(self, key: str, value: str) -> str:
        with explained(self.path), self.sql:
            self._set(key, value)
        return value

    def last_rules(self) -> Rules | None:
        """Return the rules of the last match, if there was one and they can be read."""
        with suppress(DamagedRowError):
            return decoded(self.recall("rules"), Rules)
        return None

    def add(self, table: Table) -> Table:
        """Save a new table, and give it its ID."""
        with explained(self.path), self.sql:
            return insert_table(self.sql, table)

    def discard(self, table_id: int, private_match: int | None = None) -> None:
        """Forget who sat where. The matches played there stay, except for the one that is named."""
        with explained(self.path), self.sql:
            self.sql.execute("DELETE FROM tables WHERE id = ?", (table_id,))
            if private_match is not None:
                private.forget_match(self.sql, private_match)

    def table_ids(self) -> list[int]:
        """List the public tables, the one last used first. A time far in the future is not recent."""
        query = "SELECT id FROM tables WHERE holder IS NULL ORDER BY abs(? - touched)"
        with explained(self.path):
            return [number for (number,) in self.sql.execute(query, (time.time(),))]

    def save(self, old: Table, new: Table, arrivals: Collection[int] = ()) -> None:
        """Write the difference in one transaction. With no difference the disk is not touched."""
        with explained(self.path), self.sql:
            if (seating := _seating(new)) != _seating(old):
                self.sql.execute("UPDATE tables SET seating = ? WHERE id = ?", (encoded(seating), new.id))
                self._touch(new)
            if new.match:
                self._database.standings_version += save_match(self.sql, old.match, new, time.time())
                is_new = old.match is None or old.match.id != new.match.id
                if is_new and not (new.policy or new.private):
                    self._set("rules", encoded(new.match.round.rules))
            for person in () if new.private else arrivals:
                update = "UPDATE people SET last_table = :table WHERE id = :id AND last_table IS NOT :table"
                self.sql.execute(update, {"table": new.id, "id": person})

    def touch(self, table: Table) -> None:
        """Save the clock, and that the table was still in use, when nothing else has changed."""
        with explained(self.path), self.sql:
            self._touch(table)

    def load(self, table_id: int, now: float) -> SavedTable | None:
        """Return the table as it was last shown, with everyone away."""
        with explained(self.path), expecting_damage("a saved table cannot be read"):
            query = "SELECT seating, touched, clock FROM tables WHERE id = ?"
            row = self.sql.execute(query, (table_id,)).fetchone()
            if row is None:
                return None
            saved, used, clock = decoded(row[0], _Seating), [float(row[1])], float(row[2])
            match = None
            if saved.match is not None:
                match, played = load_match(self.sql, saved.match, saved.round)
                match = replace(match, clock=max(match.clock, clock), seen=saved.seen, ready=saved.ready)
                used += [] if played is None else [played]
            devices = dict(saved.devices)
            members = tuple(
                Member(
                    person, name, away_since=now, device=devices.get(person), face=face_of(self.sql, person)
                )
                for person, name in saved.people
            )
        table = Table(
            id=table_id,
            rules=saved.rules,
            pace=saved.pace,
            hints=saved.hints,
            policy=saved.policy,
            private=saved.private,
            seats=saved.seats,
            bots=saved.bots,
            members=members,
            founder=saved.founder or next((person for person, _ in saved.people), None),
            match=match,
            pause=saved.pause,
            base=saved.base,
            now=now,
            waiting_since=now,
        )
        return SavedTable(table, min(used, key=lambda when: abs(time.time() - when)))

    def _touch(self, table: Table) -> None:
        update = "UPDATE tables SET clock = ?, touched = ? WHERE id = ?"
        self.sql.execute(update, (table.match.clock if table.match else 0, time.time(), table.id))

    def _set(self, key: str, value: str) -> None:
        self.sql.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


def insert_table(sql: sqlite3.Connection, table: Table) -> Table:
    """Write a new table within the caller's transaction, and give it its ID."""
    if table.match:
        save_match(sql, None, table, time.time())
    insert = "INSERT INTO tables (seating, touched, holder, purpose, about) VALUES (?, ?, ?, ?, ?)"
    row = encoded(_seating(table)), time.time(), *private.columns(table.private)
    return table.but(id=sql.execute(insert, row).lastrowid)


def _seating(table: Table) -> _Seating:
    seated = table.seated
    members = [member for member in table.members if member.id in seated]
    people = tuple([(member.id, member.name) for member in members])
    devices = tuple([(member.id, member.device) for member in members if member.device])
    match = table.match
    of_match = (match.id, match.number, match.seen, match.ready) if match else ()
    seating = _Seating(
        table.rules, table.pace, table.hints, table.seats, people, table.pause, table.base, *of_match
    )
    return replace(
        seating,
        policy=table.policy,
        private=table.private,
        founder=table.founder,
        devices=devices,
        bots=table.bots,
    )
