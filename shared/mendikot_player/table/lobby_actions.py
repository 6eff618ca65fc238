"""What can be done in the lobby."""

from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from itertools import permutations
from math import ceil

from msgspec.structs import asdict, replace

from mendikot_protocol import requests
from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules.options import OPTIONS, change_rule

from ..core.actions import Action, ActionContext, Unlisted
from ..core.dialogs import Choice
from ..core.offers import ActionId, Group, Offer
from ..text import msg, plural
from . import rule_actions, seats
from .lobby import crowding, start_label

_START = Offer(ActionId.START, msg("Start the match"), "start", main=True, group=Group.PLAY)
CHOOSE_RULE = Offer(ActionId.CHOOSE_RULE, msg("Change a rule"), "rules", group=Group.HOST)
_CHOOSE_SEAT = Offer(ActionId.CHOOSE_SEAT, msg("Choose a seat, and so a partner"), "seat", group=Group.PEOPLE)
_SWAP = Offer(ActionId.SWAP, msg("Swap two seats"), "swap", group=Group.HOST)
_SHUFFLE = Offer(ActionId.SHUFFLE, msg("Shuffle the partners"), "shuffle", group=Group.HOST)
_ROTATE = Offer(ActionId.ROTATE, msg("Rotate the partners"), "rotate", group=Group.HOST)
REMOVE = Offer(ActionId.REMOVE, msg("Remove someone who has gone home"), "remove", group=Group.HOST)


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
        yield Action(CHOOSE_RULE, rule_actions.choose_rule, (context,))
    by_list = not context.frontend.input.is_touch  # or else the seats themselves are tapped
    if by_list:
        yield Action(_CHOOSE_SEAT, seats.change_places, (context, table))
    if host and by_list:
        yield Action(_SWAP, seats.swap, (context, table))
        yield from rule_actions.bot_levels(context, table)
    if host:
        yield context.sending(_SHUFFLE, requests.MixPartners("shuffle"), host)
        yield context.sending(_ROTATE, requests.MixPartners("rotate"), host)
        if seats.others_at(session, table):
            yield Action(REMOVE, seats.remove, (context, table, False))
            yield Action(seats.KEEP_OUT, seats.remove, (context, table, True))
    yield from rule_actions.preset_actions(context, table)


def unlisted(context: ActionContext, table: TableInfo, typed: str) -> Unlisted:
    session, numbers = context.session, range(len(table.seats))
    sitting = {ActionId.SIT.of(seat): partial(seats.sit, context, seat) for seat in numbers}
    swapping = {
        ActionId.SWAP.of(f"{one}-{other}"): partial(session.send, requests.Swap(one, other), session.host)
        for one, other in permutations(numbers, 2)
    }
    return {**rule_actions.unlisted(context, table, typed), **sitting, **swapping}


async def seat_everyone(
    context: ActionContext, table: TableInfo, *others: tuple[Choice, Callable[[], Awaitable[None]]]
) -> None:
    """Ask how more people than seats shall play. A feature may know of other ways."""
    standing = sum(not person.watching for person in table.onlookers)
    people = standing + sum(seat.person is not None for seat in table.seats)
    ways: list[tuple[Choice, requests.Request | Callable[[], Awaitable[None]]]] = []
    if seats := next((seats for seats in OPTIONS["players"] if seats >= people), None):
        bigger = Choice(msg("One table of {seats}", seats=seats), msg("everyone in one game"))
        ways.append((bigger, requests.SetRules(asdict(change_rule(table.rules, "players", seats)))))
    if (tables := ceil(people / table.rules.players)) > 1:
        more = Choice(plural("{count} table", "{count} tables", tables), msg("each plays its own match"))
        ways.append((more, requests.SpreadOut()))
    ways += others
    ways.append((Choice(msg("Start as we are"), msg("the others watch")), requests.Start()))
    question = plural("How shall {count} person play?", "How shall {count} people play?", people)
    if (index := await context.choose(question, [choice for choice, _ in ways])) is not None:
        if isinstance(way := ways[index][1], requests.Request):
            context.session.send(way, context.session.host)
        else:
            await way()
