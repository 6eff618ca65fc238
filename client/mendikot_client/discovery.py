"""Finding servers on the network by mDNS. Where multicast is blocked it finds none, and that is all."""

import asyncio
import importlib
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple

from mendikot_protocol import SERVICE_TYPE
from mendikot_protocol.replies import Welcome

from .address import Address
from .threads import in_background
from .trouble import TroubleError
from .wire import probe

if TYPE_CHECKING:
    from zeroconf import Zeroconf

log = logging.getLogger(__name__)

LOOK_SECONDS = 2
REFRESH_SECONDS = 2
MAX_SERVERS = 32
MAX_ADDRESSES = 8


class Sighting(NamedTuple):
    address: Address
    welcome: Welcome


class Lookout:
    """The servers that are announced and that answer right now."""

    def __init__(self, on_change: Callable[[], None]) -> None:
        self._on_change = on_change
        self._seen: dict[str, Sighting] = {}
        self._watches: dict[str, asyncio.Task[None]] = {}

    @property
    def sightings(self) -> list[Sighting]:
        return list(self._seen.values())

    async def browse(self) -> None:
        """Runs until cancelled."""
        await in_background(lambda: importlib.import_module("zeroconf.asyncio"))  # too slow for the loop
        from zeroconf import Error
        from zeroconf.asyncio import AsyncServiceBrowser, AsyncZeroconf

        try:
            async with (
                AsyncZeroconf() as mdns,
                AsyncServiceBrowser(mdns.zeroconf, SERVICE_TYPE, [self._heard]),
            ):
                try:
                    await asyncio.Event().wait()
                finally:
                    for watch in self._watches.values():
                        watch.cancel()
        except (OSError, RuntimeError, Error) as error:
            log.info("Cannot look for tables: %s", error)

    def _heard(self, zeroconf: "Zeroconf", name: str, **_: object) -> None:
        if name not in self._watches and len(self._watches) < MAX_SERVERS:
            self._watches[name] = asyncio.create_task(self._watch(zeroconf, name))

    async def _watch(self, zeroconf: "Zeroconf", name: str) -> None:
        """A crashed server stays announced for a long time, so only an answer counts."""
        from zeroconf.asyncio import AsyncServiceInfo

        while True:
            info = AsyncServiceInfo(SERVICE_TYPE, name)
            await info.async_request(zeroconf, 1000 * LOOK_SECONDS)
            hosts = info.parsed_scoped_addresses()[:MAX_ADDRESSES]
            if sighting := await _first_answer([Address(host, info.port or 0) for host in hosts], name):
                self._seen[name] = sighting
            else:
                self._seen.pop(name, None)
            self._on_change()
            await asyncio.sleep(REFRESH_SECONDS)


@asynccontextmanager
async def looking(on_change: Callable[[], None]) -> AsyncIterator[Lookout]:
    lookout = Lookout(on_change)
    browsing = asyncio.create_task(lookout.browse())
    try:
        yield lookout
    finally:
        browsing.cancel()
        await asyncio.wait([browsing])


async def look(enough: Callable[[list[Sighting]], object] = lambda _: False) -> list[Sighting]:
    """What can be found in LOOK_SECONDS, or sooner if that is enough."""
    changed = asyncio.Event()
    async with looking(changed.set) as lookout:
        with suppress(TimeoutError):
            async with asyncio.timeout(LOOK_SECONDS):
                while not enough(lookout.sightings):
                    await changed.wait()
                    changed.clear()
        return lookout.sightings


async def find_server(server: str) -> Address | None:
    def where(sightings: list[Sighting]) -> Address | None:
        return next((seen.address for seen in sightings if seen.welcome.server == server), None)

    return where(await look(where))


async def _first_answer(addresses: list[Address], name: str) -> Sighting | None:
    async def ask(address: Address) -> Sighting | None:
        with suppress(TroubleError):
            welcome = await probe(address, LOOK_SECONDS)
            # An address such as a container's may lead, from here, to some other server.
            if name.startswith(welcome.server):
                return Sighting(address, welcome)
        return None

    asks = [asyncio.create_task(ask(address)) for address in addresses]
    try:
        for answer in asyncio.as_completed(asks):
            if sighting := await answer:
                return sighting
        return None
    finally:
        for task in asks:
            task.cancel()
