"""Private tables: a match with bots, the first game, a step of the lesson, or a deal with a code.

They are saved and run like any other table. A device has at most one for each purpose, so none can pile up.
A first try is the exception: it is the person's, on whatever device, and is kept until it has been played.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Collection
from random import Random, SystemRandom
from typing import NamedTuple, TypeAlias

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.setup import Purpose, Setup
from mendikot_shared.rules import Move, Rules

from ..live.runner import Runner
from ..live.tables import DEFAULT_LEVEL, DEFAULT_PACE, LiveTables
from ..live.thoughts import Think
from ..net.context import Feature
from ..net.peer import Peer
from ..store import private as saved
from ..store.database import Problem, StoreError, explained
from ..store.people import Device, Roster
from ..table.model import Member, Private, Table, require
from . import openings

log = logging.getLogger(__name__)

UNUSED_SECONDS = 30 * 24 * 60 * 60

_WITH_SET_CARDS = requests.Move, requests.Finish, requests.GetRounds, requests.GetHint, requests.SetCoach
_IN_A_MATCH = (
    *_WITH_SET_CARDS,
    requests.Ready,
    requests.Undo,
    requests.Pause,
    requests.React,
    requests.GetCoaching,
    requests.SetTable,
    requests.SetBot,
)


class Earlier(NamedTuple):
    """How far a first try has got, as the career has it: perhaps in another file, or in an older release."""

    moves: tuple[Move, ...] = ()
    is_over: bool = False


EarlierTry: TypeAlias = Callable[[int, str], Earlier]  # takes a person's ID and a deal's code


class PrivateTables(Feature):
    def __init__(
        self,
        tables: LiveTables,
        roster: Roster,
        setup: Setup,
        think: Think,
        patient: Think,
        earlier_try: EarlierTry,
        rng: Random | None = None,
    ) -> None:
        self._tables, self._journal, self._roster, self._setup = tables, tables.journal, roster, setup
        self._think, self._patient, self._earlier_try = think, patient, earlier_try
        self._rng, self._pace = rng or SystemRandom(), setup.pace or DEFAULT_PACE

    def private_table(self, device: Device, request: requests.OpenPrivate) -> Runner:
        (purpose, about), ids = openings.checked(request), self._roster.last_tables(device.person.id)
        with explained(self._journal.path):
            self._discard_unused()
            table = self._first_try(device, ids, about, request.fresh) if purpose is Purpose.DEAL else None
            if table is None:
                wanted = Private(device.id, Purpose.SECOND_TRY if purpose is Purpose.DEAL else purpose, about)
                table = self._kept(wanted, ids, request.fresh) or self._add(wanted, device, request.about)
        assert table.private
        think = openings.thinking(table.private, self._think, self._patient)
        return self._tables.private_runners.get(table.id) or self._tables.run_private(table, think)

    def handle(self, peer: Peer, runner: Runner, person: int, request: requests.Request) -> bool:
        if runner.table.private:
            require(isinstance(request, _WITH_SET_CARDS if runner.table.policy else _IN_A_MATCH), Code.FIXED)
        return False

    def _first_try(self, device: Device, ids: Collection[int], code: str, fresh: bool) -> Table | None:
        """Return the person's table for this deal. None if it is over, and they are not returning to it."""
        require(device.asks is None, Code.ONLY_WATCHING)
        earlier, tries = self._earlier_try(device.person.id, code), saved.first_tries(self._journal.sql, code)
        is_over = earlier.is_over or any(one.finished for one in tries if one.person in ids)
        for table in self._held(ids, Purpose.DEAL, code):
            assert table.match
            is_behind = is_over or _carries_on(earlier.moves, table.match.round.moves)
            if not (is_behind if table.unfinished else fresh):
                return table
            self._discard(table)
        if is_over:
            return None
        private = Private(device.person.id, Purpose.DEAL, code)
        table = openings.with_set_cards(private, _player(device), earlier.moves, self._pace, self._rng)
        return self._journal.add(table)

    def _kept(self, wanted: Private, ids: Collection[int], fresh: bool) -> Table | None:
        """Return the device's table for this purpose, or discard it if another is to take its place."""
        for table in self._held([wanted.holder], wanted.purpose):
            if table.private == wanted and table.members[0].id in ids and not fresh:
                return table
            self._discard(table)
        return None

    def _add(self, private: Private, device: Device, level: str) -> Table:
        player, setup = _player(device), self._setup
        if private.purpose is Purpose.BOTS:
            rules = setup.rules or self._journal.last_rules() or Rules()
            level = level or setup.level or DEFAULT_LEVEL
            table = openings.against_bots(private, player, rules, level, self._pace, self._rng)
        elif private.purpose is Purpose.FIRST_GAME:
            table = openings.first_game(private, player, self._pace, self._rng)
        else:
            table = openings.with_set_cards(private, player, (), self._pace, self._rng)
        return self._journal.add(table)

    def _held(self, holders: Collection[int], purpose: Purpose, about: str | None = None) -> list[Table]:
        tables = map(self._load, saved.tables_of(self._journal.sql, holders, purpose, about))
        return [table for table in tables if table and table.members]

    def _load(self, table_id: int) -> Table | None:
        if runner := self._tables.private_runners.get(table_id):
            return runner.table
        try:
            found = self._journal.load(table_id, asyncio.get_running_loop().time())
        except StoreError as error:
            if error.problem is not Problem.DAMAGED:
                raise
            log.error("%s", error)
            self._journal.discard(table_id)
            return None
        return found.table if found else None

    def _discard_unused(self) -> None:
        for table_id in saved.tables_unused_since(self._journal.sql, time.time() - UNUSED_SECONDS):
            table = None if table_id in self._tables.private_runners else self._load(table_id)
            if table and table.private and table.private.purpose is Purpose.DEAL and table.unfinished:
                self._journal.touch(table)  # it is kept, and need not be read again for as long
            elif table:
                self._discard(table)

    def _discard(self, table: Table) -> None:
        self._journal.discard(table.id, table.throwaway_match)
        if runner := self._tables.private_runners.pop(table.id, None):
            runner.close()
            while runner.listeners:
                runner.listeners.popitem()[1].close(Code.REPLACED)


def _player(device: Device) -> Member:
    person = device.person
    return Member(person.id, person.name, away_since=0, device=device.id, face=person.face)


def _carries_on(longer: tuple[Move, ...], moves: tuple[Move, ...]) -> bool:
    return len(longer) > len(moves) and longer[: len(moves)] == moves
