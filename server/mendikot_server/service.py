"""A whole running server, for the command and for a client that hosts."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Self
from weakref import WeakSet

from . import network
from .announcer import announce
from .awake import stay_awake
from .brains import Brains
from .connection import Connection
from .door import Door
from .guest import Guest, Venue
from .hall import Hall
from .runner import Think
from .settings import Settings
from .store.database import Database
from .store.journal import Journal
from .store.people import People
from .tasks import spawn

_BACKLOG = 512
_WATCH_LISTENER_SECONDS = 2


class Service:
    """Use with `async with`. Raises StoreError or ListenError if it cannot start."""

    def __init__(
        self,
        settings: Settings,
        show_code: Callable[[str], None] = lambda _: None,
        think: Think | None = None,
    ) -> None:
        self._settings, self._brains = settings, Brains()
        self._tasks: list[asyncio.Task[None]] = []
        self._connections: WeakSet[Connection] = WeakSet()  # with those turned away, which linger a moment
        with ExitStack() as stack:
            self._socket = stack.enter_context(network.listen(settings.bind, settings.port))
            self._database = Database(settings.database)
            stack.callback(self._database.close)
            self.port: int = self._socket.getsockname()[1]
            self.journal, self.people = Journal(self._database), People(self._database)
            self.door = Door(settings.password, show_code)
            self.hall = Hall(self.journal, settings, think or self._brains.think)
            stack.pop_all()
        self._own_addresses = partial(network.own_addresses, self._socket.getsockname()[0])
        own = [] if settings.private else self._own_addresses()
        self.addresses = tuple(network.as_typed(address, self.port) for address in own)
        self._venue = Venue(self.journal.server_id, self.addresses, self.door, self.people, self.hall, {})

    async def __aenter__(self) -> Self:
        network.allow_many_connections()
        await self._accept()
        chores = [self._keep_listening()]
        if not self._settings.private:
            chores.append(stay_awake(lambda: any(r.table.running for r in self.hall.runners.values())))
        if self._settings.announce:
            chores.append(announce(self.journal.server_id, self.port, self._own_addresses))
        self._tasks = [spawn(chore) for chore in chores]
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        self._server.close()
        self.door.shut()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for connection in self._connections:
            connection.abort()
        await asyncio.sleep(0)  # lets each guest be counted out while the database is still open
        self.hall.close()
        await self._brains.close()
        self._database.close()

    async def _accept(self) -> None:
        loop, connect = asyncio.get_running_loop(), partial(Connection, self._meet)
        self._server = await loop.create_server(connect, sock=self._socket, backlog=_BACKLOG)

    def _meet(self, connection: Connection) -> Guest:
        self._connections.add(connection)
        return Guest(self._venue, connection)

    async def _keep_listening(self) -> None:
        """On Windows one failed accept closes the listening socket."""
        while True:
            await asyncio.sleep(_WATCH_LISTENER_SECONDS)
            if self._socket.fileno() < 0:
                with suppress(network.ListenError):
                    self._socket = network.listen(self._settings.bind, self.port)
                    await self._accept()
