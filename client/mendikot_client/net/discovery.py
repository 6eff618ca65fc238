"""Finding servers on the network by mDNS, and following one whose address has changed.

Where multicast is blocked it finds none, with no error. A server is known by its ID, wherever it is.
"""

import asyncio
import importlib
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from mendikot_player.core.errors import PlayerError
from mendikot_player.core.profile import Profile
from mendikot_protocol import SERVICE_TYPE
from mendikot_protocol.replies import Welcome

from ..threads import in_background
from . import discovery
from .address import Address, parse_address
from .tcp import probe

if TYPE_CHECKING:
    from zeroconf import Zeroconf

log = logging.getLogger(__name__)

LOOK_SECONDS = 2
REFRESH_SECONDS = 2
CHECKS_BEFORE_ASKING_AGAIN = 3
MAX_SERVERS = 32
MAX_ADDRESSES = 8


class FoundServer(NamedTuple):
    address: Address
    welcome: Welcome


class Browser:
    """Keeps a list of the servers that are announced and that answer right now."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._found: dict[str, FoundServer] = {}
        self._watches: dict[str, asyncio.Task[None]] = {}

    @property
    def servers(self) -> list[FoundServer]:
        return list(self._found.values())

    async def browse(self) -> None:
        """Runs until cancelled."""
        await in_background(lambda: importlib.import_module("zeroconf.asyncio"))  # too slow for the loop
        from zeroconf import Error
        from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

        # zeroconf listens only on the adapters that it started with, so each new network needs a new one.
        while True:
            addresses = await _own_addresses()
            async with AsyncExitStack() as stack:
                try:
                    mdns = await stack.enter_async_context(AsyncZeroconf())
                    browser = AsyncServiceBrowser(mdns.zeroconf, SERVICE_TYPE, [self._on_announcement])
                    await stack.enter_async_context(browser)
                except (OSError, RuntimeError, Error) as error:
                    log.info("Cannot look for tables: %s", error)
                stack.callback(self._stop_watching)
                await self._until_stale(addresses)
            self._found.clear()
            self._on_change()

    async def _until_stale(self, addresses: set[object]) -> None:
        """Wi-Fi can also come back with the same address, and by then zeroconf has stopped asking."""
        for check in count(1):
            await asyncio.sleep(REFRESH_SECONDS)
            if addresses != await _own_addresses() or (
                check >= CHECKS_BEFORE_ASKING_AGAIN and not self._found
            ):
                return

    def _stop_watching(self) -> None:
        while self._watches:
            self._watches.popitem()[1].cancel()

    def _on_announcement(self, zeroconf: "Zeroconf", name: str, **_: object) -> None:
        if name not in self._watches and len(self._watches) < MAX_SERVERS:
            self._watches[name] = asyncio.create_task(self._watch(zeroconf, name))

    async def _watch(self, zeroconf: "Zeroconf", name: str) -> None:
        """A crashed server stays announced for a long time, so only an answer counts."""
        from zeroconf.asyncio import AsyncServiceInfo

        while True:
            info = AsyncServiceInfo(SERVICE_TYPE, name)
            await info.async_request(zeroconf, 1000 * LOOK_SECONDS)
            hosts = info.parsed_scoped_addresses()[:MAX_ADDRESSES]
            addresses = [Address(host, info.port or 0) for host in hosts]
            # The address that answered last time is kept, so that a host with two does not flit between them.
            last = [self._found[name].address] if name in self._found else []
            kept = await _first_answer([address for address in last if address in addresses], name)
            if found := kept or await _first_answer(addresses, name):
                self._found[name] = found
            else:
                self._found.pop(name, None)
            self._on_change()
            await asyncio.sleep(REFRESH_SECONDS)


@asynccontextmanager
async def browsing(on_change: Callable[[], None]) -> AsyncIterator[Browser]:
    browser = Browser(on_change)
    task = asyncio.create_task(browser.browse())
    try:
        yield browser
    finally:
        task.cancel()
        await asyncio.wait([task])


async def look(enough: Callable[[list[FoundServer]], object] = lambda _: False) -> list[FoundServer]:
    """Look for LOOK_SECONDS, or until the servers found so far are `enough`."""
    changed = asyncio.Event()
    async with browsing(changed.set) as browser:
        with suppress(TimeoutError):
            async with asyncio.timeout(LOOK_SECONDS):
                while not enough(browser.servers):
                    await changed.wait()
                    changed.clear()
        return browser.servers


async def find_server(is_wanted: Callable[[str], bool]) -> FoundServer | None:
    """`is_wanted` judges a server by its ID."""

    def wanted(servers: list[FoundServer]) -> FoundServer | None:
        return next((found for found in servers if is_wanted(found.welcome.server)), None)

    return wanted(await look(wanted))


async def _own_addresses() -> set[object]:
    import ifaddr

    with suppress(OSError):  # the adapters are being changed at this moment
        adapters = await in_background(ifaddr.get_adapters)  # slow on Windows
        # Only IPv4 is browsed, and its addresses are the plain strings.
        return {ip.ip for adapter in adapters for ip in adapter.ips if isinstance(ip.ip, str)}
    return set()


async def _first_answer(addresses: list[Address], name: str) -> FoundServer | None:
    async def ask(address: Address) -> FoundServer | None:
        with suppress(PlayerError):
            welcome = await probe(address, LOOK_SECONDS)
            # An address such as a container's may lead, from here, to some other server.
            if name.startswith(welcome.server):
                return FoundServer(address, welcome)
        return None

    asks = [asyncio.create_task(ask(address)) for address in addresses]
    try:
        for answer in asyncio.as_completed(asks):
            if found := await answer:
                return found
        return None
    finally:
        for task in asks:
            task.cancel()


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
