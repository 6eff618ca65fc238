"""An evening's tables in memory: who is at them, and taking people from one to another."""

from collections.abc import Iterator, Mapping
from functools import partial

from mendikot_protocol.errors import Code, RefusalError

from ..live.runner import Listener, Runner
from ..live.tables import LiveTables
from ..table.model import Member, Table
from . import tables as evening_tables
from .model import Evening


class RunningTables:
    def __init__(self, tables: LiveTables, lobby: Runner, evening: Evening) -> None:
        self._tables, self.lobby = tables, lobby
        # A table that cannot be loaded is missing here, and the evening goes on without it.
        self.playing = {own.id: runner for own in evening.tables if (runner := tables.keep(own.id))}

    @property
    def runners(self) -> dict[int, Runner]:
        return {self.lobby.table.id: self.lobby, **self.playing}

    def listeners(self) -> Iterator[tuple[int, Listener, Runner]]:
        for runner in self.runners.values():
            yield from [(person, listener, runner) for person, listener in runner.listeners.items()]

    def present(self) -> dict[int, Member]:
        """List everyone who is connected, but for watchers."""
        members = (runner.table.member(person) for person, _, runner in self.listeners())
        return {member.id: member for member in members if member and not member.watching}

    def replaced(self) -> set[int]:
        """List those for whom a bot stands in, unless they are here and it is only to hurry their table."""
        return {
            seat.person
            for table in (runner.table for runner in self.playing.values())
            for seat in table.seats
            if seat.person and seat.stand_in and not (table.orders.hurried and table.is_present(seat.person))
        }

    def seat_of(self, evening: Evening, person: int) -> Runner | None:
        own = evening.table_of(person)
        return self.playing.get(own.id) if own else None

    def has_played_out(self) -> bool:
        return all(runner.table.played_out for runner in self.playing.values())

    def is_ready(self) -> bool:
        """Whether everyone who has just played has finished reading their result."""
        tables = (runner.table for runner in self.playing.values())
        return all(t.match and person in t.match.ready for t in tables for person in t.players_present())

    def steer(self, evening: Evening, faces: Mapping[int, str]) -> None:
        """Bring every table into step with the evening, and everyone who has a seat to it."""
        present = self.present()
        steered = partial(evening_tables.steered, evening=evening, present=present, faces=faces)
        for own in evening.tables:
            if runner := self.playing.get(own.id):
                runner.alter(partial(steered, own=own))
        for person, _, runner in self.listeners():
            if (
                (seat := self.seat_of(evening, person))
                and seat is not runner
                and not seat.table.is_hand_elsewhere(person, present[person].device)
            ):
                runner.hand_over(person, seat)
        self.lobby.alter(partial(evening_tables.tidied_room, evening=evening))

    def reseat(self, tables: list[Table]) -> None:
        """Take people to these new tables, and anyone without a seat to the lobby. The old tables stop."""
        seated = {person: table.id for table in tables for person in table.players_present()}
        arriving: dict[int, dict[int, Listener]] = {table.id: {} for table in tables}
        for person, _, runner in list(self.listeners()):
            if person in seated:
                arriving[seated[person]][person] = runner.listeners.pop(person)
        self.lobby.forget(seated)
        for table_id, runner in self.playing.items():
            for member in runner.table.members:
                if listener := runner.listeners.pop(member.id, None):
                    self._to_lobby(member, listener)
            self._tables.drop(table_id)
        self.playing = {table.id: self._tables.run(table) for table in tables}
        self._tables.kept.update(self.playing)
        for table_id, runner in self.playing.items():
            runner.take_over(arriving[table_id])

    def close(self, organiser: int | None) -> None:
        """Leave the lobby as an ordinary table, whose host is whoever ran the evening."""
        if self.lobby.table.member(organiser):
            self.lobby.alter(lambda table: table.but(founder=organiser))
        self._tables.kept.discard(self.lobby.table.id)
        self._tables.sealed = frozenset()
        self._tables.free_if_empty(self.lobby)

    def _to_lobby(self, member: Member, listener: Listener) -> None:
        listener.follow(self.lobby)
        try:
            self.lobby.admit(member, listener)
        except RefusalError:
            listener.close(Code.SERVER_FULL)  # the others must still be seated
