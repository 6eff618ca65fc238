"""Sharing a device with another player, and taking over a seat."""

from collections.abc import Iterator
from enum import Enum, auto

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.events import PollKind
from mendikot_protocol.replies import TableInfo

from ..core.actions import Action, ActionContext, ask_name, inserted
from ..core.offers import ActionId, Group, Offer, Place
from ..core.session.connection import Arrival, Connection
from ..core.session.people import free_seats
from ..core.session.session import Session
from ..table.feature import Feature
from ..table.seats import choose_seat
from ..text import msg
from . import identity

_CLAIM = Offer(ActionId.CLAIM, msg("Take a seat"), "seat", "+", msg("take a seat"), group=Group.PLAY)
_AFTER_CLAIM = ActionId.SET_ASIDE, ActionId.TO_LOBBY, ActionId.LAST_TRICK, ActionId.SCORE_SHEET
_AFTER_SHARING = ActionId.SWAP, ActionId.STANDINGS, ActionId.CHAT, ActionId.SETTINGS


class PeopleCue(Enum):
    ADD_PLAYER = auto()
    DROP_PLAYER = auto()
    WHO_ELSE = auto()


class People(Feature):
    def actions(self, usual: list[Action]) -> list[Action]:
        context, table = self.context, self.session.table
        if table is None:
            return usual
        if table.match:
            usual = inserted(usual, _claiming(context, table), _AFTER_CLAIM)
        usual = inserted(usual, _sharing(context, table.match is None), _AFTER_SHARING)
        return inserted(usual, identity.actions(context, table), (ActionId.CHAT, ActionId.SETTINGS))


def _sharing(context: ActionContext, in_lobby: bool) -> Iterator[Action]:
    cues = context.frontend.input.cues
    add = Offer("add_player", cues[PeopleCue.ADD_PLAYER], "add", group=Group.PEOPLE, place=Place.MENU)
    drop = Offer("drop_player", cues[PeopleCue.DROP_PLAYER], "drop", group=Group.PEOPLE)
    if in_lobby:
        add, drop = replace(add, key="+", short=msg("add player")), replace(drop, key="-")
    if not context.session.turns.me.watch:
        yield Action(add, _add_player, (context,))
    if len(context.session.players.all) > 1:
        yield Action(drop, _drop_player, (context,))


def _claiming(context: ActionContext, table: TableInfo) -> Iterator[Action]:
    players = context.session.players
    if _standing(context.session) and free_seats(table):
        asked = any(poll.kind != PollKind.UNDO and players.of(poll.person) for poll in table.polls)
        if not asked:
            yield Action(replace(_CLAIM, main=not players.seated), _claim, (context, table))


async def _add_player(context: ActionContext) -> None:
    question = context.frontend.input.cues[PeopleCue.WHO_ELSE]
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
