"""What the client can set out to do, such as to host, join, learn, review or open a career."""

import time
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from mendikot_player.career.careers import CareerDevice
from mendikot_player.core.actions import ask_name
from mendikot_player.core.dialogs import Choice, Menu, Page, Paragraph
from mendikot_player.core.profile import HOSTED, LOCAL, FarServer
from mendikot_player.core.session.greeting import DirectTransport
from mendikot_player.evening.listing import server_name
from mendikot_player.joining import Joining, features_with_bots
from mendikot_player.people.signing import PLAYER, Named
from mendikot_player.practice.bots import play_with_bots
from mendikot_player.practice.private import PrivateTables
from mendikot_player.study.device import StudyContext
from mendikot_player.text import Text, Verbatim, msg
from mendikot_protocol.people import OWNER_KEY_FILE, key_digest
from mendikot_protocol.replies import Welcome
from mendikot_protocol.setup import Setup
from mendikot_shared.rules import Record

from .frontend import TerminalFrontend
from .net import discovery
from .net.address import Address, Link, is_this_machine
from .net.tcp import TcpTransport, UnknownHostError, probe


def _key_in(folder: Path) -> str | None:
    try:
        return (folder / OWNER_KEY_FILE).read_text("ascii", errors="ignore").strip()
    except OSError:
        return None


def _owner_key(folder: Path, address: Address, welcome: Welcome) -> str | None:
    """Return this folder's key, but only for the server on this machine that has the same one."""
    key = _key_in(folder)
    return key if key and key_digest(key) == welcome.key_digest and is_this_machine(address) else None


@dataclass
class Client:
    """`resume` names the person whose unfinished match is to go on."""

    frontend: TerminalFrontend
    device: CareerDevice
    folder: Path
    names: Sequence[str] = ()
    watch: bool = False
    password: str | None = None
    setup: Setup = field(default_factory=Setup)
    discover: bool = True
    web: bool = True  # whether a table hosted here serves the page for phones
    scripted: bool = False  # whether input comes from a pipe or a file
    has_been_at_table: bool = field(default=False, init=False)

    async def host(self, private: bool, resume: str | None = None, level: str | None = None) -> None:
        """Run a server here and sit at it. A private one is closed to other devices."""
        from .hosting import LOOPBACK, service  # imports the server, which a guest need not wait for

        setup = replace(self.setup, level=level or self.setup.level)
        async with service(self.folder, setup, private, self.discover, self.password, self.web) as server:
            address = Address(LOOPBACK, server.port)
            transport, welcome = TcpTransport(address), await probe(address)
            await self._joining(address, welcome).sit(
                transport, welcome, LOCAL if private else HOSTED, server, None, resume
            )

    async def join(
        self, address: Address | Link, table: int | None = None, resume: str | None = None
    ) -> None:
        if isinstance(address, Link):
            await self._join_far(address, resume)
            return
        self.frontend.busy(msg("Looking for {address}…", address=str(address)))
        profile = self.device.profile
        try:
            address, welcome = await discovery.reach(profile, address, self.discover)
        except UnknownHostError:
            if not (servers := await discovery.look(enough=bool) if self.discover else []):
                raise
            if (found := await self._offer_instead(address, servers)) is None:
                return
            address, welcome = found
        profile.keep_address(welcome.server, str(address))
        find = partial(discovery.find, profile) if self.discover and not address.is_loopback else None
        await self._joining(address, welcome).sit(
            TcpTransport(address, find), welcome, str(address), None, table, resume
        )

    async def _join_far(self, link: Link, resume: str | None) -> None:
        self.frontend.busy(msg("Looking for {address}…", address=link.site))
        from .net.websocket import SocketTransport  # imports aiohttp, which a guest at home need not wait for

        profile = self.device.profile
        transport = SocketTransport(link, profile.language)
        welcome = await transport.probe()

        def arrived() -> None:
            self._arrived()
            profile.keep_link(welcome.server, FarServer(str(link), time.time()))

        joining = Joining(
            self.frontend,
            self.device,
            self.names,
            self.watch,
            link.key,
            scripted=self.scripted,
            on_arrival=arrived,
        )
        await joining.sit(transport, welcome, str(link), resume=resume)

    async def learn(self) -> None:
        from mendikot_player.study.lesson import learn  # a game need not wait for this import

        async with self._private_tables() as tables:
            wants_a_match = await learn(tables, self.device, next(iter(self.names), None))
        if wants_a_match:
            await self.host(private=True, level="easy")

    async def play_with_bots(self) -> None:
        if name := await self._own_name():
            self.device.profile.prefer(name=name)
            async with self._private_tables() as tables:
                features = partial(features_with_bots, device=self.device)
                await play_with_bots(tables, name, features, self.setup.level)

    async def review(self, record: Record, seat: int, warnings: Sequence[Text] = ()) -> None:
        from mendikot_player.study.review import open_review  # nor for this one

        if warnings:
            await self.frontend.show(Page(msg("Check this record's rules"), tuple(map(Paragraph, warnings))))
        await open_review(StudyContext(self.frontend, self.device, self.setup.pace), record, 0, seat)

    async def daily(self, code: str | None = None) -> None:
        from mendikot_player.career.daily import open_daily

        if name := await self._own_name():
            self.device.profile.prefer(name=name)
            async with self._private_tables() as tables:
                await open_daily(tables, self.device, name, self.setup.pace, date.today(), code)

    async def career(self, figures_first: bool = False) -> None:
        from mendikot_player.career.career import open_career

        name = next(iter(self.names), self.device.profile.preferences.name or PLAYER)
        await open_career(self.frontend, self.device, name, self.setup.pace, figures_first)

    async def family(self) -> None:
        from .hosting import LOOPBACK, family_service

        async with family_service(self.folder, self.setup) as server:
            welcome = await probe(address := Address(LOOPBACK, server.port))
            first = next(map(Named, self.names), None)
            joining = Joining(
                self.frontend, self.device, first=first, key=_owner_key(self.folder, address, welcome)
            )
            await joining.open_family(TcpTransport(address), welcome)

    @asynccontextmanager
    async def _private_tables(self) -> AsyncIterator[PrivateTables]:
        from .hosting import private_service  # imports the server, which a guest need not wait for

        async with private_service(self.folder, self.setup) as server:
            transport, key = DirectTransport(server.connect), _key_in(self.folder)
            yield PrivateTables(self.frontend, self.device, transport, server.server_id, key=key)

    async def _own_name(self) -> str | None:
        known = next(iter(self.names), self.device.profile.preferences.name)
        return known or await ask_name(self.frontend, msg("What is your name?"), PLAYER)

    def _joining(self, address: Address, welcome: Welcome) -> Joining:
        return Joining(
            self.frontend,
            self.device,
            self.names,
            self.watch,
            self.password,
            scripted=self.scripted,
            key=_owner_key(self.folder, address, welcome),
            on_arrival=self._arrived,
        )

    def _arrived(self) -> None:
        self.has_been_at_table = True

    async def _offer_instead(
        self, unknown: Address, servers: list[discovery.FoundServer]
    ) -> discovery.FoundServer | None:
        menu = Menu(
            msg("No computer called {host} was found", host=repr(unknown.host)),
            tuple(Choice(server_name(found.welcome), Verbatim(str(found.address))) for found in servers),
            msg("But a game is being hosted on your network:"),
            is_question=False,
        )
        index = await self.frontend.choose(menu)
        return None if index is None else servers[index]
