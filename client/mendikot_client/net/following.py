"""Keeps the addresses in a profile true. A server is known by its ID, wherever the router has put it."""

from contextlib import suppress

from mendikot_player.core.errors import PlayerError
from mendikot_player.core.profile import Profile

from . import discovery
from .address import Address, parse_address
from .discovery import FoundServer
from .tcp import probe


def follow(profile: Profile, found: FoundServer) -> None:
    """Replace what is remembered of this server's old addresses. A name, or loopback, is still good."""
    server = found.welcome.server
    for remembered in profile.addresses_of(server):
        with suppress(PlayerError):  # a damaged one leads nowhere already
            old = parse_address(remembered)
            if (old.is_numeric or old.port != found.address.port) and not old.is_loopback:
                profile.move_address(server, remembered, str(found.address))


async def find(profile: Profile, server: str) -> Address | None:
    """Look for a server that has gone silent in mid-game."""
    if found := await discovery.find_server(lambda id_: id_ == server):
        follow(profile, found)
    return found and found.address


async def reach(profile: Profile, address: Address, discover: bool) -> FoundServer:
    """Ask who is at an address. If it is a remembered one and its server has moved, go there instead."""

    def was_here(server: str) -> bool:
        return str(address) in profile.addresses_of(server)

    async def elsewhere() -> FoundServer | None:
        may_have_moved = discover and not address.is_loopback and profile.remembers_address(str(address))
        if found := await discovery.find_server(was_here) if may_have_moved else None:
            follow(profile, found)
        return found

    try:
        here = FoundServer(address, await probe(address))
    except PlayerError:
        if found := await elsewhere():
            return found
        raise
    # The router may have given the old address to another host.
    return here if was_here(here.welcome.server) else await elsewhere() or here
