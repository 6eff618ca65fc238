"""Sharing a device with another player, and taking over a seat."""

from collections.abc import Iterator
from enum import Enum, auto

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.replies import TableInfo

from ..core.actions import Action, ActionContext, ask_name
from ..core.offers import ActionId, Group, Offer, Place
from ..core.session.connection import Arrival, Connection
from ..core.session.people import free_seats
from ..table.seats import choose_seat
from ..text import msg
from . import signing, vouching

_CLAIM = Offer(ActionId.CLAIM, msg("Take a seat"), "seat", "+", msg("take a seat"), group=Group.PLAY)


class PeopleCue(Enum):
    ADD_PLAYER = auto()
    DROP_PLAYER = auto()
    WHO_ELSE = auto()
    USE_THE_CODE = auto()


def sharing(context: ActionContext, in_lobby: bool) -> Iterator[Action]:
    cues = context.frontend.input.cues
    add = Offer("add_player", cues[PeopleCue.ADD_PLAYER], "add", group=Group.PEOPLE, place=Place.MENU)
    drop = Offer("drop_player", cues[PeopleCue.DROP_PLAYER], "drop", group=Group.PEOPLE)
    if in_lobby:
        add, drop = replace(add, key="+", short=msg("add player")), replace(drop, key="-")
    if not context.session.turns.me.watch:
        yield Action(add, _add_player, (context,))
    if len(context.session.players.all) > 1:
        yield Action(drop, _drop_player, (context,))


def claiming(context: ActionContext, table: TableInfo) -> Iterator[Action]:
    if standing := [player for player in context.session.players.all if _seats_for(player, table)]:
        main = not (context.session.players.seated or any(map(vouching.waiting_of, standing)))
        yield Action(replace(_CLAIM, main=main), _claim, (context, table, standing))


async def _add_player(context: ActionContext) -> None:
    question = context.frontend.input.cues[PeopleCue.WHO_ELSE]
    name = await ask_name(context.frontend, question)
    if name and await signing.add_by_name(context, name, Arrival()):
        context.session.players.remember_companions()


async def _drop_player(context: ActionContext) -> None:
    players = context.session.players
    player = await context.which(msg("Who is leaving?"), list(players.all))
    if player and player in players.all and len(players.all) > 1:
        await players.remove(player)


def _seats_for(player: Connection, table: TableInfo) -> list[int]:
    """Someone who is waiting to be let in may have a bot's seat, unless a seat of their own is here."""
    if player.seat is not None or player.watch:
        return []
    if (waiting := vouching.waiting_of(player)) is None:
        return free_seats(table)
    if waiting.seat is not None or any(seat.name == waiting.name for seat in table.seats):
        return []
    return [number for number, seat in enumerate(table.seats) if seat.person is None]


async def _claim(context: ActionContext, table: TableInfo, standing: list[Connection]) -> None:
    session = context.session
    if (player := await context.which(msg("Who wants a seat?"), standing)) is None:
        return
    seats = sorted(_seats_for(player, table), key=lambda number: table.seats[number].person is not None)
    if (seat := await choose_seat(context, table, msg("Take over from whom?"), seats)) is None:
        return
    holder = table.seats[seat]
    if (same := holder.person is not None and await signing.is_really(context, holder.name)) is None:
        return
    session.send(requests.Identify(holder.person) if same and holder.person else requests.Claim(seat), player)
    await session.settled()
    if not same and player.refusal == Code.NOBODY_TO_ASK and (code := await vouching.ask_code(context)):
        session.send(requests.Claim(seat, code), player)
