"""The list of tables, and moving to another."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeAlias

from mendikot_protocol import requests
from mendikot_protocol.replies import TableSummary

from ..core.actions import ActionContext
from ..core.dialogs import Choice
from ..core.session.session import Session
from ..core.session.updates import ChangedError
from ..text import Text, by_team, msg


class ListedTable(NamedTuple):
    table: TableSummary
    name: Text
    status: Text
    # What an open list must keep up with. Redrawing it every round would lose the reader's place.
    outline: Hashable


Listing: TypeAlias = Callable[[Sequence[TableSummary]], list[ListedTable]]


def ordinary(table: TableSummary) -> ListedTable:
    name = msg("{name}'s table", name=table.name) if table.name else msg("A new table")
    return ListedTable(table, name, _status(table), (table.seated, table.phase == "lobby"))


def every_table(tables: Sequence[TableSummary]) -> list[ListedTable]:
    return list(map(ordinary, tables))


def _status(table: TableSummary) -> Text:
    seats = table.rules.players
    if table.phase == "lobby":
        return msg("{taken} of {seats} seats taken, in the lobby", taken=table.seated, seats=seats)
    if not table.present:
        return msg("Unfinished: round {round}, {score}", round=table.round, score=by_team(table.score))
    if table.seated < seats:
        return msg("Round {round}, a bot's seat is free", round=table.round)
    return msg("Round {round}, full, but you can watch", round=table.round)


async def choose_table(context: ActionContext, listing: Listing = every_table) -> None:
    session = context.session

    def listed() -> list[ListedTable]:
        return listing(session.tables.tables if session.tables else ())

    def outline() -> object:
        return _table_id(session), {(one.table.id, one.outline) for one in listed()}

    session.send(requests.ListTables(), session.players.all[0])
    await session.settled()
    here = _table_id(session)
    while _table_id(session) == here:  # or else they have been given their old seat back meanwhile
        tables = listed()
        try:
            async with session.updates.while_unchanged(outline):
                index = await _choose(context, tables)
        except ChangedError:
            continue
        if index is None:
            if here is None:
                session.updates.end()
        elif index == len(tables):
            await move(session, requests.OpenTable())
        elif tables[index].table.id != here:
            await move(session, requests.GoTo(tables[index].table.id))
        return


def _table_id(session: Session) -> int | None:
    return session.table.id if session.table else None


async def _choose(context: ActionContext, tables: Sequence[ListedTable]) -> int | None:
    session = context.session
    choices = [
        Choice(one.name, msg("you are here") if one.table.id == _table_id(session) else one.status)
        for one in tables
    ]
    if not session.turns.me.watch:
        choices.append(Choice(msg("Open another table"), msg("with rules of its own")))
    return await context.choose(msg("Which table?"), choices, cost_of_moving(session))


def cost_of_moving(session: Session) -> Text | None:
    playing = session.players.seated and session.table and session.table.phase in ("playing", "round_over")
    return msg("If you move, a bot takes your seat.") if playing else None


async def move(session: Session, request: requests.Request) -> None:
    first, *rest = session.players.all
    before = _table_id(session)
    session.send(request, first)
    await session.until(lambda: first.refusal or _table_id(session) not in (None, before))
    if table := session.table:
        for player in rest:
            session.send(requests.GoTo(table.id), player)
