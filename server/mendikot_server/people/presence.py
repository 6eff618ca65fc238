"""Who is connected, and on which device."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from mendikot_protocol.errors import Code
from mendikot_protocol.replies import Reply

from ..live.runner import Runner
from ..store.people import Device, Roster
from ..table.model import Table
from .consent import Voter


class Place(NamedTuple):
    id: int  # the one of a person's IDs that has it
    table: Table

    @property
    def seat(self) -> int | None:
        return self.table.seat_of(self.id)


class Client(Protocol):
    @property
    def runner(self) -> Runner | None: ...

    def send(self, reply: Reply) -> None: ...

    def close(self, code: Code) -> None: ...

    def take_place(self, place: Place, with_hand: bool) -> None:
        """Go to a place that is now the device's person's. Without the hand, it waits there for that."""

    def arrive_again(self) -> None:
        """Stay at the same table, as whoever the device now is."""


@dataclass(eq=False)
class Presence:
    """One connection that has signed in."""

    client: Client
    device: int
    address: str
    screen: str | None  # the ID that its program gave itself
    opened: float
    sits: bool  # False if it has signed in only to be known, or for private tables
    follows: bool  # whether it wants to hear how its sign-in stands
    name: str  # the one that it joined under
    id: int = 0  # by which its table knows it
    waits: bool = False  # it watches under a passing ID, since it needs a yes to take its person's place
    wants: Table | None = None  # the private table whose hand it is waiting for
    awake: bool = True
    far: bool = False  # it came by the public port

    @property
    def table(self) -> Table | None:
        return self.client.runner.table if self.client.runner else None


class Presences:
    def __init__(self, roster: Roster) -> None:
        self._roster = roster
        self._by_device: dict[int, list[Presence]] = {}
        self._by_id: dict[int, Presence] = {}  # those that sit

    def __iter__(self) -> Iterator[Presence]:
        return iter([presence for own in self._by_device.values() for presence in own])

    def __contains__(self, presence: Presence) -> bool:
        return presence in self.of_device(presence.device)

    def add(self, presence: Presence) -> None:
        self._by_device.setdefault(presence.device, []).append(presence)

    def remove(self, presence: Presence) -> None:
        self._by_device[presence.device].remove(presence)
        if not self._by_device[presence.device]:
            del self._by_device[presence.device]
        self._by_id.pop(presence.id if presence.sits else 0, None)

    def give_id(self, presence: Presence, id_: int) -> None:
        """Any other connection that was playing under this ID is replaced."""
        if presence.sits:
            self._by_id.pop(presence.id, None)
            if earlier := self.playing(id_):
                earlier.client.close(Code.REPLACED)
            self._by_id[id_] = presence
        presence.id = id_

    def playing(self, id_: int) -> Presence | None:
        return self._by_id.get(id_)

    def of_device(self, device: int) -> list[Presence]:
        return list(self._by_device.get(device, ()))

    def of_person(self, person: int) -> list[Presence]:
        return [presence for id_ in self._roster.last_tables(person) for presence in self.of_device(id_)]

    def device(self, presence: Presence) -> Device:
        device = self._roster.device(presence.device)
        assert device  # a device that is removed is signed out at once
        return device._replace(owner=False) if presence.far else device

    def voter(self, presence: Presence) -> Voter:
        device, table = self.device(presence), presence.table
        return Voter(
            id=presence.id,
            table=table.id if table else None,
            name=device.person.name,
            person=device.person.id,
            device=device.id,
            address=presence.address,
            screen=presence.screen,
            awake=presence.awake,
            confirmed=device.confirmed,
            owner=device.owner,
            has_played=device.person.has_played,
        )
