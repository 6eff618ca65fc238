"""Where a person has a place, and whether one of their devices may take it without asking.

A person has an ID for each device, and a table or an evening may know them by any one of these. A guest who
is let in, for one, keeps the seat and the ID that they had.
"""

from collections.abc import Callable, Sequence
from itertools import starmap
from math import inf

from mendikot_protocol.errors import Code

from ..live.runner import Runner
from ..live.tables import LiveTables
from ..store.people import Device, Roster
from ..table.model import Table, require
from .presence import Place, Presence, Presences


class Places:
    def __init__(
        self,
        presences: Presences,
        roster: Roster,
        tables: LiveTables,
        reservations: Sequence[Callable[[int], Runner | None]],
    ) -> None:
        """Each of `reservations` says where a feature is keeping a place for an ID."""
        self._presences, self._roster, self._tables = presences, roster, tables
        self._reservations = reservations

    def of(self, person: int, device: Device) -> Place | None:
        """Find where this device would go as that person. A match left long ago is only for its holder."""
        places = [
            place
            for place in filter(None, starmap(self._of_id, self._roster.last_tables(person).items()))
            if self._tables.is_in_use(place.table.id)
            or (device.person.id == person and not self.is_hand_elsewhere(place, device))
        ]
        return self._likeliest(places, device)

    def id_for(self, presence: Presence, table: Table | None, wanted: int | None = None) -> int | None:
        """Say under which ID a connection would play at a table. None if it needs a yes first."""
        device = self._presences.device(presence)
        person = device.person.id
        if not presence.sits:
            return person
        place = table and (Place(wanted, table) if wanted else self.at(table, person, device))
        if place and self.holds(place, device):
            return place.id
        if place is None and presence.id in self._roster.last_tables(person):
            return presence.id
        usual = place or self.of(person, device)
        id_ = usual.id if usual else person
        keeper = self.keeper(id_, device)
        if keeper and keeper.table and table:
            require(keeper.table.id == table.id, Code.HAND_ELSEWHERE)
        return None if keeper or (place and self.is_hand_elsewhere(place, device)) else id_

    def at(self, table: Table, person: int, device: Device) -> Place | None:
        places = [Place(id_, table) for id_ in self._roster.last_tables(person) if table.member(id_)]
        return self._likeliest(places, device)

    def as_it_stands(self, private: Table) -> Table:
        """A private table changes only while someone is at it."""
        runner = self._tables.private_runners.get(private.id)
        return runner.table if runner else private

    def reserved(self, person: int) -> Place | None:
        return next(filter(None, map(self._reserved, self._roster.last_tables(person))), None)

    def is_hand_elsewhere(self, place: Place, device: Device) -> bool:
        """Release 2 did not save which device had a hand, so any that opened that seat then may take it."""
        member = place.table.member(place.id)
        if member and member.device is None:
            return place.table.has_hand(place.id) and place.id not in (device.id, device.shared_seat)
        return place.table.is_hand_elsewhere(place.id, device.id)

    def holds(self, place: Place, device: Device) -> bool:
        return place.table.has_hand(place.id) and not self.is_hand_elsewhere(place, device)

    def keeper(self, id_: int, device: Device) -> Presence | None:
        """Find the connection that is playing under this ID, if this device may not replace it."""
        other = self._presences.playing(id_)
        if other is None or other.device == device.id or not other.awake:
            return None
        outranks = self._presences.device(other).confirmed and not device.confirmed
        return other if outranks or (other.table and other.table.has_hand(id_)) else None

    def _of_id(self, id_: int, last_table: int | None) -> Place | None:
        if (presence := self._presences.playing(id_)) and presence.table:
            return Place(id_, presence.table)
        table = self._tables.peek(last_table)
        seat = Place(id_, table) if table and id_ in table.seated else None
        # A feature may still be keeping a place for someone who has gone to another table.
        return seat if seat and self._tables.is_in_use(last_table) else self._reserved(id_) or seat

    def _reserved(self, id_: int) -> Place | None:
        runner = next(filter(None, (find(id_) for find in self._reservations)), None)
        return Place(id_, runner.table) if runner else None

    def _likeliest(self, places: Sequence[Place], device: Device) -> Place | None:
        """Prefer the hand that the device holds, then where the person is now, then their latest place."""

        def merit(place: Place) -> tuple[float, ...]:
            member = place.table.member(place.id)
            return (
                self._tables.is_in_use(place.table.id),
                self.holds(place, device),
                place.seat is not None,
                self._presences.playing(place.id) is not None,
                member is not None and member.device == device.id,
                member.away_since if member and member.away_since is not None else inf,
            )

        return max(places, key=merit) if len(places) > 1 else next(iter(places), None)
