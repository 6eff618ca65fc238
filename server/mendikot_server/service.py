"""A whole running server, for the command and for a client that hosts."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from random import Random
from typing import TYPE_CHECKING, Self
from weakref import WeakSet

from mendikot_protocol.addresses import page_url
from mendikot_protocol.invitations import DoorState

from .backup.kept import keep_before_upgrade, keep_nightly
from .evening.feature import EveningFeature
from .evening.store import Evenings, sealed_matches
from .far.door import Door
from .host.address import leave_address
from .live.awake import stay_awake
from .live.tables import LiveTables
from .live.thoughts import Think
from .net import invitation_requests, listener
from .net.addresses import AddressWatcher, as_typed, is_everywhere
from .net.admission import Admission
from .net.announcer import announce, host_name
from .net.context import SAVED_PASSWORD, Context
from .net.entrance import Entrance, Site
from .net.handler import Handler
from .net.in_process import Channel, InProcessPeer
from .net.peer import Peer
from .net.tcp import TcpPeer
from .people import invitations
from .people.owner import owner_key
from .practice.private import Earlier, PrivateTables
from .scorekeeping.feature import ScorekeepingFeature
from .season.feature import SeasonFeature
from .settings import Settings
from .store.database import Database
from .store.journal import Journal
from .store.people import Roster
from .tasks import spawn
from .web.downloads import Downloads
from .web.page import OpenPage
from .workers.pool import Priority, WorkerPool

if TYPE_CHECKING:
    from .far.site import PublicSite

_BACKLOG = 512
_WATCH_LISTENER_SECONDS = 2


def context_of(
    database: Database,
    settings: Settings,
    think: Think,
    show_code: Callable[[str], None],
    rng: Random | None = None,
    patient: Think | None = None,
) -> Context:
    """Put a server together, with every feature."""
    tables = LiveTables(Journal(database), think, settings.setup, settings.private, settings.attended, rng)
    roster, earlier = Roster(database), partial(_earlier_try, database, tables.journal.server_id)
    evening = EveningFeature(
        Evenings(database), roster, tables, settings.evening, settings.people, settings.setup, rng
    )
    private = PrivateTables(tables, roster, settings.setup, think, patient or think, earlier, rng)
    seasons = SeasonFeature(database, tables, evening)
    if settings.season:
        seasons.keeper.play_in(settings.season)
    password = settings.password or tables.journal.recall(SAVED_PASSWORD)
    admission = Admission(password, show_code, owner_key(database.path.parent) if database.path else None)
    features = [evening, private, seasons, ScorekeepingFeature(tables, roster, rng)]
    return Context(tables, roster, admission, features, settings.serves_page)


def _earlier_try(database: Database, server: str, person: int, code: str) -> Earlier:
    from .career.store import tries  # a server at which nobody plays a daily deal has no need of it

    return Earlier(*tries.so_far(database.path.parent, server, person, code)) if database.path else Earlier()


class Service:
    """Use with `async with`. Raises StoreError or ListenError if it cannot start.

    `open_page` takes the place of the phones' sessions behind the page. The host's page can call `stop`.
    """

    def __init__(
        self,
        settings: Settings,
        show_code: Callable[[str], None] = lambda _: None,
        open_page: OpenPage | None = None,
        stop: Callable[[], None] | None = None,
    ) -> None:
        self._settings, self._pool, self.private = settings, WorkerPool(), settings.private
        self._stop, self._started = stop, time.monotonic()
        self._tasks: list[asyncio.Task[None]] = []
        self._tcp_peers: WeakSet[TcpPeer] = WeakSet()  # also those turned away, which linger a moment
        self._entrance: Entrance | None = None
        self._close_phones: Callable[[], Awaitable[None]] | None = None
        self._close_careers: Callable[[], Awaitable[None]] | None = None
        self._close_analyst: Callable[[], Awaitable[None]] | None = None
        if settings.serves_page:
            self._entrance = Entrance(partial(self._make_site, open_page))
        with ExitStack() as stack:
            self._socket = stack.enter_context(listener.listen(settings.bind, settings.port))
            self._database = Database(settings.database, keep_before_upgrade)
            stack.callback(self._database.close)
            self._context = context_of(
                self._database, settings, self._pool.think, show_code, patient=self._pool.think_patiently
            )
            stack.pop_all()
        self.port: int = self._socket.getsockname()[1]
        self.server_id = self._context.journal.server_id
        self.admission, self.tables = self._context.admission, self._context.tables
        self.seasons = next(one for one in self._context.features if isinstance(one, SeasonFeature))
        data_dir = settings.database.parent if settings.database else None
        public_port = self.port + 1 if settings.public_port is None else settings.public_port
        self.door = Door(self._context, data_dir, public_port, self._make_public_site)
        self._context.door = self.door if settings.serves_page else None
        self._watcher = AddressWatcher(self._socket.getsockname()[0])
        if not settings.private:
            self._watcher.observers.append(self._addresses_changed)
            self._addresses_changed()

    @property
    def addresses(self) -> tuple[str, ...]:
        """What guests can type to reach this server, the likeliest first. It is always current."""
        return self._context.addresses

    @property
    def own_address(self) -> str:
        """The address for a browser on this machine. Where it can, it stays the same on every network."""
        bound = self._socket.getsockname()[0]
        return as_typed("127.0.0.1" if is_everywhere(bound) else bound, self.port)

    @property
    def serves_page(self) -> bool:
        return self._entrance is not None

    @property
    def seat_code(self) -> str:
        """The code that gives its bearer a seat without a vote. It is for the host's eyes only."""
        return self.admission.seat_code

    def invite_anyone(self) -> str | None:
        """Make the invitation for anyone and return its key, unless the owner has withdrawn one before."""
        return invitation_requests.invite_at_start(self._context)

    def links(self) -> list[tuple[str | None, str]]:
        """List whom each invitation is for, and its link, while there is a public address that works."""
        url = None if self.door.state is DoorState.UNCHECKED else self._context.public_url
        standing = invitations.standing(self._context.roster)
        return [(person.name if person else None, page_url(url, key)) for key, person in standing if url]

    def people_connected(self) -> int:
        """Count the people who are connected to a table, watchers included."""
        return sum(len(runner.listeners) for runner in self.tables.all_runners().values())

    def connect(self, address: str = "127.0.0.1", local: bool = True) -> Channel:
        """Connect a client in this process. For a phone, pass its real address and `local=False`."""
        return Channel(InProcessPeer(partial(Handler, self._context), address, local))

    @contextmanager
    def following_invitation(self, observer: Callable[[], None]) -> Iterator[None]:
        """Within the block, call `observer` each time that `addresses` or the password has changed."""
        self._context.invitation_observers.append(observer)
        try:
            yield
        finally:
            self._context.invitation_observers.remove(observer)

    async def __aenter__(self) -> Self:
        listener.allow_many_connections()
        if self._settings.people:
            self._context.load_features()  # so that they are in the roster before anyone asks for it
        await self._accept()
        if self.serves_page and self._settings.database:
            leave_address(self._settings.database.parent, self.own_address)
        background = [self._keep_listening(), self._watcher.run(), keep_nightly(self._database)]
        if not self._settings.private:
            background.append(stay_awake(self._is_in_play))
        if self._settings.announce:
            background.append(announce(self.server_id, self.port, self._watcher))
        self._tasks = [spawn(work) for work in background]
        try:
            if self._settings.public_url:
                await self.door.open_for_proxy(self._settings.public_url)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        for task in self._tasks:
            task.cancel()
        self._server.close()
        if self._entrance:
            self._entrance.close()
        self.admission.shut()  # first, or else the others would be told that each phone's player is away
        await self.door.close()
        if self._close_phones:
            await self._close_phones()
        if self._close_careers:
            await self._close_careers()
        if self._close_analyst:
            await self._close_analyst()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        for peer in self._tcp_peers:
            peer.abort()
        await asyncio.sleep(0)  # lets each handler finish while the database is still open
        self._context.close()
        await self._pool.close()
        self._database.close()

    def _is_in_play(self) -> bool:
        is_running = any(runner.table.running for runner in self.tables.runners.values())
        return is_running or any(feature.is_in_play() for feature in self._context.features)

    def _addresses_changed(self) -> None:
        self._context.set_addresses(tuple(as_typed(address, self.port) for address in self._watcher.current))

    async def _accept(self) -> None:
        loop = asyncio.get_running_loop()
        self._server = await loop.create_server(self._new_tcp_peer, sock=self._socket, backlog=_BACKLOG)

    def _new_tcp_peer(self) -> asyncio.BaseProtocol:
        def start_conversation(_: Peer) -> Handler:
            self._tcp_peers.add(peer)  # only now has it a transport to abort
            return Handler(self._context, peer)

        peer = TcpPeer(start_conversation)
        return self._entrance.sort(peer) if self._entrance else peer

    def _make_site(self, open_page: OpenPage | None) -> Site:
        # A server with no phone has no need of the memory that these take.
        from .career.devices import PhoneCareers
        from .career.service import CareerService
        from .host.page import HostsPage
        from .host.screen import Server
        from .practice.tables import practice_tables
        from .study.analyst import Analyst
        from .web import site
        from .web.phone.phone import Phones, Services

        downloads = Downloads()
        if open_page is None:
            careers = host = None
            if database := self._settings.database:
                kept = CareerService(database.parent, [database], sealed_matches)
                careers, self._close_careers = partial(PhoneCareers, kept, self._context), kept.close
                host = HostsPage(
                    Server(
                        self._context,
                        database.parent,
                        self.port,
                        self._started,
                        downloads,
                        self._stop,
                        self.door.faults,
                    )
                )
            analyst = Analyst(database.parent if database else None)
            self._close_analyst = analyst.close
            # A position that is tried again thinks in the background worker, which no real table waits for.
            practice = partial(practice_tables, think=partial(self._pool.think, priority=Priority.BACKGROUND))
            self._for_phones = Services(
                self.connect,
                self._context.welcome,
                analyst.analyse,
                practice,
                careers,
                host,
                self.seasons.has_seasons,
            )
            phones = Phones(self._for_phones)
            open_page, self._close_phones = phones.open_page, phones.close
        names = [host_name(self.server_id), self._settings.bind or "localhost"]
        return site.Site(open_page, names, downloads, self.door.faults)

    async def _make_public_site(self) -> "PublicSite":
        def make() -> "PublicSite":
            from .far.site import PublicSite

            return PublicSite(self._context, self._for_phones, self.door.faults)

        assert self._entrance
        await asyncio.shield(self._entrance.site())  # the two share the careers and the analyst
        return await asyncio.to_thread(make)

    async def _keep_listening(self) -> None:
        """Reopen the listening socket if it closes, as it does on Windows after one failed accept."""
        while True:
            await asyncio.sleep(_WATCH_LISTENER_SECONDS)
            if self._socket.fileno() < 0:
                with suppress(listener.ListenError):
                    self._socket = listener.listen(self._settings.bind, self.port)
                    await self._accept()
