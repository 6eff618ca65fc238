"""Practice tables, for the lesson and for trying a move again: set cards, no socket, and nothing saved."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from random import Random
from typing import TypeAlias

from mendikot_protocol.setup import Setup
from mendikot_shared.rules import Move, Round, View

from ..live.tables import DEFAULT_LEVEL, DEFAULT_PACE, LiveTables
from ..live.thoughts import Think
from ..net.admission import Admission
from ..net.context import Context
from ..net.handler import Handler
from ..net.in_process import Channel, InProcessPeer
from ..people.roster import People, Person
from ..store.database import Database
from ..store.journal import Journal
from ..table.model import Member, Table, new_table
from ..table.play import set_deal, with_round
from ..workers.pool import WorkerPool
from ..workers.worker import Thought

Script: TypeAlias = Callable[[View], Awaitable[Move]]


class PracticeServer:
    """A private server whose one player has a seat at every table. They join with `token`."""

    def __init__(self, context: Context, player: Person, tables: list[int]) -> None:
        self._context = context
        self.server = context.journal.server_id
        self.person, self.token = player.id, player.token
        self.tables = tables  # one ID for each position, in order

    def connect(self) -> Channel:
        return Channel(InProcessPeer(partial(Handler, self._context), "127.0.0.1", local=True))


@asynccontextmanager
async def practice_tables(
    positions: Sequence[Round],
    seat: int,
    names: Sequence[str],
    pace: str | None,
    script: Script | None = None,
    think: Think | None = None,
) -> AsyncIterator[PracticeServer]:
    """Open a table at each position, with the player in `seat`. `names` are by seat.

    Bots play the other seats, standing in for any that are named. A `script` chooses their moves and the
    hints. Without one, `think` does, which lets a running server lend its workers; failing that, new workers.
    """
    async with AsyncExitStack() as stack:
        database = Database(None)
        stack.callback(database.close)
        if script:
            think = partial(_scripted, script)
        elif think is None:
            pool = WorkerPool()
            stack.push_async_callback(pool.close)
            think = pool.think
        context = Context(
            LiveTables(Journal(database), think, Setup(), private=True), People(database), Admission()
        )
        stack.push_async_callback(_close, context)
        people = [context.people.enrol(name) for name in names]
        tables = [context.journal.add(_table_at(position, people, seat, pace)) for position in positions]
        yield PracticeServer(context, people[seat], [context.tables.run(table).table.id for table in tables])


def _table_at(position: Round, people: Sequence[Person], seat: int, pace: str | None) -> Table:
    table = new_table(0, position.rules, DEFAULT_LEVEL, pace or DEFAULT_PACE)
    table = table.but(members=tuple(Member(person.id, person.name, away_since=0) for person in people))
    for place, person in enumerate(people):
        table = table.with_seat(place, person=person.id, stand_in=place != seat)
    return with_round(set_deal(table, position.deal, Random()), position)


async def _scripted(script: Script, view: View, _level: str, _match: object) -> Thought:
    return Thought(await script(view))


async def _close(context: Context) -> None:
    context.admission.shut()
    await asyncio.sleep(0)  # lets each handler finish while the database is still open
    context.close()
