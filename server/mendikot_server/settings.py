"""How a server is set up."""

from pathlib import Path

from msgspec import Struct

from mendikot_protocol import DEFAULT_PORT
from mendikot_protocol.evening import Plan
from mendikot_protocol.setup import Setup


class Settings(Struct, frozen=True, kw_only=True):
    database: Path | None  # with None, nothing is saved
    bind: str | None = None
    port: int = DEFAULT_PORT
    password: str | None = None
    private: bool = False  # a game on this laptop alone
    announce: bool = False
    web: bool = True  # whether the port also serves the page for phones, which a private game never does
    attended: bool = False  # started by a player, who is there to say whether an old match goes on
    setup: Setup = Setup()
    evening: Plan | None = None  # whoever comes is gathered for it
    people: tuple[str, ...] = ()  # the names of those who are entered in it before anyone comes
    season: str | None = None  # the name of the season that tonight counts in
    public_url: str | None = None  # of a proxy, which forwards to the public port
    share: bool = False  # whether the command starts a tunnel to the public port
    public_port: int | None = None  # with None, it is the next after `port`

    @property
    def serves_page(self) -> bool:
        return self.web and not self.private
