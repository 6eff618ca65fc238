"""The server's score sheets: saving them, answering their requests, and sending them to their tables.

A lobby that nobody is at is soon forgotten. So a sheet is saved apart from it, and goes to the next lobby
that one of its people hosts.
"""

import time
from collections.abc import Iterator
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.replies import ScoreSheet

from ..live.runner import Runner
from ..live.tables import LiveTables
from ..store.database import explained
from ..store.nights import NIGHT_GAP_SECONDS
from ..store.people import Roster
from ..store.rows import DamagedRowError, decoded, encoded, expecting_damage
from ..table.guards import as_host, host_in_lobby
from ..table.model import require
from . import machine
from .machine import Sheet

KEPT_SECONDS = 30 * 24 * 60 * 60  # for a match that was left half played


class ScoreSheets:
    def __init__(self, tables: LiveTables, roster: Roster, rng: Random) -> None:
        self._tables, self._roster, self._rng = tables, roster, rng
        self._sql, self._path = tables.journal.sql, tables.journal.path

    def welcome(self, person: int, runner: Runner) -> None:
        """Send someone their table's sheet, or bring a host the one that they left."""
        table, saved = runner.table, dict(self._saved())
        if table.id in self._tables.kept:
            return  # it has become an evening's room
        if (sheet := saved.get(table.id)) and person in runner.listeners:
            runner.listeners[person].send(ScoreSheet(table.id, machine.scores_of(sheet)))
        elif sheet is None and table.host == person and not (table.match or table.private):
            for left_at, sheet in saved.items():
                if self._person_of(person) in sheet.people and left_at not in self._tables.runners:
                    self._commit(runner, sheet, left_at)
                    return

    def answer(self, runner: Runner, person: int, request: requests.Request) -> bool:
        table, now = runner.table, time.time()
        sheet, member = dict(self._saved()).get(table.id), table.member(person)
        if sheet is None and isinstance(request, requests.KeepScore):
            host_in_lobby(table, person)
            require(not table.private, Code.NOT_NOW)
            sheet = Sheet(rules=table.rules, began=now, dealer=self._rng.randrange(table.rules.players))
        if sheet is None or member is None or table.id in self._tables.kept:
            return False
        require(not member.watching, Code.ONLY_WATCHING)
        match request:
            case requests.KeepScore():
                self._commit(runner, machine.named(sheet, request.names))
            case requests.SetDealer():
                self._commit(runner, machine.with_dealer(sheet, request.seat))
            case requests.EnterRound():
                self._commit(runner, machine.enter_round(sheet, request, member.name, now))
            case requests.CorrectRound():
                self._commit(runner, machine.correct_round(sheet, request, member.name))
            case requests.StartGame():
                self._commit(runner, machine.next_match(sheet, request.game, now))
            case requests.StopScoring():
                as_host(table, person)
                self._commit(runner, None)
            case _:
                return False
        return True

    def _person_of(self, id_: int) -> int | None:
        return person.id if (person := self._roster.person(id_)) else None

    def _saved(self) -> Iterator[tuple[int, Sheet]]:
        """Yield each sheet with its table, the latest first. Only a half-played one outlasts its night."""
        with explained(self._path):
            rows = self._sql.execute(
                "SELECT at_table, state, touched FROM score_sheets ORDER BY 3 DESC"
            ).fetchall()
        for table, state, touched in rows:
            with suppress(DamagedRowError), expecting_damage("a score sheet cannot be read"):
                scores = machine.scores_of(sheet := decoded(state, Sheet))
                half_played = scores.entered and scores.winner is None
                if time.time() - touched < (KEPT_SECONDS if half_played else NIGHT_GAP_SECONDS):
                    yield table, sheet

    def _commit(self, runner: Runner, sheet: Sheet | None, left_at: int | None = None) -> None:
        """Save a table's sheet, or with None put it away. Then tell the table."""
        table, now = runner.table, time.time()
        with explained(self._path), self._sql:
            delete = "DELETE FROM score_sheets WHERE at_table IN (?, ?) OR touched < ?"
            self._sql.execute(delete, (table.id, left_at, now - KEPT_SECONDS))
            if sheet:
                here = (self._person_of(member.id) for member in table.members if not member.watching)
                sheet = replace(sheet, people=tuple(dict.fromkeys((*sheet.people, *filter(None, here)))))
                self._sql.execute(
                    "INSERT INTO score_sheets VALUES (?, ?, ?)", (table.id, encoded(sheet), now)
                )
        reply = ScoreSheet(table.id, machine.scores_of(sheet) if sheet else None)
        for listener in list(runner.listeners.values()):
            listener.send(reply)
