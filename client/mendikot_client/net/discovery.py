"""Finding servers on the network by mDNS. Where multicast is blocked it finds none, with no error."""

import asyncio
import importlib
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple

from mendikot_player.errors import PlayerError
from mendikot_protocol import SERVICE_TYPE
from mendikot_protocol.replies import Welcome

from ..threads import in_background
from .address import Address
from .tcp import probe

if TYPE_CHECKING:
    from zeroconf import Zeroconf

log = logging.getLogger(__name__)

LOOK_SECONDS = 2
REFRESH_SECONDS = 2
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

        try:
            async with (
                AsyncZeroconf() as mdns,
                AsyncServiceBrowser(mdns.zeroconf, SERVICE_TYPE, [self._on_announcement]),
            ):
                try:
                    await asyncio.Event().wait()
                finally:
                    for watch in self._watches.values():
                        watch.cancel()
        except (OSError, RuntimeError, Error) as error:
            log.info("Cannot look for tables: %s", error)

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
            if found := await _first_answer([Address(host, info.port or 0) for host in hosts], name):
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


async def find_server(server: str) -> Address | None:
    def where(servers: list[FoundServer]) -> Address | None:
        return next((found.address for found in servers if found.welcome.server == server), None)

    return where(await look(where))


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
