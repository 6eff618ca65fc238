"""The list of tables, and moving to another."""

from collections.abc import Sequence

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.evening import EveningPhase, EveningSummary
from mendikot_protocol.replies import TableSummary, Welcome

from ..core.actions import ActionContext
from ..core.dialogs import Choice
from ..core.session.session import Session
from ..core.session.updates import ChangedError
from ..text import Text, by_team, msg


def on_offer(tables: Sequence[TableSummary], watch: bool = False) -> list[TableSummary]:
    """An evening chooses its players' tables, so it is one entry. A watcher may also pick any of them."""
    parts = [table for table in tables if table.evening]
    present, watching = sum(part.present for part in parts), sum(part.watching for part in parts)
    return [
        replace(table, present=present, watching=watching) if is_room(table) else table
        for table in tables
        if watch or not table.evening or is_room(table)
    ]


def is_room(table: TableSummary) -> bool:
    return table.evening is not None and table.evening.table is None


def table_name(table: TableSummary) -> Text:
    if table.evening:
        number = table.evening.table
        return msg("Table {number}", number=number) if number else msg("A club evening")
    return msg("{name}'s table", name=table.name) if table.name else msg("A new table")


def table_status(table: TableSummary) -> Text:
    seats = table.rules.players
    if table.evening:
        return _evening_status(table, table.evening)
    if table.phase == "lobby":
        return msg("{taken} of {seats} seats taken, in the lobby", taken=table.seated, seats=seats)
    if not table.present:
        return msg("Unfinished: round {round}, {score}", round=table.round, score=by_team(table.score))
    if table.seated < seats:
        return msg("Round {round}, a bot's seat is free", round=table.round)
    return msg("Round {round}, full, but you can watch", round=table.round)


def _evening_status(table: TableSummary, evening: EveningSummary) -> Text:
    if evening.table:
        return msg("Game {game}, round {round}", game=evening.game, round=table.round)
    if evening.phase == EveningPhase.OVER:
        return msg("The evening is over")
    if evening.phase == EveningPhase.GATHERING and evening.has_seat:
        return msg("Gathering, and you can join")
    game = evening.game + (evening.phase != EveningPhase.PLAYING)
    if evening.has_seat:
        status = msg("Game {game} of {games}, and you can join")
    elif game < evening.games:
        status = msg("Game {game} of {games}, and you can wait for a seat")
    else:
        status = msg("Game {game} of {games}, and you can watch")
    return status.fill(game=game, games=evening.games)


def server_name(welcome: Welcome) -> Text:
    return next((table_name(table) for table in on_offer(welcome.tables) if table.present), msg("A game"))


async def choose_table(context: ActionContext) -> None:
    session = context.session
    session.send(requests.ListTables(), session.players.all[0])
    await session.settled()
    here = _table_id(session)
    while _table_id(session) == here:  # or else they have been given their old seat back meanwhile
        tables = _listed(session)
        try:
            async with session.updates.while_unchanged(lambda: _outline(session)):
                index = await _choose(context, tables)
        except ChangedError:
            continue
        if index is None:
            if here is None:
                session.updates.end()
        elif index == len(tables):
            await move(session, requests.OpenTable())
        elif tables[index].id != here:
            await move(session, requests.GoTo(tables[index].id))
        return


def _table_id(session: Session) -> int | None:
    return session.table.id if session.table else None


def _listed(session: Session) -> list[TableSummary]:
    return on_offer(session.tables.tables if session.tables else (), session.turns.me.watch)


def _outline(session: Session) -> object:
    """What an open list must keep up with. Redrawing it every round would lose the reader's place."""
    outlines = {(one.id, one.evening or one.seated, one.phase == "lobby") for one in _listed(session)}
    return _table_id(session), outlines


async def _choose(context: ActionContext, tables: Sequence[TableSummary]) -> int | None:
    session = context.session
    choices = [
        Choice(table_name(one), msg("you are here") if one.id == _table_id(session) else table_status(one))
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
