"""The finished rounds of a match: their review and their record."""

from collections.abc import Iterator

from msgspec.structs import replace

from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules import Record

from ..core.actions import Action, ActionContext
from ..core.dialogs import Page, Paragraph
from ..core.errors import PlayerError
from ..core.offers import ActionId, Offer
from ..text import Verbatim, msg, plural
from .open_round import is_whole

_REVIEW = Offer(ActionId.REVIEW, msg("Review the last round"), "review", "r")
_LAST_TRICK = Offer(ActionId.LAST_TRICK, msg("Show the last trick"), "last", "l")
_SAVE = Offer(ActionId.SAVE_RECORD, msg("Save a record of this match"), "save", "w")


def looking_back_actions(context: ActionContext, table: TableInfo) -> Iterator[Action]:
    session, playing = context.session, table.phase == "playing"
    view = session.turns.view
    if session.history.rounds and context.review:
        yield Action(_REVIEW if playing else replace(_REVIEW, short=msg("review")), _review, (context, table))
    if view and view.tricks:
        offer = replace(_LAST_TRICK, short=msg("last trick")) if playing else _LAST_TRICK
        yield Action(offer, context.frontend.last_trick, (context.controls,))
    if session.history.rounds:
        offer = replace(_SAVE, short=msg("save record")) if table.phase == "match_over" else _SAVE
        yield Action(offer, _save, (context, table))


def saved(where: str, rounds: int) -> Page:
    lead = plural(
        "The record of {count} finished round is in", "The record of {count} finished rounds is in", rounds
    )
    return Page(msg("Saved"), (Paragraph(lead), Paragraph(Verbatim(where))))


async def _review(context: ActionContext, table: TableInfo) -> None:
    session, record = context.session, _record(context, table)
    player = await context.which(
        msg("Whose round shall we review?"), session.players.seated or [session.turns.me]
    )
    if player and context.review:
        if not all(is_whole(record.rules, round_) for round_ in record.rounds):
            raise PlayerError(
                msg("The server's record of this match does not add up, so it cannot be reviewed.")
            )
        await context.review(record, player.seat or 0, [round_.movers for round_ in session.history.rounds])


def _record(context: ActionContext, table: TableInfo) -> Record:
    return Record(table.rules, tuple(round_.record for round_ in context.session.history.rounds))


async def _save(context: ActionContext, table: TableInfo) -> None:
    record = _record(context, table)
    await context.frontend.show(saved(context.device.save_record(record), len(record.rounds)))
