"""The finished rounds of a match: their review and their record."""

from collections.abc import Iterator

from msgspec.structs import replace

from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules import (
    IllegalMoveError,
    Record,
    RecordError,
    RoundRecord,
    Rules,
    read_record,
    replay,
    write_record,
)

from ..errors import PlayerError
from ..scenes import pages
from ..scenes.offers import ActionId, Offer
from ..text import msg
from .action import Action, ActionContext

_REVIEW = Offer(ActionId.REVIEW, msg("Review the last round"), "review", "r")
_LAST_TRICK = Offer(ActionId.LAST_TRICK, msg("Show the last trick"), "last", "l")
_SAVE = Offer(ActionId.SAVE_RECORD, msg("Save a record of this match"), "save", "w")


def actions(context: ActionContext, table: TableInfo) -> Iterator[Action]:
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


def is_whole(rules: Rules, written: RoundRecord) -> bool:
    """Whether a round that a server has sent is a fair deal, played to its end."""
    try:
        read_record(write_record(Record(rules, (written,))))
        return replay(rules, written.deal, written.moves).is_over
    except (RecordError, IllegalMoveError):
        return False


def _record(context: ActionContext, table: TableInfo) -> Record:
    return Record(table.rules, tuple(round_.record for round_ in context.session.history.rounds))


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


async def _save(context: ActionContext, table: TableInfo) -> None:
    record = _record(context, table)
    await context.frontend.show(pages.saved(context.device.save_record(record), len(record.rounds)))
