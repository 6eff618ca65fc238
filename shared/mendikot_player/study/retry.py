"""Trying a position again, against bots. The match never hears of it."""

from mendikot_shared.rules import Move, Round, View

from ..core.actions import Action, ActionContext
from ..core.device import Device
from ..core.frontend import Frontend
from ..core.offers import ActionId, Offer
from ..core.session.session import Session
from ..core.session.turns import Remark
from ..table import general, match_actions
from ..table.presenter import Presenter
from ..text import msg
from ..text.terms import Tone
from .open_round import OpenRound
from .practice import practice
from .round_story import outcome

_KEPT = (ActionId.FINISH, ActionId.HINT, ActionId.UNDO, ActionId.LAST_TRICK)  # of a match's actions


async def retry(frontend: Frontend, device: Device, round_: OpenRound, number: int, pace: str | None) -> None:
    """Play on from before the round's move with that number, in the seat that made it."""
    position, coach = round_.positions[number], _RetryCoach(round_.end)
    assert position.to_move is not None
    async with practice(device, coach, [position], position.to_move, round_.names, pace) as (session, _):
        coach.session = session
        await frontend.play(Presenter(ActionContext(frontend, session, device), coach.actions))


class _RetryCoach:
    """A coach who only watches, and then compares the two endings."""

    heading = msg("Trying it again: the score is not touched")
    suggestion = None

    def __init__(self, first_time: Round) -> None:
        self.session: Session | None = None
        self._first_time = first_time

    @property
    def holding(self) -> bool:
        return self._ending is not None

    @property
    def remark(self) -> Remark | None:
        if self._ending is None:
            return None
        now, before = outcome(self._ending), outcome(self._first_time)
        if now == before:
            # Translators: an outcome is like "Mango won: tens 3-1, tricks 7-6".
            return Remark(msg("{outcome}. The same as the first time.", outcome=now), Tone.TURN)
        return Remark(msg("{outcome}. The first time: {before}.", outcome=now, before=before), Tone.TURN)

    def allows(self, move: Move) -> bool:
        return True

    def actions(self, context: ActionContext) -> list[Action]:
        table, over = context.session.table, self.holding
        usual = match_actions.actions(context, table) if table and not over else ()
        label, short = msg("Back to the review"), msg("review")
        back = Offer(ActionId.LEAVE, label, "quit", "r", short, main=over, urgent=True, back=True)
        return [
            *(action for action in usual if action.offer.id in _KEPT),
            Action(back, general.leave, (context,)),
        ]

    @property
    def _ending(self) -> View | None:
        view = self.session.turns.view if self.session else None
        return view if view and view.is_over else None
