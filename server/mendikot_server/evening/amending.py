"""Amending seats that have been announced, when someone comes or goes. As few people as can be are moved.

A bot takes the seat of whoever goes, and whoever comes takes a bot's: their own, if they had one. Someone is
moved only to bring a pair or the people at one device together, to spare a newcomer an old partner, or to
close the last table when so many have gone that bots could fill two.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from math import ceil
from typing import NamedTuple, TypeAlias

from . import pairing
from .model import SEATS, Entrant, Evening, Seating
from .schedule import Meetings, shared_devices


class Place(NamedTuple):
    table: int
    seat: int

    @property
    def opposite(self) -> "Place":
        return Place(self.table, (self.seat + 2) % SEATS)


Places: TypeAlias = Mapping[int, Place]  # by person


def amended(evening: Evening) -> Evening:
    """Return the evening with a seat in the next game for everyone who is in it, and for nobody else."""
    fixed_pairs = evening.plan.format == "pairs"
    evening = pairing.reunited(evening) if fixed_pairs else evening
    room = _Room(evening)
    room.seat_everyone()
    if fixed_pairs:
        alone = {room.places[one.id]: one.id for one in pairing.single(evening)}
        for place, person in alone.items():
            if place < place.opposite and place.opposite in alone:
                evening = pairing.paired(evening, person, alone[place.opposite])
    return evening.but(upcoming=_seating(room.places))


def with_new_partners(seating: Seating, told: Seating, meetings: Meetings) -> Seating:
    """Spare an old partner to whoever has been given a seat since people were `told`. Anyone can be moved."""
    places, before = _places(seating), _places(told)
    new = [person for person, place in places.items() if place != before.get(person)]
    return _seating(_spared(places, new, list(places), meetings))


def moved(before: Evening, after: Evening) -> set[int]:
    """List those who must be told of a change. Someone who is back in their own seat need not be."""
    told, now = _places(before.announced) | _places(before.upcoming or ()), _places(after.upcoming or ())
    return {one.id for one in after.active if now.get(one.id) != told.get(one.id)}


class _Room:
    """The seats while they are being amended. A party is people who must share a table."""

    def __init__(self, evening: Evening) -> None:
        here, self._fixed_pairs = {one.id for one in evening.active}, evening.plan.format == "pairs"
        pairs = ((one.id, one.partner) for one in evening.active if self._fixed_pairs)
        self._partners = {person: partner for person, partner in pairs if partner in here and partner}
        self._parties = _parties(evening.active, self._partners)
        self._meetings = Meetings(evening.past, {}, self._fixed_pairs)
        self._announced = _places(evening.announced)
        self._told = {one: place for one, place in _places(evening.upcoming or ()).items() if one in here}
        self._most_tables = ceil(len(here) / SEATS) + 1
        self.places: Places = self._told

    def seat_everyone(self) -> None:
        settled: set[int] = set()  # they are not displaced again, so this ends
        while party := next((p for p in self._parties if p[0] not in settled and self._must_move(p)), None):
            self.places = min(self._ways_to_seat(party, settled), key=self._faults)
            settled.update(party)
        if not self._fixed_pairs:
            told, announced = self._told, self._announced
            new = [one for one, at in self.places.items() if at not in (told.get(one), announced.get(one))]
            alone = [party[0] for party in self._parties if len(party) == 1]
            self.places = _spared(self.places, new, alone, self._meetings)

    def _must_move(self, party: Sequence[int]) -> bool:
        return not self._suits(party, self.places) or self.places[party[0]].table >= self._most_tables

    def _suits(self, party: Sequence[int], places: Places) -> bool:
        return (
            all(person in places for person in party)
            and len({places[person].table for person in party}) == 1
            and all(
                places[self._partners[one]] == places[one].opposite for one in party if one in self._partners
            )
        )

    def _ways_to_seat(self, party: Sequence[int], settled: set[int]) -> Iterator[dict[int, Place]]:
        """Yield the room with this party at each table, or a new one. Whoever sat there has no seat."""
        last = max((place.table for place in self.places.values()), default=0)
        for table in range(max(self._most_tables, last + 2)):
            for seats in permutations(range(SEATS), len(party)):
                wanted = {person: Place(table, seat) for person, seat in zip(party, seats, strict=True)}
                if self._suits(party, wanted):
                    taken = set(wanted.values())
                    kept = {one: place for one, place in self.places.items() if place not in taken}
                    if settled <= kept.keys():
                        yield kept | wanted

    def _faults(self, places: Places) -> tuple[int, ...]:
        """Say what is wrong with these places, the worst first."""
        taken = set(places.values())
        newcomers = places.keys() - self._told.keys()
        return (
            sum(place.table >= self._most_tables for place in taken),
            sum(places.get(person) != place for person, place in self._told.items()),
            sum(person not in places for person in self.places),
            sum(places[person] != self._announced.get(person) for person in newcomers),
            len({place.table for place in taken}),
            0 if self._fixed_pairs else _old_partners(places, self._meetings),
            sum(place.opposite not in taken for place in taken),
            max(place.table for place in taken),
            self._meetings.total_cost(_seating(places)),
        )


def _spared(places: Places, new: Sequence[int], movable: Sequence[int], meetings: Meetings) -> Places:
    """Have each of the `new` who has an old partner change places with one other, if that helps."""

    def faults(tried: Places) -> tuple[int, int, int]:
        moved = sum(tried[person] != place for person, place in places.items() if person not in new)
        return _old_partners(tried, meetings), moved, meetings.total_cost(_seating(tried))

    best = places
    for person in new:
        partner = next((other for other, place in best.items() if place == best[person].opposite), None)
        if person in movable and meetings.have_partnered(person, partner):
            swaps = [{**best, person: best[other], other: best[person]} for other in movable]
            best = min(swaps, key=faults)
    return best


def _old_partners(places: Places, meetings: Meetings) -> int:
    at = {place: person for person, place in places.items()}
    return sum(meetings.have_partnered(person, at.get(place.opposite)) for person, place in places.items())


def _parties(people: Sequence[Entrant], partners: Mapping[int, int]) -> list[list[int]]:
    """List the parties, the largest first."""
    devices = {person: group for group in shared_devices(people) for person in group}
    parties = {}
    for one in people:
        pair = {one.id, partners.get(one.id, one.id)}
        near = pair.union(*(devices.get(person, ()) for person in pair))
        party = sorted(near | {partners.get(person, person) for person in near})
        parties[party[0]] = party
    return sorted(parties.values(), key=len, reverse=True)


def _places(seating: Seating) -> dict[int, Place]:
    return {
        person: Place(table, seat)
        for table, seats in enumerate(seating)
        for seat, person in enumerate(seats)
        if person
    }


def _seating(places: Places) -> Seating:
    """A table that everyone has left is kept for bots, unless it is the last, so that no number changes."""
    at = {place: person for person, place in places.items()}
    tables = range(1 + max((place.table for place in at), default=-1))
    return tuple(tuple(at.get(Place(table, seat)) for seat in range(SEATS)) for table in tables)
