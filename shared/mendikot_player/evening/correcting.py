"""Finding a round among an evening's games and tables, and correcting it, on the night or afterwards."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias

from mendikot_protocol import requests
from mendikot_protocol.replies import GameTables

from ..core.actions import ActionContext
from ..core.dialogs import Choice
from ..scorekeeping import rounds
from ..text import Joint, Text, listed, msg, sentences
from .sheets import sheets_of

Fetch: TypeAlias = Callable[[int], Awaitable[GameTables | None]]  # a game, by its number


async def which_game(context: ActionContext, games: int, fetch: Fetch) -> GameTables | None:
    choices = [Choice(msg("Game {game}", game=game + 1)) for game in range(games)]
    index = await context.choose(msg("Which game?"), choices, start=games - 1) if games > 1 else 0
    return None if index is None else await fetch(index + 1)


def teams_at(sheet: rounds.Sheet) -> Text:
    return listed(map(sheet.team, (0, 1)), Joint.COMMA)


async def ask_correction(
    context: ActionContext, found: GameTables, in_play: bool
) -> requests.CorrectRound | None:
    sheets = sheets_of(found.game, found.rules, found.tables)
    choices = [Choice(msg("Table {number}", number=sheet.table), teams_at(sheet)) for sheet in sheets]
    if (index := await context.choose(msg("Which table?"), choices) if len(sheets) > 1 else 0) is None:
        return None
    may_add = len(sheets[index].entered) < (found.rules.deals or 0)
    return await rounds.correct(context, sheets[index], in_play, may_add)


def change_in_words(before: GameTables, after: GameTables, table: int) -> Text | None:
    old, new = (sheets_of(it.game, it.rules, it.tables)[table - 1] for it in (before, after))
    change = rounds.changes(old, new)
    return change and sentences(msg("Game {game}, table {table}.", game=after.game, table=table), change)
