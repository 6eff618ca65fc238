"""What can be done in the lobby."""

from collections.abc import Iterator

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.replies import TableInfo

from ..scenes.lobby import crowding, start_label
from ..scenes.offers import ActionId, Offer
from ..text import msg
from . import planning, presets, rules, seats
from .action import Action, ActionContext

_START = Offer(ActionId.START, msg("Start the match"), "start", main=True)
_CHOOSE_RULE = Offer(ActionId.CHOOSE_RULE, msg("Change a rule"), "rules")
_CHOOSE_SEAT = Offer(ActionId.CHOOSE_SEAT, msg("Choose a seat, and so a partner"), "seat")
_SWAP = Offer(ActionId.SWAP, msg("Swap two seats"), "swap")
_SHUFFLE = Offer(ActionId.SHUFFLE, msg("Shuffle the partners"), "shuffle")
_ROTATE = Offer(ActionId.ROTATE, msg("Rotate the partners"), "rotate")
_PLAN = Offer(ActionId.PLAN_EVENING, msg("Run a club evening"), "evening")
_REMOVE = Offer(ActionId.REMOVE, msg("Remove someone who has gone home"), "remove")


def actions(context: ActionContext, table: TableInfo) -> Iterator[Action]:
    session, host = context.session, context.session.host
    if session.turns.me.watch:
        return
    if host:
        start = replace(_START, label=start_label(table))
        if crowding(table):
            yield Action(start, planning.seat_everyone, (context, table))
        else:
            yield context.sending(start, requests.Start(), host)
        yield Action(_CHOOSE_RULE, rules.choose_rule, (context,))
    yield Action(_CHOOSE_SEAT, seats.change_places, (context, table))
    yield from seats.sharing(context, in_lobby=True)
    if host:
        yield Action(_SWAP, seats.swap, (context, table))
        yield context.sending(_SHUFFLE, requests.MixPartners("shuffle"), host)
        yield context.sending(_ROTATE, requests.MixPartners("rotate"), host)
        yield from rules.bot_levels(context, table)
        if context.server is None or not context.server.private:
            yield Action(_PLAN, planning.plan_evening, (context,))
        if seats.others_at(session, table):
            yield Action(_REMOVE, seats.remove, (context, table))
    yield from presets.actions(context, table)


def unlisted(context: ActionContext, table: TableInfo, typed: str) -> Iterator[Action]:
    yield from rules.row_actions(context, table, typed)
    for seat in range(len(table.seats)):
        yield Action(Offer(ActionId.SIT.of(seat), msg("Sit here")), seats.sit, (context, seat))
