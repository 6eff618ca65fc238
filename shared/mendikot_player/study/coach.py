"""The coach at a real table: it asks once before a costly move, and praises a good one.

The server judges every legal move as soon as the turn comes, so the answer is seldom waited for.
"""

from collections.abc import Iterator

from mendikot_protocol.replies import TableInfo

from ..core.actions import Action
from ..core.offers import ActionId, Offer
from ..core.session.connection import Connection
from ..core.session.session import Session
from ..text import msg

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
