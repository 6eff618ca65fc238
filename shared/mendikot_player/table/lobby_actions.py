"""What can be done in the lobby."""

from collections.abc import Iterator
from math import ceil

from msgspec.structs import asdict, replace

from mendikot_protocol import requests
from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules.options import CHOICES, change_rule

from ..core.actions import Action, ActionContext
from ..core.dialogs import Choice
from ..core.offers import ActionId, Offer
from ..evening import planning
from ..evening.planning import plan_evening
from ..text import msg, plural
from . import rule_actions, seats
from .lobby import crowding, start_label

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
            yield Action(start, seat_everyone, (context, table))
        else:
            yield context.sending(start, requests.Start(), host)
        yield Action(_CHOOSE_RULE, rule_actions.choose_rule, (context,))
    yield Action(_CHOOSE_SEAT, seats.change_places, (context, table))
    yield from seats.sharing(context, in_lobby=True)
    if host:
        yield Action(_SWAP, seats.swap, (context, table))
        yield context.sending(_SHUFFLE, requests.MixPartners("shuffle"), host)
        yield context.sending(_ROTATE, requests.MixPartners("rotate"), host)
        yield from rule_actions.bot_levels(context, table)
        if context.server is None or not context.server.private:
            yield Action(_PLAN, planning.plan_evening, (context,))
        if seats.others_at(session, table):
            yield Action(_REMOVE, seats.remove, (context, table))
    yield from rule_actions.preset_actions(context, table)


def unlisted(context: ActionContext, table: TableInfo, typed: str) -> Iterator[Action]:
    yield from rule_actions.row_actions(context, table, typed)
    for seat in range(len(table.seats)):
        yield Action(Offer(ActionId.SIT.of(seat), msg("Sit here")), seats.sit, (context, seat))


async def seat_everyone(context: ActionContext, table: TableInfo) -> None:
    standing = sum(not person.watching for person in table.onlookers)
    people = standing + sum(seat.person is not None for seat in table.seats)
    ways: list[tuple[Choice, requests.Request | None]] = []
    if seats := next((seats for seats in CHOICES["players"] if seats >= people), None):
        bigger = Choice(msg("One table of {seats}", seats=seats), msg("everyone in one game"))
        ways.append((bigger, requests.SetRules(asdict(change_rule(table.rules, "players", seats)))))
    if (tables := ceil(people / table.rules.players)) > 1:
        more = Choice(plural("{count} table", "{count} tables", tables), msg("each plays its own match"))
        ways.append((more, requests.SpreadOut()))
    ways.append((Choice(msg("A club evening"), msg("change tables, and crown a winner")), None))
    ways.append((Choice(msg("Start as we are"), msg("the others watch")), requests.Start()))
    question = plural("How shall {count} person play?", "How shall {count} people play?", people)
    if (index := await context.choose(question, [choice for choice, _ in ways])) is not None:
        if request := ways[index][1]:
            context.session.send(request, context.session.host)
        else:
            await plan_evening(context)
