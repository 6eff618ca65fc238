"""A server's evening, if it has one: bringing it back, its requests, and sending people to their places.

Most nights have no evening, so the code that runs one is imported when it is first needed.
"""

import logging
import time
from collections.abc import Sequence
from functools import cached_property
from random import Random, SystemRandom
from typing import TYPE_CHECKING

from msgspec.structs import replace

from mendikot_player.core.errors import PlayerError
from mendikot_player.core.session.refusals import refusal
from mendikot_protocol import requests
from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.evening import EveningPhase, Plan
from mendikot_protocol.replies import TableSummary
from mendikot_protocol.setup import Setup

from ..live.runner import Runner
from ..live.tables import ABANDONED_SECONDS, LiveTables
from ..net.context import Asker, Feature
from ..net.peer import Peer
from ..store.database import StoreError
from ..store.nights import NIGHT_GAP_SECONDS
from ..store.people import Roster
from ..store.rows import encoded
from ..table import views
from ..table.guards import host_in_lobby
from ..table.model import Table, require
from .model import Evening
from .store import Evenings, SavedEvening, with_evenings

if TYPE_CHECKING:
    from .entry_desk import EntryDesk
    from .runner import EveningRunner

log = logging.getLogger(__name__)


class EveningFeature(Feature):
    def __init__(
        self,
        store: Evenings,
        roster: Roster,
        tables: LiveTables,
        plan: Plan | None,
        people: Sequence[str],
        setup: Setup,
        rng: Random | None,
    ) -> None:
        """With a `plan`, whoever comes is gathered for it, and `people` are entered in it by name."""
        self._roster, self._people = roster, people
        self._store, self._journal, self._tables = store, tables.journal, tables
        self._plan, self._flags = plan, encoded((plan, setup))
        tables.standings_of, tables.summary_of = with_evenings, self._summary
        self._rng = rng or SystemRandom()
        self._runner: EveningRunner | None = None
        self._loaded, self._is_list_due = False, True

    def current(self) -> "EveningRunner | None":
        """Return the evening that is on. One that everyone left long ago is closed first."""
        try:
            if not self._loaded:
                self._loaded = True
                self._load()
            if self._runner and _is_abandoned(self._runner):
                self._close_with_room(self._runner)
                self._is_list_due = True
            if self._is_list_due:
                self._is_list_due = False
                self._enter_list()
        except StoreError as error:
            log.error("%s", error)  # ordinary tables can still be played
        return self._runner

    def load(self) -> None:
        self.current()

    def stage(self) -> tuple[EveningPhase, int] | None:
        """Give the phase of the evening that is on, and how many of its games have begun."""
        return (self._runner.evening.phase, len(self._runner.evening.games)) if self._runner else None

    def is_organiser(self, person: int | None) -> bool:
        organiser = self._runner.organiser if self._runner else None
        return organiser is not None and self._store.links(knowing=[organiser]).person_of(organiser) == person

    def is_in_play(self) -> bool:
        """With real cards no table runs, and the board must still be there when a round ends."""
        runner = self._runner
        return bool(
            runner and runner.evening.plan.real_cards and not (runner.evening.over or _is_abandoned(runner))
        )

    def at(self, runner: Runner | None) -> "EveningRunner | None":
        """Return the evening of which this table is a part."""
        evening = self._runner
        return evening if evening and runner and runner.table.id in evening.tables.runners else None

    def plan(self, lobby: Runner, plan: Plan) -> "EveningRunner":
        """Make this lobby the room of a new evening."""
        require(self.current() is None, Code.EVENING_ON)
        evening = self._store.add(Evening(id=0, plan=plan, room=lobby.table.id))
        self._tables.changed()
        return self._run(SavedEvening(evening, time.time()))

    def table_for(self, asked: int | None, person: int | None, last: int | None) -> Runner | None:
        evening, tables = self.current(), self._tables
        entrant = evening.evening.entrant(person) if evening and person else None
        # To be put on a list takes nobody from the match that they are playing elsewhere.
        left = tables.peek(last) if entrant and entrant.by_name else None
        is_busy = left and left.unfinished and tables.is_in_use(last)
        if evening and entrant and not (entrant.gone or is_busy or evening.evening.over):
            return self.instead_of(entrant.id, evening.tables.runners.get(asked or 0, evening.tables.lobby))
        own = evening.tables.runners if evening else {}
        if (asked not in own and tables.find(asked)) or (last not in own and tables.is_in_use(last)):
            return None
        if evening is None and self._plan and not tables.runners:
            evening = self.plan(tables.open(), self._plan)
            self._enter_list()
        if evening is None:
            return None
        return self.instead_of(person, own.get(asked or 0, evening.tables.lobby))

    def reserved_for(self, person: int) -> Runner | None:
        evening = self.current()
        entrant = evening.evening.entrant(person) if evening and not evening.evening.over else None
        if not (evening and entrant):
            return None
        return evening.tables.seat_of(evening.evening, person) or (
            None if entrant.gone else evening.tables.lobby
        )

    def instead_of(self, person: int | None, wanted: Runner) -> Runner:
        """Someone with a seat in the evening goes there, whichever of its tables they asked for."""
        evening = self.at(wanted)
        seat = evening.tables.seat_of(evening.evening, person) if evening and person else None
        return seat or wanted

    def handle(self, peer: Peer, runner: Runner, person: int, request: requests.Request) -> bool:
        evening = self.at(runner)
        if isinstance(request, requests.PlanEvening):
            plan = request.plan
            require(not (plan.real_cards and (plan.duplicate or plan.hints)), Code.BAD_VALUE)
        elif evening and evening.evening.plan.real_cards:
            from .sheet_requests import answer  # most families play on screens

            if answer(evening, self._store.links(), peer, person, request):
                return True
        if evening:
            from . import table_requests

            asked = table_requests.Asked(peer, person, runner.table.name_of(person), request)
            return table_requests.answer(evening, asked, self._desk, self.close)
        if not isinstance(request, requests.PlanEvening):
            return False
        host_in_lobby(runner.table, person)
        self.plan(runner, request.plan).catch_up()
        return True

    def answer(self, asker: Asker, request: requests.Request) -> bool:
        if not (
            isinstance(request, requests.GetGame | requests.CorrectRound) and request.evening is not None
        ):
            return False
        from .sheet_requests import answer_about_ended

        answer_about_ended(self._store, self._runner, asker, request, self._rng)
        self._tables.changed()
        return True

    def arrived(self, person: int, runner: Runner) -> None:
        if evening := self.at(runner):
            evening.catch_up()
        else:
            self.left(person)

    def left(self, person: int) -> None:
        entrant = self._runner.evening.entrant(person) if self._runner else None
        if self._runner and entrant and not entrant.by_name:
            self._runner.let_go(person)

    def close(self) -> None:
        if self._runner:
            self._runner.close()
            self._tables.changed()
        self._runner = None

    def stop(self) -> None:
        if self._runner:
            self._runner.stop()
        self._runner = None

    def _summary(self, table: Table) -> TableSummary:
        return replace(views.summary(table), evening=self._runner.part_of(table.id) if self._runner else None)

    @cached_property
    def _desk(self) -> "EntryDesk":
        from .entry_desk import EntryDesk

        return EntryDesk(self._store, self._roster, self._tables)

    def _load(self) -> None:
        saved, flags = self._store.load(), self._flags
        runner = saved and self._run(saved)
        if self._journal.recall("evening_flags") != flags:
            # New flags ask for a new evening, but never cost anyone the one that they are playing.
            idle = EveningPhase.GATHERING, EveningPhase.OVER
            if runner and self._plan and runner.evening.phase in idle:
                self._close_with_room(runner)
            self._journal.remember("evening_flags", flags)

    def _close_with_room(self, runner: "EveningRunner") -> None:
        """Close an evening that nobody is at. Left behind, its room would draw people away from the next."""
        self.close()
        self._journal.discard(runner.evening.room)

    def _enter_list(self) -> None:
        """Enter each name of --people once in an evening, so that a restart brings nobody back from home."""
        if not (self._people and self._plan):
            return
        evening, *done = (self._journal.recall("evening_people") or "").split("\n")
        done = done if self._runner and evening == str(self._runner.evening.id) else []
        is_gathering = self._runner and self._runner.evening.phase is EveningPhase.GATHERING
        # A slip in the file is put right by starting again. Once seats are drawn, only the organiser removes.
        dropped = [name for name in done if name not in self._people and is_gathering]
        if set(self._people) <= set(done) and not dropped:
            return
        if self._runner and self._runner.evening.over:  # a new list asks for a new evening
            self._close_with_room(self._runner)
            done = []
        runner = self._runner or self.plan(self._tables.open(), self._plan)
        self._desk.take_off_list(runner, dropped)
        try:
            self._desk.enter_list(runner, [name for name in self._people if name not in done])
        except RefusalError as error:
            log.error("--people: %s", PlayerError(refusal(error.code)))
        else:
            entered = {*done, *self._people}.difference(dropped)
            self._journal.remember("evening_people", "\n".join([str(runner.evening.id), *entered]))

    def _run(self, saved: SavedEvening) -> "EveningRunner":
        from .runner import EveningRunner

        lobby = self._tables.keep(saved.evening.room)
        if lobby is None:
            lobby = self._tables.open()
            self._tables.keep(lobby.table.id)
            saved = saved._replace(evening=saved.evening.but(room=lobby.table.id))
        self._runner = EveningRunner(saved, lobby, self._store, self._tables, self._rng)
        return self._runner


def _is_abandoned(runner: "EveningRunner") -> bool:
    limit = ABANDONED_SECONDS if runner.evening.over else NIGHT_GAP_SECONDS
    return abs(time.time() - runner.touched) > limit and not any(runner.tables.listeners())
