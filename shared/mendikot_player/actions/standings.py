"""Reading tonight's standings, and the host's corrections to them."""

from collections.abc import Callable, Iterator, Sequence

from mendikot_protocol import requests
from mendikot_protocol.replies import Standing, TableInfo

from ..device import Input
from ..scenes import pages
from ..scenes.dialogs import Choice, Grid, Menu, Page
from ..scenes.offers import ActionId, Offer
from ..scenes.standings import standings_grid
from ..session.session import Session
from ..session.updates import ChangedError
from ..text import Text, Verbatim, msg, plural
from .action import Action, ActionContext

_SCORE_SHEET = Offer(ActionId.SCORE_SHEET, msg("Show the score sheet"), "score", "v", msg("scores"))
_STANDINGS = Offer(ActionId.STANDINGS, msg("Show tonight's standings"), "score", "v", msg("standings"))
_CORRECT = Offer(ActionId.CORRECT_STANDINGS, msg("Correct the standings"), "correct")


def actions(context: ActionContext, table: TableInfo) -> Iterator[Action]:
    session = context.session
    if table.match:
        yield Action(_SCORE_SHEET, _show, (context, _score_sheet))
    elif session.history.standings and session.history.standings.rows:
        yield Action(_STANDINGS, _show, (context, _standings))
    if session.host and (len(rows := _people(session)) > 1 or any(row.aliases for row in rows)):
        yield Action(_CORRECT, _correct, (context,))


def _people(session: Session) -> list[Standing]:
    """The rows that can be corrected. Release 1's server gives none an ID."""
    standings = session.history.standings
    return [row for row in standings.rows if row.person is not None] if standings else []


def _grid(context: ActionContext) -> Grid | None:
    standings, narrow = context.session.history.standings, context.frontend.input is Input.TOUCH
    if standings and standings.rows:
        return standings_grid(standings, context.session.players.ids, narrow)
    return None


def _score_sheet(context: ActionContext) -> Page:
    return pages.score_sheet(context.session.history.rounds, _grid(context))


def _standings(context: ActionContext) -> Page:
    grid = _grid(context)
    return Page(msg("Tonight's standings"), (grid,) if grid else ())


async def _show(context: ActionContext, page: Callable[[ActionContext], Page]) -> None:
    """The page is shown afresh whenever a round ends, at this table or at another."""
    history, updates = context.session.history, context.session.updates
    while True:
        try:
            async with updates.while_unchanged(lambda: (history.standings, len(history.rounds))):
                return await context.frontend.show(page(context))
        except ChangedError:
            continue


async def _correct(context: ActionContext) -> None:
    rows = _people(context.session)
    merged = [(alias, row) for row in rows for alias in row.aliases]
    choices = [Choice(msg("Two rows are one person"))] * (len(rows) > 1) + [
        Choice(msg("Part {name} from {other}", name=alias.name, other=row.name), msg("they are two people"))
        for alias, row in merged
    ]
    index = await context.frontend.choose(Menu(_CORRECT.label, tuple(choices), is_question=False))
    if index is None:
        return
    place = index - (len(choices) - len(merged))
    request = await _merging(context, rows) if place < 0 else requests.Part(merged[place][0].person)
    if request and (host := context.session.host):
        context.session.send(request, host)
        await context.session.settled()
        if not host.refusal:
            await _show(context, _standings)


async def _merging(context: ActionContext, rows: Sequence[Standing]) -> requests.Merge | None:
    if (kept := await _which_row(context, msg("Whose row stays?"), rows)) is None:
        return None
    question = msg("Which other row is also {name}?", name=kept.name)
    other = await _which_row(context, question, [row for row in rows if row is not kept])
    return requests.Merge(other.person, kept.person) if other and other.person and kept.person else None


async def _which_row(context: ActionContext, question: Text, rows: Sequence[Standing]) -> Standing | None:
    choices = [
        Choice(Verbatim(row.name), plural("{count} round played", "{count} rounds played", row.rounds_played))
        for row in rows
    ]
    index = await context.choose(question, choices)
    return None if index is None else rows[index]
