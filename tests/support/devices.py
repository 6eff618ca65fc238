"""A real server and real sessions in the test's own event loop."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager, closing

from mendikot_client.files.store import FileStore
from mendikot_client.net.address import Address
from mendikot_client.net.tcp import TcpTransport, probe
from mendikot_player.core.profile import Profile
from mendikot_player.core.session.connection import Arrival, Endpoint
from mendikot_player.core.session.session import Session
from mendikot_player.text import Renderer
from mendikot_protocol import requests
from mendikot_protocol.setup import Setup
from mendikot_server.people.owner import owner_key
from mendikot_server.service import Service
from mendikot_server.settings import Settings
from mendikot_server.store.database import HOSTED_FILE, Database
from mendikot_server.store.people import Roster
from mendikot_shared.rules import make_rules
from tests.support.wifi import seen_from

english = Renderer().text


async def until(condition):
    async with asyncio.timeout(30):
        while not (found := condition()):
            await asyncio.sleep(0.001)
    return found


class RunningServer:
    def __init__(self, folder, stack, pace, password, rules):
        self.folder, self._stack = folder, stack
        self._setup, self._password = Setup(make_rules(rules), "easy", pace), password
        self.address, self.service = Address("127.0.0.1", 0), None

    async def start_server(self, file="hosted.sqlite"):
        host, port = self.address
        settings = Settings(
            public_port=0,
            database=self.folder / file,
            bind=host,
            port=port,
            password=self._password,
            setup=self._setup,
        )
        self.service = await Service(settings).__aenter__()
        self.address = Address(host, self.service.port)

    async def stop_server(self):
        service, self.service = self.service, None
        if service:
            await service.__aexit__()

    def seen_from(self, number):
        """A yes must come from another address than the asker's."""
        return self._stack.enter_context(seen_from(number, self.address))

    async def laptop(self, *names, folder=None, watch=False, via=None, owner=False):
        profile = Profile(FileStore(self.folder / (folder or names[0])))
        transport, welcome = TcpTransport(via or self.address), await probe(self.address)
        session = Session(Endpoint(transport, welcome.server, profile, self._password), str(self.address))
        session.folder = self.folder / (folder or names[0])  # where a front end saves its records
        self._stack.push_async_callback(session.close, False)
        for name in names:
            await session.players.add(name, Arrival(watch, key=owner_key(self.folder) if owner else None))
        await session.settled()
        return session

    @property
    def round(self):
        """The whole truth, which no client has."""
        return next(iter(self.service.tables.runners.values())).table.match.round


@asynccontextmanager
async def running_server(folder, pace="instant", password=None, **rules):
    async with AsyncExitStack() as stack:
        night = RunningServer(folder, stack, pace, password, rules)
        await night.start_server()
        stack.push_async_callback(night.stop_server)
        yield night


def enrol(folder, names):
    """Give the server that will run on this folder people who came on an earlier night."""
    with closing(Database(folder / HOSTED_FILE)) as database:
        database.sql.execute("PRAGMA synchronous = OFF")
        roster = Roster(database)
        for name in names:
            roster.enrol(name)


async def start(*sessions):
    sessions[0].send(requests.Start(), sessions[0].host)
    await until(lambda: all(session.turns.view for session in sessions))


async def lift(session):
    """Wait for the curtain's guard, as a person must."""
    turns = session.turns
    await until(lambda: turns.behind_curtain and (turns.lift_curtain() or turns.curtain.lifted))


async def take_turn(*sessions):
    """Make one move, wherever the turn is. Returns False once the round is over."""
    mover = await until(lambda: next((s for s in sessions if s.turns.mover or s.turns.view.is_over), None))
    if mover.turns.view.is_over:
        return False
    if mover.turns.shared and not mover.turns.curtain.lifted:
        await lift(mover)
    position = mover.table.position
    mover.turns.play(mover.turns.legal[0])
    await until(lambda: mover.table.position > position)
    return True


async def play_round(*sessions):
    while await take_turn(*sessions):
        pass
    await until(lambda: all(s.turns.view.is_over and s.history.up_to_date for s in sessions))
