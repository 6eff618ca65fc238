"""Switching the coach on or off, and answering its question."""

from collections.abc import Iterator

from mendikot_protocol.replies import TableInfo

from ..scenes.offers import ActionId, Offer
from ..session.connection import Connection
from ..session.session import Session
from ..text import msg
from .action import Action

_ON = Offer(ActionId.COACH, msg("Turn my coach on"), "coach")
_OFF = Offer(ActionId.COACH, msg("Turn my coach off"), "coach")
_THINK_AGAIN = Offer(ActionId.THINK_AGAIN, msg("No, choose again"), "no", "n", msg("no"), urgent=True)
_ANYWAY = Offer(ActionId.PLAY_ANYWAY, msg("Yes, go ahead"), "yes", "y", msg("yes"), urgent=True)


def answers(session: Session) -> Iterator[Action]:
    turns = session.turns
    if warning := turns.warning:
        yield Action(_THINK_AGAIN, turns.think_again)
        yield Action(_ANYWAY, turns.play, (warning.move,))


def switching(session: Session, table: TableInfo, me: Connection) -> Iterator[Action]:
    if table.hints:
        is_on = session.turns.table_coach.is_on(me)
        yield Action(_OFF if is_on else _ON, _switch, (session, me, not is_on))


async def _switch(session: Session, player: Connection, on: bool) -> None:
    coach = session.turns.table_coach
    coach.switch(player, on)
    await session.until(lambda: coach.is_on(player) == on)
