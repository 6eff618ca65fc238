"""A first game: one round at a private table, with a strong partner, easy opponents and the coach."""

from functools import partial
from random import Random

from mendikot_protocol import requests
from mendikot_shared.rules import Record
from mendikot_shared.rules.position import team_of
from mendikot_shared.study.lesson import LEARNER, first_deal

from ..career.careers import Movers
from ..core.actions import Action, ActionContext
from ..core.device import Device
from ..core.frontend import Frontend
from ..core.offers import ActionId, Offer
from ..core.session.session import Session
from ..table.available import available
from ..table.presenter import Presenter
from ..text import TeamName, msg
from ..text.terms import Tone
from .practice import practice
from .review import open_review

_LEVELS = {1: "easy", 2: "expert", 3: "easy"}  # by seat
_KEPT = (
    *(
        ActionId.THINK_AGAIN,
        ActionId.PLAY_ANYWAY,
        ActionId.FINISH,
        ActionId.HINT,
        ActionId.UNDO,
        ActionId.COACH,
    ),
    *(ActionId.REMATCH, ActionId.REVIEW, ActionId.LAST_TRICK, ActionId.SETTINGS),
)
_GO_ON = Offer(ActionId.NEXT_STEP, msg("Go on"), "next", main=True)
_LEAVE = Offer(ActionId.LEAVE, msg("Leave the game"), "quit")


async def first_game(frontend: Frontend, device: Device, name: str, pace: str | None) -> bool:
    """Returns whether the learner won. After a loss, the main action deals again."""
    async with practice(device, None, [first_deal(Random())], LEARNER, [name], pace) as (session, _):
        await session.until(lambda: session.table)
        for seat, level in _LEVELS.items():
            session.send(requests.SetBot(seat, level))
        coach, me = session.turns.table_coach, session.turns.me
        coach.switch(me, True)
        await session.until(lambda: coach.is_on(me))
        welcome = msg("You are {team:marked}. Catch the tens! The coach will warn you of a bad move.")
        session.notices.tell(welcome.fill(team=TeamName(team_of(LEARNER))), Tone.GOOD)
        context = ActionContext(frontend, session, device, review=partial(_review, frontend, device, pace))
        await frontend.play(Presenter(context, _actions))
        return _has_won(session)


def _actions(context: ActionContext) -> list[Action]:
    session = context.session
    kept = [action for action in available(context) if action.offer.id in _KEPT]
    if _has_won(session):
        kept = [Action(_GO_ON, session.updates.end), *(action for action in kept if not action.offer.main)]
    return [*kept, Action(_LEAVE, session.updates.end)]


def _has_won(session: Session) -> bool:
    match = session.table.match if session.table else None
    return match is not None and match.winner == team_of(LEARNER)


async def _review(
    frontend: Frontend, device: Device, pace: str | None, record: Record, seat: int, movers: Movers
) -> None:
    await open_review(frontend, device, record, len(record.rounds) - 1, seat, pace, movers=movers)
