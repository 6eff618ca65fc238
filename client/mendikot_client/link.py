"""One person's connection to a server. It comes back by itself, to the same seat."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.errors import Code, ProtocolError
from mendikot_protocol.replies import Joined, Refused, Reply, State, Tables

from .address import Address
from .storage import Storage, Ticket
from .trouble import TroubleError
from .wire import DIAL_SECONDS, TurnedAwayError, Wire, dial
from .words import faults
from .words.news import people_at

RETRY_SECONDS = (0.1, 0.3, 0.6, 1.0)  # the last is repeated
LOOK_ELSEWHERE_EVERY = 3  # tries

_FINAL = (
    Code.REPLACED,
    Code.ALREADY_CONNECTED,
    Code.REMOVED,
    Code.LEFT,
    Code.WRONG_PASSWORD,
    Code.WRONG_VERSION,
)


@dataclass
class Route:
    """How this client reaches one server. The people at a keyboard share it."""

    address: Address
    server: str
    storage: Storage
    password: str | None = None
    relocate: Callable[[str], Awaitable[Address | None]] | None = None  # finds a server by its ID
    client: str = field(default_factory=lambda: secrets.token_hex(8))


class Link:
    """`on_change` gets each reply, and None when the connection comes, goes or ends."""

    def __init__(
        self, route: Route, name: str, on_change: Callable[["Link", Reply | None], None], watch: bool = False
    ) -> None:
        self.given_name, self.watch = name, watch
        self.person: int | None = None
        self.addresses: tuple[str, ...] = ()  # by which others can join
        self.state: State | None = None
        self.tries = 0  # to connect again; 0 while connected
        self.host_closed = False  # the server stopped on purpose, and is not back yet
        self.farewell: TurnedAwayError | None = None  # why it has stopped for good
        self._route, self._on_change = route, on_change
        self._wire: Wire | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def name(self) -> str:
        """As the table knows this person, which is Raj 2 if there are two."""
        people = people_at(self.state.table) if self.state else {}
        return people.get(self.person or -1, self.given_name)

    @property
    def seat(self) -> int | None:
        return self.state.seat if self.state else None

    async def open(self, table: int | None = None, displace: bool = True) -> asyncio.Task[None]:
        """Join, or raise TroubleError. The task that keeps the link up ends only with the link."""
        await self._connect(table, displace)
        self._task = asyncio.create_task(self._stay())
        return self._task

    def send(self, request: requests.Request) -> bool:
        if self._wire:
            self._wire.send(request)
        return self._wire is not None

    async def close(self, leave: bool) -> None:
        """Leaving hands the seat to a bot; otherwise the table waits."""
        if self._task:
            if leave and self.send(requests.Leave()):
                await asyncio.wait([self._task], timeout=1)
            self._task.cancel()
            await asyncio.wait([self._task])
        self._hang_up()

    async def _connect(self, table: int | None, displace: bool) -> None:
        route = self._route
        wire, welcome = await dial(route.address)
        try:
            if welcome.server != route.server:
                raise TurnedAwayError(faults.ANOTHER_SERVER, faults.goodbye(faults.ANOTHER_SERVER))
            async with asyncio.timeout(DIAL_SECONDS):
                first = await self._join(wire, table, displace)
        except BaseException as error:
            wire.close()
            if isinstance(error, OSError | ProtocolError):
                raise TroubleError(faults.unreachable(str(route.address), error, answered=True)) from error
            raise
        self._wire, self.tries, self.host_closed = wire, 0, False
        self._on_change(self, None)
        self._take(first)

    async def _join(self, wire: Wire, table: int | None, displace: bool) -> Reply:
        route = self._route
        ticket = None if self.watch else route.storage.ticket(route.server, self.given_name)
        token = ticket.token if ticket else None
        wire.send(
            requests.Join(self.given_name, token, route.password, self.watch, table, route.client, displace)
        )
        while True:
            match await wire.receive():
                case Joined() as joined:
                    self.person, self.addresses = joined.person, joined.addresses
                    if not self.watch:
                        fresh = Ticket(joined.person, joined.token, route.password)
                        kept = replace(fresh, companions=ticket.companions) if ticket else fresh
                        route.storage.keep_ticket(route.server, self.given_name, kept)
                case Refused(code=code):
                    raise TurnedAwayError(code, faults.refusal(code))
                case State() | Tables() as first:
                    return first

    async def _stay(self) -> None:
        while not self.farewell:
            try:
                if self._wire is None:
                    await self._connect_again()
                while self._wire:
                    self._take(await self._wire.receive())
            except (OSError, ProtocolError, TroubleError) as error:
                self._hang_up()
                self.tries += 1
                await self._consider(error)
                self._on_change(self, None)

    async def _connect_again(self) -> None:
        await asyncio.sleep(RETRY_SECONDS[min(self.tries, len(RETRY_SECONDS)) - 1])
        # A watcher has no token by which the server could remember its table.
        await self._connect(self.state.table.id if self.watch and self.state else None, displace=False)

    async def _consider(self, error: Exception) -> None:
        """Give up if the server has said so, and now and then look for it at another address."""
        route = self._route
        turned_away = error if isinstance(error, TurnedAwayError) else None
        self.host_closed |= turned_away is not None and turned_away.code == Code.STOPPING
        stranger = turned_away is not None and turned_away.code == faults.ANOTHER_SERVER
        if route.relocate and (stranger or self.tries % LOOK_ELSEWHERE_EVERY == 0):
            address = await route.relocate(route.server)
            if address:
                route.address = address
                return
        if turned_away and (stranger or turned_away.code in _FINAL):
            self.farewell = turned_away

    def _take(self, reply: Reply) -> None:
        if isinstance(reply, State):
            self.state = reply
        elif isinstance(reply, Tables) and reply.yours is None:
            self.state = None
        self._on_change(self, reply)

    def _hang_up(self) -> None:
        if self._wire:
            self._wire.close()
        self._wire = None
