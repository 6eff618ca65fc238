"""A real server and real sessions in the test's own event loop."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

from mendikot_client.address import Address
from mendikot_client.link import Route
from mendikot_client.session import Session
from mendikot_client.storage import Storage
from mendikot_client.wire import probe
from mendikot_protocol import requests
from mendikot_protocol.setup import Setup
from mendikot_server.service import Service
from mendikot_server.settings import Settings
from mendikot_shared.rules import make_rules


async def until(condition):
    async with asyncio.timeout(30):
        while not (found := condition()):
            await asyncio.sleep(0.001)
    return found


class Evening:
    def __init__(self, folder, stack, pace, password, rules):
        self.folder, self._stack = folder, stack
        self._setup, self._password = Setup(make_rules(rules), "easy", pace), password
        self.address, self.service = Address("127.0.0.1", 0), None

    async def start_server(self, file="hosted.sqlite"):
        host, port = self.address
        settings = Settings(
            database=self.folder / file, bind=host, port=port, password=self._password, setup=self._setup
        )
        self.service = await Service(settings).__aenter__()
        self.address = Address(host, self.service.port)

    async def stop_server(self):
        service, self.service = self.service, None
        if service:
            await service.__aexit__()

    async def laptop(self, *names, folder=None, watch=False, via=None):
        storage = Storage(self.folder / (folder or names[0]))
        route = Route(via or self.address, (await probe(self.address)).server, storage, self._password)
        session = Session(route, str(self.address))
        self._stack.push_async_callback(session.close, False)
        for name in names:
            await session.party.add(name, watch)
        await session.settled()
        return session

    @property
    def round(self):
        """The whole truth, which no client has."""
        return next(iter(self.service.tables.runners.values())).table.match.round


@asynccontextmanager
async def evening(folder, pace="instant", password=None, **rules):
    async with AsyncExitStack() as stack:
        night = Evening(folder, stack, pace, password, rules)
        await night.start_server()
        stack.push_async_callback(night.stop_server)
        yield night


async def start(*sessions):
    sessions[0].send(requests.Start(), sessions[0].host)
    await until(lambda: all(session.view for session in sessions))


async def lift(session):
    """Wait for the curtain's guard, as a person must."""
    await until(lambda: session.behind_curtain and (session.lift_curtain() or session.curtain.lifted))


async def take_turn(*sessions):
    """Make one move, wherever the turn is. Returns False once the round is over."""
    mover = await until(lambda: next((s for s in sessions if s.mover or s.view.is_over), None))
    if mover.view.is_over:
        return False
    if mover.shared and not mover.curtain.lifted:
        await lift(mover)
    position = mover.table.position
    mover.play(mover.legal[0])
    await until(lambda: mover.table.position > position)
    return True


async def play_round(*sessions):
    while await take_turn(*sessions):
        pass
    await until(lambda: all(s.view.is_over and s.ledger.up_to_date for s in sessions))
