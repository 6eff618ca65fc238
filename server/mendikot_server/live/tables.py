"""All of a server's tables. A table is in memory only while somebody is connected to it."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from random import Random, SystemRandom

from msgspec import json
from msgspec.structs import replace

from mendikot_protocol import limits
from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.replies import Rounds, Standings, TableSummary
from mendikot_protocol.setup import Setup
from mendikot_shared.rules import Rules

from ..store import history, nights
from ..store.database import StoreError, explained
from ..store.journal import Journal, SavedTable
from ..store.standings import Night
from ..table import lobby, views
from ..table.model import SERVER_PAUSE, Table, new_table, require
from .bot_names import BotNames
from .runner import Runner
from .thoughts import Think

log = logging.getLogger(__name__)

UNFINISHED_LISTED = 5
ABANDONED_SECONDS = 30 * 60  # a match that nobody was at for longer comes back paused
DEFAULT_LEVEL = "club"
DEFAULT_PACE = "normal"


class LiveTables:
    def __init__(
        self,
        journal: Journal,
        think: Think,
        setup: Setup,
        private: bool = False,
        attended: bool = False,
        rng: Random | None = None,
    ) -> None:
        """With `private` or `attended`, a player is there to say whether an old match goes on."""
        self.runners: dict[int, Runner] = {}
        self.private_runners: dict[int, Runner] = {}  # apart, so that no list, limit or `find` meets them
        self.journal, self._think = journal, think
        self._setup, self._private, self._attended = setup, private, attended
        self._rng = rng or SystemRandom()
        self.bot_names = BotNames(journal, self.runners, self.night_began)
        self.kept: set[int] = set()  # tables that stay in memory with nobody at them
        self.sealed: frozenset[int] = frozenset()  # matches that the standings must not tell of yet
        self.standings_of: Callable[[sqlite3.Connection, Night], Standings] = lambda _, night: (
            night.standings()
        )
        self.summary_of: Callable[[Table], TableSummary] = views.summary
        # These are called when the list or the standings may have changed.
        self.observers: list[Callable[[], None]] = []
        self._standings: tuple[object, Standings] | None = None
        # A restart with the same flags keeps each table's settings. New flags override the saved ones.
        self._started, flags = time.time(), json.encode(setup).decode()
        self._flags_since = _number(journal.recall("flags_since"))
        if journal.recall("flags") != flags or not self._flags_since <= self._started:
            self._flags_since = self._started  # also if the saved time came from a clock that was fast
            journal.remember("flags_since", repr(self._started))
            journal.remember("flags", flags)

    def open(self) -> Runner:
        setup = self._setup
        rules = setup.rules or self.journal.last_rules() or Rules()
        self._check_room()
        table = new_table(0, rules, setup.level or DEFAULT_LEVEL, setup.pace or DEFAULT_PACE)
        return self.run(self.journal.add(table))

    def spread_out(self, crowded: Runner) -> None:
        """Seat everyone in a lobby, at as many more tables like it as that takes."""
        table = crowded.table
        for party in lobby.parties(table)[1:]:
            self._check_room()
            empty = new_table(0, table.rules, table.seats[-1].level, table.pace).but(hints=table.hints)
            runner = self.run(self.journal.add(empty))
            for person in party:
                crowded.hand_over(person, runner)
        crowded.forget(member.id for member in crowded.table.members if not member.present)

    def run(self, table: Table) -> Runner:
        runner = Runner(table, self.journal, self.bot_names, self._think, self._rng, self.changed)
        self.runners[table.id] = runner
        return runner

    def run_private(self, table: Table, think: Think) -> Runner:
        runner = Runner(table, self.journal, self.bot_names, think, self._rng, self.changed)
        self.private_runners[table.id] = runner
        return runner

    def all_runners(self) -> dict[int, Runner]:
        return self.runners | self.private_runners

    def find(self, table_id: int | None) -> Runner | None:
        """Return the table's runner, loading it from the journal if need be."""
        if table_id in self.runners:
            return self.runners[table_id]
        saved = None if table_id is None else self._load(table_id)
        return self._resume(saved) if saved else None

    def peek(self, table_id: int | None) -> Table | None:
        """Return a table as it stands, without running it."""
        if table_id in self.runners:
            return self.runners[table_id].table
        saved = None if table_id is None else self._load(table_id)
        return saved.table if saved else None

    def keep(self, table_id: int) -> Runner | None:
        """Hold a table in memory, loading it just as it was saved. Return None if it cannot be read."""
        if table_id not in self.runners:
            with suppress(StoreError):
                if saved := self.journal.load(table_id, asyncio.get_running_loop().time()):
                    self.run(saved.table)
        if table_id in self.runners:
            self.kept.add(table_id)
        return self.runners.get(table_id)

    def drop(self, table_id: int) -> None:
        """Stop a kept table that has been deleted from the journal."""
        self.kept.discard(table_id)
        self.runners.pop(table_id).close()
        self.changed()

    def is_in_use(self, table_id: int | None) -> bool:
        """Whether people are at a table, or were a short while ago."""
        saved = None if table_id is None or table_id in self.runners else self._load(table_id)
        return table_id in self.runners or (saved is not None and _age(saved) <= ABANDONED_SECONDS)

    def go_to(self, table_id: int) -> Runner:
        if runner := self.find(table_id):
            return runner
        raise RefusalError(Code.NO_SUCH_TABLE)

    def for_newcomer(self) -> Runner | None:
        """Return the one obvious table, or None when there are several to choose from."""
        if self.runners:
            return next(iter(self.runners.values())) if len(self.runners) == 1 else None
        saved = next(self._unloaded(), None)
        if saved and not self._private and _age(saved) < nights.NIGHT_GAP_SECONDS:
            return self._resume(saved)
        return self.open()

    def free_if_empty(self, runner: Runner) -> None:
        """Free a table that nobody is connected to."""
        runners = self.private_runners if runner.table.private else self.runners
        if runner.listeners or runner.table.id in self.kept or runners.get(runner.table.id) is not runner:
            return
        del runners[runner.table.id]
        runner.close()
        self.changed()
        if runner.table.members:
            runner.touch()
        else:
            self._discard(runner.table.id, runner.table.throwaway_match)

    def summaries(self) -> tuple[TableSummary, ...]:
        tables = [runner.table for runner in islice(self.runners.values(), limits.MAX_TABLES_LISTED)]
        unfinished = (saved.table for saved in self._unloaded() if saved.table.unfinished)
        tables += islice(unfinished, min(UNFINISHED_LISTED, limits.MAX_TABLES_LISTED - len(tables)))
        return tuple(map(self.summary_of, tables))

    def rounds(self, match: int, start: int) -> Rounds:
        with explained(self.journal.path):
            page = history.finished_rounds(self.journal.sql, match, start, limits.ROUNDS_PER_PAGE)
        return Rounds(match, start, tuple(page))

    def standings(self) -> Standings:
        # Everyone at a table asks at once, so the answer is cached until a round ends, or for a minute.
        age = self.journal.standings_version, time.time() // 60, self.sealed
        if self._standings is None or self._standings[0] != age:
            with explained(self.journal.path):
                sql, now = self.journal.sql, time.time()
                night = nights.tonight(sql, now, self.sealed)
                self._standings = age, self.standings_of(sql, night) if night else Standings(int(now), 0, ())
        return self._standings[1]

    def night_began(self) -> float:
        """Return a time after which all that has happened is part of tonight."""
        return min(self.standings().since, time.time()) - nights.NIGHT_GAP_SECONDS

    def close(self) -> None:
        for runner in self.all_runners().values():
            runner.close()

    def changed(self) -> None:
        for observer in self.observers:
            observer()

    def _check_room(self) -> None:
        require(len(self.runners) < limits.MAX_TABLES, Code.SERVER_FULL)

    def _unloaded(self) -> Iterator[SavedTable]:
        """Yield the saved tables that nobody is connected to, the newest first."""
        ids = (table_id for table_id in self.journal.table_ids() if table_id not in self.runners)
        return filter(None, map(self._load, ids))

    def _load(self, table_id: int) -> SavedTable | None:
        try:
            saved = self.journal.load(table_id, asyncio.get_running_loop().time())
        except StoreError as error:
            log.error("%s", error)  # the other tables can still be played
            return None
        if saved and saved.table.private:
            return None
        if saved and not saved.table.unfinished and (self._is_abandoned(saved) or self._flags_changed(saved)):
            self._discard(table_id)
            return None
        return saved

    def _resume(self, saved: SavedTable) -> Runner:
        self._check_room()
        table, setup = saved.table, self._setup
        if self._is_abandoned(saved):
            table = table.but(pause=SERVER_PAUSE)
        if self._is_abandoned(saved) or self._flags_changed(saved):
            seats = tuple(replace(seat, level=setup.level or seat.level) for seat in table.seats)
            table = table.but(rules=setup.rules or table.rules, pace=setup.pace or table.pace, seats=seats)
        self.journal.save(saved.table, table)
        return self.run(table)

    def _is_abandoned(self, saved: SavedTable) -> bool:
        if (self._private or self._attended) and saved.touched < self._started:
            return True
        return _age(saved) > ABANDONED_SECONDS

    def _flags_changed(self, saved: SavedTable) -> bool:
        return saved.touched < self._flags_since

    def _discard(self, table_id: int, match: int | None = None) -> None:
        try:
            self.journal.discard(table_id, match)
        except StoreError as error:
            log.error("%s", error)


def _age(saved: SavedTable) -> float:
    """Return the seconds since a table was used. If that is in the future, the clock has been changed."""
    return abs(time.time() - saved.touched)


def _number(text: str | None) -> float:
    try:
        return float(text or 0)
    except ValueError:
        return 0
