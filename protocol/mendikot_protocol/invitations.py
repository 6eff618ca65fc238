"""The parts of the messages about inviting someone far away."""

from enum import StrEnum, auto

from msgspec import Struct

from .message import Natural, Word
from .people import Name


class DoorState(StrEnum):
    """How the way in from other houses stands."""

    CLOSED = auto()
    PROXY = auto()  # the owner's own proxy leads to it
    STARTING = auto()  # the rest are about a tunnel
    OPEN = auto()
    UNCHECKED = auto()  # it is connected, but the server itself cannot reach its address
    RETRYING = auto()
    NOT_INSTALLED = auto()
    PORT_TAKEN = auto()


WITH_ADDRESS = DoorState.PROXY, DoorState.OPEN, DoorState.UNCHECKED


class InvitationInfo(Struct, frozen=True):
    key: Word
    person: Natural | None = None  # with None, it is for anyone
    name: Name = ""
    face: Word = ""
