"""The list of tables, and moving to another."""

from mendikot_protocol import requests
from mendikot_protocol.replies import TableSummary, Welcome

from ..core.actions import ActionContext
from ..core.dialogs import Choice
from ..core.session.session import Session
from ..core.session.updates import ChangedError
from ..text import Text, by_team, msg


def table_name(table: TableSummary) -> Text:
    return msg("{name}'s table", name=table.name) if table.name else msg("A new table")


def table_status(table: TableSummary) -> Text:
    seats = table.rules.players
    if table.phase == "lobby":
        return msg("{taken} of {seats} seats taken, in the lobby", taken=table.seated, seats=seats)
    if not table.present:
        return msg("Unfinished: round {round}, {score}", round=table.round, score=by_team(table.score))
    if table.seated < seats:
        return msg("Round {round}, a bot's seat is free", round=table.round)
    return msg("Round {round}, full, but you can watch", round=table.round)


def server_name(welcome: Welcome) -> Text:
    return next((table_name(table) for table in welcome.tables if table.present), msg("A game"))


async def choose_table(context: ActionContext) -> None:
    session = context.session
    session.send(requests.ListTables(), session.players.all[0])
    await session.settled()
    here = _table_id(session)
    while _table_id(session) == here:  # or else they have been given their old seat back meanwhile
        tables = session.tables.tables if session.tables else ()
        try:
            async with session.updates.while_unchanged(lambda: _outline(session)):
                index = await _choose(context, tables)
        except ChangedError:
            continue
        if index is None:
            if here is None:
                session.updates.end()
        elif index == len(tables):
            await _move(session, requests.OpenTable())
        elif tables[index].id != here:
            await _move(session, requests.GoTo(tables[index].id))
        return


def _table_id(session: Session) -> int | None:
    return session.table.id if session.table else None


def _outline(session: Session) -> object:
    """What an open list must keep up with. Redrawing it every round would lose the reader's place."""
    tables = session.tables.tables if session.tables else ()
    return _table_id(session), {(table.id, table.seated, table.phase == "lobby") for table in tables}


async def _choose(context: ActionContext, tables: tuple[TableSummary, ...]) -> int | None:
    session = context.session
    choices = [
        Choice(table_name(one), msg("you are here") if one.id == _table_id(session) else table_status(one))
        for one in tables
    ]
    if not session.turns.me.watch:
        choices.append(Choice(msg("Open another table"), msg("with rules of its own")))
    playing = session.players.seated and session.table and session.table.phase in ("playing", "round_over")
    warning = msg("If you move, a bot takes your seat.") if playing else None
    return await context.choose(msg("Which table?"), choices, warning)


async def _move(session: Session, request: requests.Request) -> None:
    first, *rest = session.players.all
    before = _table_id(session)
    session.send(request, first)
    await session.until(lambda: first.refusal or _table_id(session) not in (None, before))
    if table := session.table:
        for player in rest:
            session.send(requests.GoTo(table.id), player)
