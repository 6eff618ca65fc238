"""A night that had an evening. The evening's ranking stands for the night, so no other is shown beside it."""

import time
from collections.abc import Collection, Sequence
from functools import partial

from msgspec.structs import replace

from mendikot_protocol.evening import EveningResult
from mendikot_protocol.replies import Standings, TableInfo

from ..core.actions import Action, ActionContext, inserted
from ..core.dialogs import Block, Grid, Heading, Page, Paragraph
from ..core.offers import ActionId, Group, Offer
from ..table import picture, standings
from ..table.poster import Placed, Portrait, Poster, Ranking
from ..text import Day, msg, plural
from . import evening_words
from .board import EveningContext
from .csv import evening_csv

PAST_NIGHTS = msg("Past nights")
NO_NIGHTS = msg("Nothing yet. Each night's standings will be here once you have played.")
SAVE = Offer("save_ranking", msg("Save the ranking as a spreadsheet"), "spreadsheet", group=Group.LOOK_BACK)


def adapted(context: EveningContext, table: TableInfo, usual: list[Action]) -> list[Action]:
    """Have the table's own standings and picture show tonight's evening, and keep its ranking on offer."""
    night, board = context.session.history.standings, context.board
    ended = night.main_evening if night and not board else None
    if not (ended or board):
        return usual

    def fitted(action: Action) -> Action:
        if action.offer.id in (ActionId.STANDINGS, ActionId.SCORE_SHEET):
            return Action(action.offer, standings.show, (context, partial(_tonight, context)))
        if action.offer.id == ActionId.SAVE_PICTURE and ended:
            return Action(action.offer, _save_picture, (context, table, ended))
        return action

    save = [Action(SAVE, save_ranking, (context, ended))] if ended and table.phase != "playing" else []
    return inserted(list(map(fitted, usual)), save, (ActionId.SAVE_PICTURE, ActionId.SETTINGS))


def night_blocks(night: Standings, readers: Collection[int] = (), narrow: bool = False) -> list[Block]:
    """`readers` are the people at this device. A narrow grid fits a phone."""
    if (main := night.main_evening) is None:
        return [standings.standings_grid(night, readers, narrow)]
    own = {id_ for row in night.rows if not (ids := standings.ids_in(row)).isdisjoint(readers) for id_ in ids}
    blocks: list[Block] = []
    for evening in (main, *(other for other in night.evenings if other is not main)):
        title = msg("The evening: {plan:lower}", plan=evening_words.plan_in_brief(evening.plan))
        ranked_by = Paragraph(evening_words.how_it_is_ranked(evening.plan))
        blocks += [Heading(title), _grid(evening, {*own, *readers}), ranked_by]
    by_name = sorted((replace(row, rank=None) for row in night.rows), key=lambda row: row.name.casefold())
    matches = standings.standings_grid(replace(night, rows=tuple(by_name)), readers, narrow)
    return [*blocks, Heading(msg("Matches and rounds won")), matches]


def past_nights(nights: Sequence[Standings]) -> Page:
    blocks: list[Block] = []
    for night in nights:
        heading = plural("{day}: {count} match", "{day}: {count} matches", night.games, day=Day(night.since))
        blocks += [Heading(heading), *night_blocks(night)]
    return Page(PAST_NIGHTS, tuple(blocks or [Paragraph(NO_NIGHTS)]))


async def save_ranking(context: ActionContext, evening: EveningResult) -> None:
    await context.save("csv", evening_csv(evening), msg("The ranking is in"))


def poster_of(context: ActionContext, table: TableInfo, evening: EveningResult) -> Poster:
    scores = evening_words.scores_in_full(evening.plan, evening.ranking)
    rows = (
        Placed(row.rank, Portrait(row.name, row.face, row.rank == 1), score)
        for row, score in zip(evening.ranking, scores, strict=True)
        if row.rank
    )
    night = context.session.history.standings
    footer = picture.footer(table, night.since if night and night.rows else time.time())
    plan = evening_words.plan_in_brief(evening.plan)
    return Poster(msg("Winners of the evening"), plan, Ranking(tuple(rows)), footer)


async def _save_picture(context: ActionContext, table: TableInfo, evening: EveningResult) -> None:
    await picture.save_one(context, table, poster_of(context, table, evening))


def _grid(evening: EveningResult, readers: Collection[int]) -> Grid:
    own = tuple(place for place, row in enumerate(evening.ranking) if row.person in readers)
    return replace(evening_words.ranking_grid(evening.plan, evening.ranking), own=own)


def _tonight(context: EveningContext) -> list[Block]:
    night, board, readers = context.session.history.standings, context.board, context.session.players.ids
    if board:
        return [_grid(EveningResult(board.plan, board.ranking), readers)] if board.ranking else []
    return night_blocks(night, readers, context.frontend.input.is_touch) if night else []
