"""What the program around this package passes in: a terminal's client, or the server on behalf of a phone."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import Protocol, TypeAlias

from mendikot_protocol.replies import Reply, Welcome
from mendikot_protocol.requests import Request
from mendikot_shared.rules import Move, Record, Round, RoundRecord, Rules, View
from mendikot_shared.study.findings import Ranking, Review

from ..career.careers import Careers
from .profile import Profile


class Channel(Protocol):
    """One open connection to a server."""

    def send(self, request: Request) -> None: ...

    async def receive(self) -> Reply:
        """Raises OSError on silence or a lost connection, and ProtocolError on nonsense."""

    def close(self) -> None: ...


class Transport(Protocol):
    """The way to one server."""

    @property
    def address(self) -> str:
        """The address in use, as a guest would type it."""

    @property
    def is_loopback(self) -> bool:
        """Whether that address works on the server's own machine only."""

    async def open(self) -> tuple[Channel, Welcome]:
        """Connect and say hello. Raises PlayerError."""

    async def relocate(self, server: str) -> bool:
        """Look for the server with this ID at another address, and use that one if it is found."""


class OwnServer(Protocol):
    """A server that runs inside this program, and stops with it."""

    @property
    def private(self) -> bool:
        """Whether it is closed to other devices."""

    @property
    def seat_code(self) -> str: ...

    def people_connected(self) -> int: ...


class PracticeTables(Protocol):
    """Unsaved tables with set cards, and the token of the one person who has a seat at each."""

    @property
    def server(self) -> str: ...

    @property
    def person(self) -> int: ...

    @property
    def token(self) -> str: ...

    @property
    def tables(self) -> list[int]: ...

    def connect(self) -> Channel: ...


Script: TypeAlias = Callable[[View], Awaitable[Move]]

# From the positions, the player's seat, the names, the pace, and a script if the bots are to follow one.
OpenPractice: TypeAlias = Callable[
    [Sequence[Round], int, Sequence[str], str | None, Script | None],
    AbstractAsyncContextManager[PracticeTables],
]

# Reviews a round for a seat off the event loop, and reports the share of the work that is done.
Reviewer: TypeAlias = Callable[[Rules, RoundRecord, int, Callable[[float], None]], Awaitable[Review]]

# Ranks the legal moves of a view, off the event loop.
Ranker: TypeAlias = Callable[[View], Awaitable[Ranking]]


@dataclass(frozen=True)
class Device:
    profile: Profile
    reviewer: Reviewer
    ranker: Ranker
    open_practice: OpenPractice
    save_record: Callable[[Record], str]  # returns where the file is; raises PlayerError
    careers: Careers | None = None
    save_spreadsheet: Callable[[str], str] | None = None  # takes CSV, and returns where the file is
