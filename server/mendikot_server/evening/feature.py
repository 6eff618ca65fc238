"""A server's evening, if it has one: bringing it back, planning one, and sending people to their places."""

import logging
import time
from random import Random, SystemRandom

from mendikot_protocol.errors import Code
from mendikot_protocol.evening import EveningPhase, Plan

from ..live.runner import Runner
from ..live.tables import ABANDONED_SECONDS, LiveTables
from ..people.roster import Person
from ..settings import Settings
from ..store.database import StoreError
from ..store.journal import Journal
from ..store.nights import NIGHT_GAP_SECONDS
from ..store.rows import encoded
from ..table.model import require
from . import machine
from .model import Evening
from .runner import EveningRunner
from .store import Evenings, SavedEvening

log = logging.getLogger(__name__)


class LiveEvening:
    def __init__(
        self, store: Evenings, journal: Journal, tables: LiveTables, settings: Settings, rng: Random | None
    ) -> None:
        self._store, self._journal, self._tables, self._settings = store, journal, tables, settings
        self._rng = rng or SystemRandom()
        self._runner: EveningRunner | None = None
        self._loaded = False

    def current(self) -> EveningRunner | None:
        """Return the evening that is on. One that everyone left long ago is closed first."""
        try:
            if not self._loaded:
                self._loaded = True
                self._load()
            if self._runner and _is_abandoned(self._runner):
                self.close()
        except StoreError as error:
            log.error("%s", error)  # ordinary tables can still be played
        return self._runner

    def at(self, runner: Runner | None) -> EveningRunner | None:
        """Return the evening of which this table is a part."""
        evening = self._runner
        return evening if evening and runner and runner.table.id in evening.room.runners else None

    def plan(self, lobby: Runner, plan: Plan) -> EveningRunner:
        """Make this lobby the room of a new evening."""
        require(self.current() is None, Code.EVENING_ON)
        evening = self._store.add(Evening(id=0, plan=plan, room=lobby.table.id))
        return self._run(SavedEvening(evening, time.time()))

    def table_for(self, asked: int | None, person: Person | None) -> Runner | None:
        """Say where someone who connects belongs, if that is at the evening."""
        evening, tables = self.current(), self._tables
        entrant = evening.evening.entrant(person.id) if evening and person else None
        if evening and entrant and not entrant.gone and not evening.evening.over:
            return self.instead_of(entrant.id, evening.room.runners.get(asked or 0, evening.room.lobby))
        own = evening.room.runners if evening else {}
        last = person.last_table if person else None
        if (asked not in own and tables.find(asked)) or (last not in own and tables.is_in_use(last)):
            return None
        if evening is None and self._settings.evening and not tables.runners:
            evening = self.plan(tables.open(), self._settings.evening)
        if evening is None:
            return None
        return self.instead_of(person.id if person else None, own.get(asked or 0, evening.room.lobby))

    def instead_of(self, person: int | None, wanted: Runner) -> Runner:
        """Someone with a seat in the evening goes there, whichever of its tables they asked for."""
        evening = self.at(wanted)
        seat = evening.room.seat_of(evening.evening, person) if evening and person else None
        return seat or wanted

    def arrived(self, person: int, runner: Runner) -> None:
        if evening := self.at(runner):
            evening.catch_up()
        else:
            self.left(person)

    def left(self, person: int) -> None:
        """Note that someone has gone on purpose. If that cannot be saved, they just show as away."""
        try:
            if (runner := self._runner) and runner.evening.entrant(person):
                runner.change(lambda evening: machine.leave(evening, person, self._rng))
        except StoreError as error:
            log.error("%s", error)

    def close(self) -> None:
        if self._runner:
            self._runner.close()
        self._runner = None

    def stop(self) -> None:
        if self._runner:
            self._runner.stop()
        self._runner = None

    def _load(self) -> None:
        saved, flags = self._store.load(), encoded((self._settings.evening, self._settings.setup))
        runner = saved and self._run(saved)
        if self._journal.recall("evening_flags") != flags:
            # New flags ask for a new evening, but never cost anyone the one that they are playing.
            idle = EveningPhase.GATHERING, EveningPhase.OVER
            if runner and self._settings.evening and runner.evening.phase in idle:
                lobby = runner.evening.room
                self.close()
                self._journal.discard(lobby)
            self._journal.remember("evening_flags", flags)

    def _run(self, saved: SavedEvening) -> EveningRunner:
        lobby = self._tables.keep(saved.evening.room)
        if lobby is None:
            lobby = self._tables.open()
            self._tables.keep(lobby.table.id)
            saved = saved._replace(evening=saved.evening.but(room=lobby.table.id))
        self._runner = EveningRunner(saved, lobby, self._store, self._tables, self._rng)
        return self._runner


def _is_abandoned(runner: EveningRunner) -> bool:
    limit = ABANDONED_SECONDS if runner.evening.over else NIGHT_GAP_SECONDS
    return abs(time.time() - runner.touched) > limit and not any(runner.room.listeners())
