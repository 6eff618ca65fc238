"""The real server, run inside the client. No other part of the client knows the server's code."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from mendikot_protocol.replies import Standings
from mendikot_protocol.setup import Setup
from mendikot_server.net.listener import ListenError
from mendikot_server.service import Service
from mendikot_server.settings import DEFAULT_LEVEL, DEFAULT_PACE, Settings
from mendikot_server.store.database import HOSTED_FILE, LOCAL_FILE, StoreError, reading
from mendikot_server.store.nights import past_nights
from mendikot_server.table.model import Member, new_table
from mendikot_server.table.play import set_deal, with_round
from mendikot_server.workers.worker import Thought
from mendikot_shared.rules import Move, Round, View

from .address import Address
from .trouble import TroubleError

LOOPBACK = "127.0.0.1"


class OwnServer:
    def __init__(self, service: Service, private: bool) -> None:
        self._service, self.private = service, private
        self.address = Address(LOOPBACK, service.port)

    @property
    def seat_code(self) -> str:
        return self._service.seat_code

    def others(self, own: int) -> int:
        """How many people are connected, besides those at this keyboard."""
        return self._service.people_connected() - own


@asynccontextmanager
async def serving(
    folder: Path,
    setup: Setup,
    private: bool,
    announce: bool = False,
    password: str | None = None,
    web: bool = True,
) -> AsyncIterator[OwnServer]:
    if private:
        settings = Settings(database=folder / LOCAL_FILE, bind=LOOPBACK, port=0, private=True, setup=setup)
    else:
        settings = Settings(
            database=folder / HOSTED_FILE,
            announce=announce,
            attended=True,
            password=password,
            setup=setup,
            web=web,
        )
    async with _service(settings) as service:
        yield OwnServer(service, private)


class PracticeServer(NamedTuple):
    address: Address
    id: str
    person: int  # the player, who has a seat at every table
    token: str
    tables: list[int]


@asynccontextmanager
async def practising(
    positions: Sequence[Round],
    seat: int,
    names: Sequence[str],
    pace: str | None,
    script: Callable[[View], Awaitable[Move]] | None,
) -> AsyncIterator[PracticeServer]:
    """An unsaved table at each position. Bots play the other seats, standing in for any that are named."""

    async def scripted(view: View, _: str, _match: object) -> Thought:
        assert script
        return Thought(await script(view))

    settings = Settings(database=None, bind=LOOPBACK, port=0, private=True)
    async with Service(settings, think=scripted if script else None) as service:
        people, tables = [service._context.people.enrol(name) for name in names], []
        for position in positions:
            table = new_table(0, position.rules, DEFAULT_LEVEL, pace or DEFAULT_PACE)
            table = table.but(members=tuple(Member(one.id, one.name, away_since=0) for one in people))
            for place, person in enumerate(people):
                table = table.with_seat(place, person=person.id, stand_in=place != seat)
            table = with_round(set_deal(table, position.deal, Random()), position)
            tables.append(service.tables.run(service._context.journal.add(table)).table.id)
        address, player = Address(LOOPBACK, service.port), people[seat]
        yield PracticeServer(address, service.server_id, player.id, player.token, tables)


def saved_nights(folder: Path, most: int) -> list[Standings]:
    nights = []
    try:
        for path in (folder / HOSTED_FILE, folder / LOCAL_FILE):
            if path.exists():
                with reading(path) as sql:
                    nights += past_nights(sql, most)
    except StoreError as error:
        raise TroubleError(str(error)) from error
    return nights


def _service(settings: Settings) -> Service:
    try:
        return Service(settings)
    except (StoreError, ListenError) as error:
        if isinstance(error, ListenError) and error.busy and settings.port:
            # The lobby shows the address in full, so any port will do.
            return _service(replace(settings, port=0))
        raise TroubleError(str(error)) from error
