"""The parts of the messages about who is who."""

import hashlib
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from .limits import MAX_NAME_LENGTH
from .message import Natural, SeatNumber, Word

Name: TypeAlias = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
Timestamp: TypeAlias = Annotated[int, Meta(ge=0, lt=2**34)]

OWNER_KEY_FILE, ROSTER_FILE = "owner.key", "hosted.sqlite"  # in the data folder
FACES = (
    *("lotus", "elephant", "tiger", "peacock", "kite", "parrot", "mango", "lamp"),
    *("monkey", "camel", "lion", "owl", "fish", "turtle", "rabbit", "deer"),
    *("butterfly", "bee", "sun", "moon", "chai", "coconut", "drum", "rickshaw"),
)


class PersonInfo(Struct, frozen=True):
    person: Natural
    name: Name


class RosterEntry(Struct, frozen=True):
    person: Natural
    name: Name
    face: Word
    seen: Timestamp


class DeviceInfo(Struct, frozen=True):
    device: Natural
    name: Name  # under which it first came
    added: Timestamp  # 0 if that is not known
    seen: Timestamp
    confirmed: bool
    owner: bool
    by: tuple[Name, ...]  # who let it in


class FamilyEntry(RosterEntry, frozen=True):
    devices: tuple[DeviceInfo, ...]
    aliases: tuple[PersonInfo, ...]
    kept_out: bool
    came_as_guest: bool  # they asked to be someone else, and were not let in or were parted again


class Waiting(Struct, frozen=True):
    """A question, as it stands for whoever asked it."""

    poll: Natural
    kind: Word
    name: Name  # of the person that they would be, or of the seat that they would take
    voters: tuple[Name, ...]
    needs: Natural  # how many more yeses
    person: Natural | None = None  # that they would be
    seat: SeatNumber | None = None  # that they would take


def key_digest(key: str) -> str:
    """Return what a server says of its owner's key, so that a client shows its key to no other server."""
    return hashlib.sha256(key.encode()).hexdigest()[:16]
