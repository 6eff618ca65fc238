"""A table for trying a move again, or for a puzzle: one position, no socket, and nothing saved."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from random import Random

from mendikot_player.study.device import Practice, PracticeTables, Script
from mendikot_protocol.setup import Setup
from mendikot_shared.rules import Round, View

from ..live.tables import DEFAULT_LEVEL, DEFAULT_PACE, LiveTables
from ..live.thoughts import Think
from ..net.admission import Admission
from ..net.context import Context
from ..net.handler import Handler
from ..net.in_process import Channel, InProcessPeer
from ..store.database import Database
from ..store.journal import Journal
from ..store.people import Person, Roster
from ..table.model import Member, Table, new_table
from ..table.play import set_deal, with_round
from ..workers.pool import WorkerPool
from ..workers.worker import Thought


@asynccontextmanager
async def practice_tables(setting: Practice, think: Think | None = None) -> AsyncIterator[PracticeTables]:
    """Without a script the bots use `think`, which a running server can lend, or else new workers."""
    position, seat, names, pace, script = setting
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
            LiveTables(Journal(database), think, Setup(), private=True), Roster(database), Admission()
        )
        stack.push_async_callback(_close, context)
        devices, tokens = zip(*map(context.roster.enrol, names), strict=True)
        people = [device.person for device in devices]
        context.tables.run(context.journal.add(_table_at(position, people, seat, pace)))
        yield PracticeTables(
            partial(_connect, context), context.journal.server_id, people[seat].id, tokens[seat]
        )


def _connect(context: Context) -> Channel:
    return Channel(InProcessPeer(partial(Handler, context), "127.0.0.1", local=True))


def _table_at(position: Round, people: Sequence[Person], seat: int, pace: str | None) -> Table:
    table = new_table(0, position.rules, DEFAULT_LEVEL, pace or DEFAULT_PACE)
    table = table.but(members=tuple(Member(one.id, one.name, away_since=0, face=one.face) for one in people))
    for place, person in enumerate(people):
        table = table.with_seat(place, person=person.id, stand_in=place != seat)
    return with_round(set_deal(table, position.deal, Random()), position)


async def _scripted(script: Script, view: View, _level: str, _match: object) -> Thought:
    return Thought(await script(view))


async def _close(context: Context) -> None:
    context.admission.shut()
    await asyncio.sleep(0)  # lets each handler finish while the database is still open
    context.close()
