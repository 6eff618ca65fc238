"""Who sits where: choosing, swapping and claiming seats, and sharing a device."""

from collections.abc import Iterator

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.events import PollKind
from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules.position import team_of

from ..core.actions import Action, ActionContext, ask_name
from ..core.dialogs import Choice
from ..core.input import Input
from ..core.offers import ActionId, Offer
from ..core.session.connection import Arrival, Connection
from ..core.session.people import free_seats, people_at
from ..core.session.session import Session
from ..people import identity
from ..text import TeamName, Text, Verbatim, msg
from .house_rules import level_name

_ADD = Offer(ActionId.ADD_PLAYER, msg("Add a player at this keyboard"), "add")
_DROP = Offer(ActionId.DROP_PLAYER, msg("Remove a player at this keyboard"), "drop")
_CLAIM = Offer(ActionId.CLAIM, msg("Take a seat"), "seat", "+", msg("take a seat"))


def sharing(context: ActionContext, in_lobby: bool) -> Iterator[Action]:
    add, drop = _ADD, _DROP
    if context.frontend.input is Input.TOUCH:
        add = replace(add, label=msg("Add a player on this device"))
        drop = replace(drop, label=msg("Remove a player on this device"))
    elif in_lobby:
        add, drop = replace(add, key="+", short=msg("add player")), replace(drop, key="-")
    if not context.session.turns.me.watch:
        yield Action(add, _add_player, (context,))
    if len(context.session.players.all) > 1:
        yield Action(drop, _drop_player, (context,))


def claiming(context: ActionContext, table: TableInfo) -> Iterator[Action]:
    players = context.session.players
    if _standing(context.session) and free_seats(table):
        asked = any(poll.kind != PollKind.UNDO and players.of(poll.person) for poll in table.polls)
        if not asked:
            yield Action(replace(_CLAIM, main=not players.seated), _claim, (context, table))


def others_at(session: Session, table: TableInfo) -> list[tuple[int, str]]:
    """The ID and name of everyone at another device."""
    return [(person, name) for person, name in people_at(table).items() if not session.players.of(person)]


async def choose_seat(
    context: ActionContext, table: TableInfo, question: Text, seats: list[int]
) -> int | None:
    def about(number: int) -> Choice:
        seat, team = table.seats[number], TeamName(team_of(number))
        if seat.person is None:
            detail = msg("{team:marked}, {level} bot", team=team, level=level_name(seat.level))
        else:
            detail = (
                msg("{team:marked}", team=team)
                if seat.away is None
                else msg("{team:marked}, away", team=team)
            )
        return Choice(Verbatim(seat.name), detail)

    index = await context.choose(question, [about(number) for number in seats])
    return None if index is None else seats[index]


async def sit(context: ActionContext, seat: int) -> None:
    elsewhere = [player for player in context.session.players.all if player.seat != seat]
    if player := await context.which(msg("Who sits there?"), elsewhere):
        context.session.send(requests.Sit(seat), player)


async def change_places(context: ActionContext, table: TableInfo) -> None:
    seat = await choose_seat(context, table, msg("Change places with whom?"), list(range(len(table.seats))))
    if seat is not None:
        await sit(context, seat)


async def swap(context: ActionContext, table: TableInfo) -> None:
    seats = list(range(len(table.seats)))
    if (one := await choose_seat(context, table, msg("Who moves?"), seats)) is None:
        return
    seats.remove(one)
    if (other := await choose_seat(context, table, msg("Changing places with whom?"), seats)) is not None:
        context.session.send(requests.Swap(one, other), context.session.host)


async def remove(context: ActionContext, table: TableInfo) -> None:
    people = others_at(context.session, table)
    index = await context.choose(msg("Who has gone home?"), [Choice(Verbatim(name)) for _, name in people])
    if index is not None:
        context.session.send(requests.Remove(people[index][0]), context.session.host)


async def _add_player(context: ActionContext) -> None:
    touch = context.frontend.input is Input.TOUCH
    question = msg("Who else is playing on this device?") if touch else msg("Who else is at this keyboard?")
    if (name := await ask_name(context.frontend, question)) and await identity.add_by_name(
        context, name, Arrival()
    ):
        context.session.players.remember_companions()


async def _drop_player(context: ActionContext) -> None:
    players = context.session.players
    player = await context.which(msg("Who is leaving?"), list(players.all))
    if player and player in players.all and len(players.all) > 1:
        await players.remove(player)


def _standing(session: Session) -> list[Connection]:
    return [player for player in session.players.all if player.seat is None and not player.watch]


async def _claim(context: ActionContext, table: TableInfo) -> None:
    player = await context.which(msg("Who wants a seat?"), _standing(context.session))
    if player is None:
        return
    # Their own seat comes first, if they have come from a device that died; then the bots'.
    name = player.given_name.casefold()
    seats = sorted(
        free_seats(table),
        key=lambda n: (table.seats[n].name.casefold() != name, table.seats[n].person is not None),
    )
    if (seat := await choose_seat(context, table, msg("Take over from whom?"), seats)) is None:
        return
    holder = table.seats[seat]
    if holder.person is not None:
        if (same := await identity.is_really(context, holder.name)) is None:
            return
        if same:
            await identity.identify(context, table, player, holder.person)
            return
        by_code = await identity.wants_code(context, table, player)
    else:
        by_code = identity.nobody_can_vouch(table, player)
    code = await identity.ask_code(context) if by_code else None
    if code or by_code is False:
        context.session.send(requests.Claim(seat, code), player)
