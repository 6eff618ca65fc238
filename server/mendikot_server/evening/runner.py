"""One evening in play.

The evening and each of its tables are saved separately, and the server may die between any two saves. So
nothing here reacts to events. After any change, `catch_up` looks at how things stand and does whatever is
due: it takes in whoever has come, reads new results, steers the tables, and moves the room on. A restart is
then nothing special.
"""

import asyncio
import logging
import time
from collections.abc import Callable
from functools import partial
from math import ceil
from random import Random

from msgspec.structs import replace

from mendikot_protocol import limits
from mendikot_protocol.errors import Code
from mendikot_protocol.evening import EveningPhase, EveningSummary, Placing
from mendikot_protocol.replies import Board, DealPlays, TablePlay
from mendikot_protocol.setup import PACES

from ..live.runner import Listener, Runner
from ..live.tables import LiveTables
from ..rate_limit import RateLimit
from ..store.database import StoreError
from ..table.guards import a_match
from ..table.model import Table, require
from . import board, by_name, machine, scoring
from .model import Entrant, Evening, GameTable
from .running_tables import RunningTables
from .store import Evenings, SavedEvening, ranking_of
from .tables import deal_game, upcoming_tables

log = logging.getLogger(__name__)

TICK_SECONDS = 1  # for the tables' progress, the break and absences; and to try a failed save again


class EveningRunner:
    def __init__(
        self, saved: SavedEvening, lobby: Runner, store: Evenings, tables: LiveTables, rng: Random
    ) -> None:
        self.evening, self.touched = saved
        self.results = store.results(self.evening)
        self.tables = RunningTables(tables, lobby, self.evening)
        self._store, self._live, self.rng = store, tables, rng
        self._loop = asyncio.get_running_loop()
        self._timer: asyncio.TimerHandle | None = None
        self._deputy: int | None = None  # the organiser until now, who stays so while the founder is away
        self.phase_began = self._loop.time()
        self.announcements = RateLimit(limits.CHATS_PER_SECOND, limits.CHAT_BURST)
        self._ranked: tuple[object, tuple[Placing, ...]] = None, ()
        self._sent: dict[tuple[Listener, Runner], Board] = {}  # whoever is moved gets the board again
        tables.sealed = self.evening.sealed
        tables.observers.append(self._catch_up_soon)

    @property
    def organiser(self) -> int | None:
        return board.organiser(self.evening, self.tables.lobby.table, self.tables.present(), self._deputy)

    def part_of(self, table_id: int) -> EveningSummary | None:
        return board.summary_of(self.evening, table_id, self.results)

    def change(self, change: Callable[[Evening], Evening]) -> None:
        self._commit(change(self.evening))
        self.catch_up()

    def change_soon(self, change: Callable[[Evening], Evening]) -> None:
        """Save a change now, and show it once its request has been answered."""
        self._commit(change(self.evening))
        self._catch_up_soon()

    def let_go(self, person: int) -> None:
        """Note that someone has gone on purpose. If that cannot be saved, they just show as away."""
        try:
            if self.evening.entrant(person):
                self.change(lambda evening: machine.leave(evening, person))
        except StoreError as error:
            log.error("%s", error)

    def catch_up(self) -> None:
        try:
            self._take_in()
            self._read_results()
            self._move_on()
            self.tables.steer(self.evening, self._store.links().faces)
        except StoreError as error:
            log.error("%s", error)
        self._send_boards()
        self._stop_timer()  # also the one that these changes have just set
        if any(self.tables.listeners()):
            self.touched, self._timer = time.time(), self._loop.call_later(TICK_SECONDS, self.catch_up)

    def deal_plays(self, game: int, deal: int) -> DealPlays:
        """Return what every table made of a deal, but only once they have all played it."""
        require(1 <= game <= len(self.evening.games) and deal >= 1, Code.BAD_VALUE)
        played = self.evening.games[game - 1]
        require(deal <= scoring.counted(played, self.results), Code.NOT_NOW)
        rounds = self._store.rounds(played, deal)
        results = [round_.result for round_ in rounds]
        won = scoring.compare(results) if self.evening.plan.duplicate else [(0, 0)] * len(rounds)
        return DealPlays(game, deal, self.evening.rules, tuple(map(TablePlay, rounds, won)))

    def close(self) -> None:
        """End the evening for good, with whatever result it has."""
        organiser = self.organiser
        self._read_results()
        self._commit(machine.close_tables(machine.end(self.evening)))
        self.tables.reseat([])
        self._store.close(self.evening)
        for _, listener, _ in self.tables.listeners():
            listener.send(Board(EveningPhase.CLOSED, self.evening.plan, self.evening.room))
        self.stop()
        self.tables.close(organiser)

    def stop(self) -> None:
        self._stop_timer()
        self._live.observers.remove(self._catch_up_soon)

    def _commit(self, evening: Evening) -> None:
        if evening != self.evening:
            self._store.save(self.evening, evening)
            self._adopt(evening)

    def _adopt(self, evening: Evening) -> None:
        if (evening.phase, evening.paused) != (self.evening.phase, self.evening.paused):
            self.phase_began = self._loop.time()
        self.evening, self._live.sealed = evening, evening.sealed
        self._live.changed()  # the standings or the list of tables may have changed, though no table has

    def _take_in(self) -> None:
        evening, present = self.evening, self.tables.present()
        people = self._store.links(knowing=present)
        placed = (one for one in evening.entrants if not one.gone or evening.table_of(one.id))
        # At a game on screens, a name on the organiser's list keeps no place that a guest could wait for.
        expected = {people.person_of(one.id) for one in placed if evening.plan.real_cards or not one.by_name}
        absent = [entrant.id for entrant in evening.entrants if entrant.id not in present]
        for member in present.values():
            # A guest who may be someone with a place here is not given another.
            if people.waiting.get(member.id) not in expected or evening.entrant(member.id):
                person = people.person_of(member.id)
                arriving = Entrant(
                    member.id, people.names.get(person) or member.name, member.client, token=member.device
                )
                former = [id_ for id_ in absent if people.person_of(id_) == person]
                evening = machine.enter(evening, arriving, former)
        evening = by_name.as_in_roster(evening, people.names, people.merged)
        evening = machine.one_place_each(evening, people.merged, present)
        self._commit(machine.seat_latecomers(evening, present, self.results))

    def _read_results(self) -> None:
        for runner in self.tables.playing.values():
            match = a_match(runner.table)
            known = self.results.setdefault(match.id, [])
            if len(known) < match.number - (match.result is None):
                known += self._store.played(match.id, len(known))

    def _move_on(self) -> None:
        if self.evening.plan.real_cards:
            return  # people take themselves to their seats, and the organiser starts each game
        present = self.tables.present()
        if self.evening.phase is EveningPhase.PLAYING and self.tables.has_played_out():
            self._commit(machine.finish_game(self.evening, present, self.results, self.rng))
        if self._seconds_to_move() != 0:
            return
        if self.evening.over:
            self._commit(machine.close_tables(self.evening))
            self.tables.reseat([])
        elif any(entrant.id in present for entrant in self.evening.active):
            dealt = deal_game(self.evening, self._upcoming(), self.rng)
            evening, tables = self._store.open_game(self.evening, dealt, partial(_opened, self.evening))
            self._adopt(evening)
            self.tables.reseat(tables)

    def _upcoming(self) -> list[Table]:
        if self.evening.plan.real_cards:
            return []
        faces, now = self._store.links().faces, self._loop.time()
        tables = upcoming_tables(self.evening, self.tables.present(), self.tables.replaced(), faces, now)
        return self._live.bot_names.propose(tables)

    def _seconds_to_move(self) -> int | None:
        """Say how soon people are taken to the next game or to the podium, if that is what comes next."""
        evening = self.evening
        if evening.plan.real_cards:
            return None
        if evening.paused or not (evening.upcoming or (evening.over and self.tables.playing)):
            return None
        if self.tables.is_ready() or not self.tables.has_played_out():
            return 0  # nobody is still reading a result, or the evening was cut short
        return max(0, ceil(self.phase_began + PACES[evening.pace].between_games - self._loop.time()))

    def _send_boards(self) -> None:
        evening, running = self.evening, self.tables
        people = self._store.links()
        counted = [scoring.counted(game, self.results) for game in evening.games]
        basis = people, evening.entrants, evening.games, counted
        if basis != self._ranked[0]:
            self._ranked = basis, ranking_of(evening, self.results, people)
        tables = {table_id: runner.table for table_id, runner in running.runners.items()}
        whole = board.board_of(
            evening, tables, self._upcoming(), running.present(), people.faces, self.results, self._ranked[1]
        )
        self._deputy = self.organiser
        whole = replace(whole, organiser=self._deputy, seconds=self._seconds_to_move())
        brief, before, self._sent = board.without_tricks(whole), self._sent, {}
        for person, listener, runner in running.listeners():
            is_playing = runner.table.unfinished and person in runner.table.seated
            self._sent[listener, runner] = theirs = brief if is_playing else whole
            if before.get((listener, runner)) != theirs:
                listener.send(theirs)

    def _catch_up_soon(self) -> None:
        self._stop_timer()
        self._timer = self._loop.call_later(0, self.catch_up)

    def _stop_timer(self) -> None:
        if self._timer:
            self._timer.cancel()


def _opened(evening: Evening, tables: list[Table]) -> Evening:
    seated = (GameTable(t.id, a_match(t).id, tuple(seat.person for seat in t.seats)) for t in tables)
    return machine.open_game(evening, tuple(seated))
