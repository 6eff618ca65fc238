"""An evening in the list of tables."""

from collections.abc import Sequence

from msgspec.structs import replace

from mendikot_protocol.evening import EveningPhase, EveningSummary
from mendikot_protocol.replies import TableSummary, Welcome

from ..table.table_list import ListedTable, ordinary
from ..text import Text, msg


def on_offer(tables: Sequence[TableSummary], watch: bool = False) -> list[ListedTable]:
    """An evening chooses its players' tables, so it is one entry. A watcher may also pick any of them."""
    parts = [table for table in tables if table.evening]
    present, watching = sum(part.present for part in parts), sum(part.watching for part in parts)
    return [
        _listed(replace(table, present=present, watching=watching) if is_room(table) else table)
        for table in tables
        if watch or not table.evening or is_room(table)
    ]


def is_room(table: TableSummary) -> bool:
    return table.evening is not None and table.evening.table is None


def server_name(welcome: Welcome) -> Text:
    return next((one.name for one in on_offer(welcome.tables) if one.table.present), msg("A game"))


def _listed(table: TableSummary) -> ListedTable:
    if (evening := table.evening) is None:
        return ordinary(table)
    name = msg("Table {number}", number=evening.table) if evening.table else msg("A club evening")
    return ListedTable(table, name, _status(table, evening), evening)


def _status(table: TableSummary, evening: EveningSummary) -> Text:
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
