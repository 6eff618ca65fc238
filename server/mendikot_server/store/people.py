"""The roster: people, and the devices that sign in as them.

Each new token is given an ID, which names both its device and a row of `people`, and rounds are saved under
that ID. When two IDs turn out to be one person, one row `succeeds` to the other, which is then the person.
So no round is ever rewritten, and parting two people again loses nothing.
"""

import hmac
import secrets
import sqlite3
import time
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from msgspec.structs import astuple

from mendikot_protocol import tokens
from mendikot_protocol.limits import MAX_NAME_LENGTH
from mendikot_protocol.people import FACES, DeviceInfo, FamilyEntry, Name, PersonInfo, RosterEntry
from mendikot_protocol.text import distinct, name_key, numbered, printable
from mendikot_shared.letters import clipped

from .database import Database, explained, version_of
from .invitations import Invitations
from .rows import DamagedRowError, decoded, encoded, is_time

# IDs are random, so that a file that is restored from a copy never gives one out a second time.
ID_BITS = 48
SEEN_SECONDS = 60  # a device's last use is saved no more often than this

_PEOPLE = "succeeds IS NULL AND asks IS NULL AND name != ''"  # a person who was forgotten has no name
# A guest who was not let in is no face for others to pick, until they have played under their own name.
_LISTED = f"{_PEOPLE} AND (played OR NOT came_as_guest)"
_IDS = "SELECT id FROM people WHERE id = :person OR succeeds = :person"
# A link that leads to no person is damage, and without it the ID is a person of its own again.
_REPAIRS = (
    "UPDATE people SET succeeds = NULL WHERE succeeds NOT IN (SELECT id FROM people WHERE succeeds IS NULL)",
    """UPDATE people SET asks = NULL WHERE asks IS NOT NULL AND (asks = id OR succeeds IS NOT NULL
        OR asks NOT IN (SELECT id FROM people WHERE succeeds IS NULL AND name != ''))""",
)


class Person(NamedTuple):
    id: int
    name: str
    face: str
    has_played: bool
    kept_out: float  # when they were last sent away for the night


class Device(NamedTuple):
    id: int
    person: Person
    confirmed: bool  # False while only other players have vouched for it
    owner: bool
    asks: int | None  # the person that it is waiting to be; until then it is a guest
    added: float  # 0 if it is from release 2 or before
    device_of: int | None  # the ID that it was let in as

    @property
    def shared_seat(self) -> int | None:
        """The ID whose seat it could open at any time, under the rules of release 2."""
        return None if self.added else self.device_of


class Links(NamedTuple):
    """Which IDs are one person, for whatever adds up rounds."""

    merged: dict[int, int]  # each alias, and its person
    waiting: dict[int, int]  # each guest, and the person that they say they are
    names: dict[int, str]
    faces: dict[int, str]  # an alias has its person's

    def person_of(self, id_: int) -> int:
        return self.merged.get(id_, id_)

    def ranked(self, people: Collection[int]) -> set[int]:
        """Leave out each guest who may be one of the others, until that is settled."""
        ranked, spoken_for = set(), set[int]()
        for person in sorted(people, key=self.waiting.__contains__):
            if spoken_for.isdisjoint(may_be := {person, self.waiting.get(person, person)}):
                ranked.add(person)
            spoken_for |= may_be
        return ranked


def links(sql: sqlite3.Connection) -> Links:
    newer = "asks, face" if version_of(sql) >= 4 else "NULL, NULL"  # a file that is only read may be older
    rows = sql.execute(f"SELECT id, name, succeeds, {newer} FROM people ORDER BY id").fetchall()
    names = {id_: _name(name) for id_, name, _, _, _ in rows}
    merged = {id_: person for id_, _, person, _, _ in rows if person in names and person != id_}
    faces = {id_: _face(id_, face) for id_, _, _, _, face in rows}
    return Links(
        merged,
        {id_: person for id_, _, _, person, _ in rows if person in names},
        names,
        faces | {alias: faces[person] for alias, person in merged.items()},
    )


def face_of(sql: sqlite3.Connection, id_: int) -> str:
    """Return the face of the person for whom this ID counts."""
    query = "SELECT id, face FROM people WHERE id = (SELECT coalesce(succeeds, id) FROM people WHERE id = ?)"
    return _face(*sql.execute(query, (id_,)).fetchone() or (id_, None))


class Roster:
    """Each method that changes it is one transaction."""

    def __init__(self, database: Database) -> None:
        self._database, self.invitations = database, Invitations(database)
        self._devices: dict[int, Device] = {}  # an open question asks after everyone who is connected
        self._write(*_REPAIRS)
        self._version = database.standings_version

    def recognise(self, token: str | None) -> Device | None:
        # The ID finds the row, so that the secret itself is only ever compared in constant time.
        id_, secret = tokens.split(token or "")
        if id_ is None or not hmac.compare_digest(self.token_hash(id_) or b"", tokens.hashed(secret)):
            return None
        return self.device(id_)

    def token_hash(self, device: int) -> bytes | None:
        rows = self._read("SELECT CAST(token_hash AS BLOB) FROM devices WHERE id = :id", id=device)
        return rows[0][0] if rows else None

    def device(self, id_: int) -> Device | None:
        if self._version != self._database.standings_version:  # a round's end says who has played
            self._devices, self._version = {}, self._database.standings_version
        if id_ not in self._devices:
            query = """SELECT confirmed, owner = 1, asks, added, device_of
                       FROM devices JOIN people USING (id) WHERE id = :id"""
            rows, person = self._read(query, id=id_), self.person(id_)
            if not (rows and person):
                return None
            ((confirmed, owner, asks, added, device_of),) = rows
            self._devices[id_] = Device(
                id_, person, bool(confirmed), bool(owner), asks, _time(added), device_of
            )
        return self._devices[id_]

    def person(self, id_: int) -> Person | None:
        """Return the person for whom this ID counts."""
        query = """SELECT id, name, face, kept_out,
                       EXISTS (SELECT 1 FROM people WHERE (id = p.id OR succeeds = p.id) AND played)
                   FROM people p
                   WHERE id = (SELECT coalesce(succeeds, id) FROM people WHERE id = :id) AND name != ''"""
        for person, name, face, kept_out, has_played in self._read(query, id=id_):
            return Person(person, _name(name), _face(person, face), bool(has_played), _time(kept_out))
        return None

    def last_tables(self, person: int) -> dict[int, int | None]:
        """Give the last table of each of a person's IDs, their own ID first."""
        query = f"SELECT id, last_table FROM people WHERE id IN ({_IDS}) ORDER BY id != :person, played DESC"
        return dict(self._read(query, person=person))

    def named(self, name: str) -> int | None:
        """Find who has this name. Of namesakes, it is the one who played last."""
        if (key := name_key(name)) not in self._in_use[0]:
            return None
        rows = self._read(f"SELECT id, name FROM people WHERE {_LISTED} ORDER BY played DESC")
        return next((person for person, theirs in rows if name_key(_name(theirs)) == key), None)

    def listed(self, reader: int | None = None) -> list[RosterEntry]:
        """List the people, the most recent first. Whoever reads it is always among them."""
        return self._entries(f"{_LISTED} OR id = :reader", reader=reader)

    def family(self, tonight: float) -> list[FamilyEntry]:
        """List everyone, with all that is known. Those who were sent away since `tonight` are kept out."""
        devices, aliases = defaultdict(list), defaultdict(list)
        for person, device in self._device_infos("1"):
            devices[person].append(device)
        for id_, name, person in self._read(
            "SELECT id, name, succeeds FROM people WHERE succeeds IS NOT NULL"
        ):
            aliases[person].append(PersonInfo(id_, _name(name)))
        out = {id_ for id_, when in self._read("SELECT id, kept_out FROM people") if _time(when) > tonight}
        guests = {id_ for (id_,) in self._read("SELECT id FROM people WHERE came_as_guest")}
        return [
            FamilyEntry(
                id_, name, face, seen, tuple(devices[id_]), tuple(aliases[id_]), id_ in out, id_ in guests
            )
            for id_, name, face, seen in map(astuple, self._entries(_PEOPLE))
        ]

    def untold(self, device: Device) -> list[DeviceInfo]:
        """List the newer devices of the same person, of which this one has yet to be told."""
        if not device.confirmed:
            return []
        newer = f"untold AND id != :id AND id IN ({_IDS}) AND added >= :added"
        found = self._device_infos(newer, id=device.id, person=device.person.id, added=device.added)
        return [info for _, info in found]

    def take_news(self, device: int) -> str | None:
        """Return, once, the name of someone with whom the owner has joined this device's person."""
        query = "SELECT joined_with FROM devices WHERE id = :id AND joined_with IS NOT NULL"
        for (name,) in self._read(query, id=device):
            self._write("UPDATE devices SET joined_with = NULL WHERE id = :id", id=device)
            return _name(name)
        return None

    def enrol(self, name: str, asks: int | None = None) -> tuple[Device, str]:
        """Make a new person, numbered if the name is taken. Return their first device, and its token."""
        id_, secret = 1 + secrets.randbits(ID_BITS), secrets.token_urlsafe(24)
        names, faces = self._in_use
        name, face = _own_name(name, names), min(FACES, key=faces.__getitem__)
        self._write(
            """INSERT INTO people (id, name, face, asks, came_as_guest)
               VALUES (:id, :name, :face, :asks, :asks IS NOT NULL)""",
            "INSERT INTO devices (id, token_hash, added, seen) VALUES (:id, :hash, :now, :now)",
            id=id_,
            name=name,
            face=face,
            asks=asks,
            hash=tokens.hashed(secret),
        )
        names.add(name_key(name))
        faces[face] += 1
        self._database.standings_version += asks is not None
        device = self.device(id_)
        assert device
        return device, f"{id_}.{secret}"

    def add_person(self, name: str) -> Person:
        """Make a person who has no device yet, as for an invitation."""
        person = self.person(*self.add_people([name]))
        assert person
        return person

    def add_people(self, names: Sequence[str]) -> dict[int, str]:
        """Make people who have no device, and return their IDs and names.

        A name is numbered only if it is a listed person's, so that `named` finds them by it next time.
        """
        keys = {name_key(_name(name)) for (name,) in self._read(f"SELECT name FROM people WHERE {_LISTED}")}
        faces = self._in_use[1].copy()
        rows = []
        for wanted in names:
            name, face = _own_name(wanted, keys), min(FACES, key=faces.__getitem__)
            rows.append((1 + secrets.randbits(ID_BITS), name, face))
            keys.add(name_key(name))
            faces[face] += 1
        with explained(self._database.path), self._database.sql as sql:
            sql.executemany("INSERT INTO people (id, name, face) VALUES (?, ?, ?)", rows)
        self._forget_cached()
        return {id_: name for id_, name, _ in rows}

    def note_use(self, device: int, as_owner: bool) -> None:
        """The owner's key also confirms the device that shows it."""
        if as_owner and not self._read("SELECT 1 FROM devices WHERE id = :id AND owner = 1", id=device):
            self._change("UPDATE devices SET owner = 1, confirmed = 1 WHERE id = :id", id=device)
        update = "UPDATE devices SET seen = :now WHERE id = :id AND abs(:now - seen) > :gap"
        self._write(update, id=device, gap=SEEN_SECONDS)

    def note_play(self, person: int) -> None:
        self._change("UPDATE people SET played = :now WHERE id = :id", id=person)

    def set_asks(self, guest: int, person: int | None) -> None:
        self._change("UPDATE people SET asks = :person WHERE id = :id", id=guest, person=person)

    def set_face(self, person: int, face: str) -> None:
        self._change("UPDATE people SET face = :face WHERE id = :id", id=person, face=face)

    def set_kept_out(self, person: int, on: bool) -> None:
        self._change("UPDATE people SET kept_out = :now * :on WHERE id = :id", id=person, on=on)

    def rename(self, person: int, name: str) -> None:
        self._change("UPDATE people SET name = :name, came_as_guest = 0 WHERE id = :id", id=person, name=name)

    def let_in(self, device: int, person: int, by: Sequence[str], confirmed: bool, untold: bool) -> None:
        """Have a guest's device sign in as a known person, whose rounds the guest's then are."""
        self._change(
            *_succession(":device", ":person"),
            "UPDATE people SET device_of = :person WHERE id = :device",
            """UPDATE devices SET added = :now, confirmed = :confirmed, untold = :untold, let_in_by = :by
               WHERE id = :device""",
            device=device,
            person=person,
            by=encoded(by),
            confirmed=confirmed,
            untold=untold,
        )

    def confirm(self, device: int) -> None:
        self._change("UPDATE devices SET confirmed = 1, untold = 0 WHERE id = :id", id=device)

    def join(self, one: Person, into: Person) -> None:
        self._change(
            f"UPDATE devices SET joined_with = :name WHERE id IN ({_IDS.replace(':person', ':into')})",
            f"UPDATE devices SET joined_with = :into_name WHERE id IN ({_IDS})",
            *_succession(":person", ":into"),
            person=one.id,
            name=one.name,
            into=into.id,
            into_name=into.name,
        )

    def part(self, id_: int) -> set[int]:
        """Make an ID a person of its own again, with the devices that were let in as it. Return those IDs."""
        person = self.person(id_)
        query = (
            f"SELECT id, device_of, name FROM people WHERE id IN ({_IDS}) ORDER BY succeeds, device_of, id"
        )
        rows = self._read(query, person=person.id if person else id_)
        leaving = {one: str(name) for one, device_of, name in rows if id_ in (one, device_of)}
        staying = [(one, name) for one, _, name in rows if one not in leaving]
        if not staying:
            return set()
        (kept, kept_name), *_ = staying
        others = self._read("SELECT name FROM people WHERE succeeds IS NULL AND id != :id", id=id_)
        self._change(
            f"""UPDATE people SET succeeds = nullif(iif(:id IN (id, device_of), :id, :kept), id)
                WHERE id IN ({", ".join(str(one) for one, _, _ in rows)})""",
            "UPDATE people SET device_of = NULL WHERE id IN (:id, :kept)",
            "UPDATE people SET name = :name WHERE id = :id",
            "UPDATE devices SET confirmed = 1, untold = 0, let_in_by = '[]' WHERE id = :id",
            id=id_,
            kept=kept,
            name=distinct(leaving[id_], [str(kept_name), *(str(name) for (name,) in others)]),
        )
        return set(leaving)

    def remove_device(self, device: int) -> None:
        self._change("DELETE FROM devices WHERE id = :id", id=device)

    def forget(self, person: int) -> None:
        """Take away a person's name and devices. Their IDs stay, since other people's rounds name them."""
        self._change(
            f"DELETE FROM devices WHERE id IN ({_IDS})",
            f"UPDATE people SET name = '' WHERE id IN ({_IDS})",
            "UPDATE people SET asks = NULL WHERE :person IN (id, asks)",
            person=person,
        )

    @cached_property
    def _in_use(self) -> tuple[set[str], Counter[str]]:
        """The keys of everyone's names, and their faces. With these a newcomer costs no look at every row."""
        rows = self._read("SELECT id, name, face FROM people WHERE succeeds IS NULL AND name != ''")
        return {name_key(_name(name)) for _, name, _ in rows}, Counter(
            _face(id_, face) for id_, _, face in rows
        )

    def _entries(self, condition: str, **values: object) -> list[RosterEntry]:
        seen: dict[int, float] = defaultdict(float)
        query = "SELECT coalesce(succeeds, id), played, seen FROM people LEFT JOIN devices USING (id)"
        for person, played, used in self._read(query):
            seen[person] = max(seen[person], _time(played), _time(used))
        rows = self._read(f"SELECT id, name, face FROM people WHERE {condition} ORDER BY name", **values)
        rows.sort(key=lambda row: -seen[row[0]])
        return [RosterEntry(id_, _name(name), _face(id_, face), int(seen[id_])) for id_, name, face in rows]

    def _device_infos(self, condition: str, **values: object) -> list[tuple[int, DeviceInfo]]:
        query = f"""SELECT coalesce(succeeds, id), id, name, added, seen, confirmed, owner = 1, let_in_by
                    FROM devices JOIN people USING (id) WHERE {condition} ORDER BY added, id"""
        return [(person, _device_info(*row)) for person, *row in self._read(query, **values)]

    def _read(self, query: str, **values: object) -> list[Any]:
        with explained(self._database.path):
            return self._database.sql.execute(query, values).fetchall()

    def _write(self, *statements: str, **values: object) -> None:
        with explained(self._database.path), self._database.sql as sql:
            for statement in statements:
                sql.execute(statement, {"now": time.time(), **values})

    def _change(self, *statements: str, **values: object) -> None:
        """Write something that makes what is cached stale, the standings included."""
        self._write(*statements, **values)
        self._forget_cached()

    def _forget_cached(self) -> None:
        vars(self).pop("_in_use", None)
        self._database.standings_version += 1


def _succession(one: str, into: str) -> tuple[str, ...]:
    """Give the statements that make one person's IDs another's. Neither is a guest afterwards."""
    return (
        f"UPDATE people SET asks = NULL WHERE id IN ({one}, {into})",
        f"UPDATE people SET came_as_guest = 0 WHERE id = {into}",
        f"UPDATE people SET asks = {into} WHERE asks = {one}",
        f"UPDATE people SET succeeds = {into} WHERE id = {one} OR succeeds = {one}",
    )


def _own_name(name: str, taken: Collection[str]) -> str:
    """If "Ravi 2" is taken as well as "Ravi", as by a guest, the next is "Ravi 3" and not "Ravi 2 2"."""
    stem, _, number = name.rpartition(" ")
    is_numbered = number.isdecimal() and name_key(name) in taken and name_key(stem) in taken
    return numbered(stem if is_numbered else name, taken)


def _device_info(
    id_: int, name: Any, added: Any, seen: Any, confirmed: Any, owner: Any, by: Any
) -> DeviceInfo:
    names: tuple[str, ...] = ()
    with suppress(DamagedRowError):
        names = decoded(by, tuple[Name, ...])
    return DeviceInfo(
        id_, _name(name), int(_time(added)), int(_time(seen)), bool(confirmed), bool(owner), names
    )


def _name(saved: Any) -> str:
    """One damaged name must not make the whole roster unreadable to a client."""
    return clipped(printable(str(saved)), MAX_NAME_LENGTH)


def _face(person: int, chosen: Any) -> str:
    return str(chosen) if chosen in FACES else FACES[person % len(FACES)]


def _time(saved: Any) -> float:
    return float(saved) if is_time(saved) else 0
