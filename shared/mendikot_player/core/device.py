"""What the program around this package passes in: a terminal's client, or the server on behalf of a phone."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, Protocol, TypeAlias

from mendikot_protocol.replies import Reply, Welcome
from mendikot_protocol.requests import Request

from .profile import Profile

FileKind: TypeAlias = Literal["json", "csv", "svg", "html"]  # a record, a ranking, a picture, a page to print


class Channel(Protocol):
    """One open connection to a server."""

    @property
    def site(self) -> str | None:
        """What the server's proofs must name. It is None on the home network, where none is asked for."""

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
    def port(self) -> int: ...

    @property
    def seat_code(self) -> str: ...

    def people_connected(self) -> int: ...


@dataclass(frozen=True)
class Device:
    profile: Profile
    save: Callable[[FileKind, str], str]  # returns where the new file is, or raises PlayerError
    faces: Callable[[], str] = field(kw_only=True)  # reads the SVG file that has every face
    paper_style: Callable[[], str] = field(default=str, kw_only=True)  # reads the CSS of a page to print
