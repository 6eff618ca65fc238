"""Trying a position again, against bots. The match never hears of it."""

from mendikot_shared.rules import Round, View

from ..core.actions import Action, ActionContext
from ..core.offers import ActionId, Group, Offer
from ..core.session.turns import Remark
from ..text import Tone, msg
from .device import StudyContext
from .hints import Hints
from .open_round import OpenRound
from .practice import PracticeGuide, only, practice
from .round_story import outcome

_KEPT = (ActionId.FINISH, ActionId.HINT, ActionId.UNDO, ActionId.LAST_TRICK)  # of a match's actions


async def retry(study: StudyContext, round_: OpenRound, number: int) -> None:
    """Play on from before the round's move with that number, in the seat that made it."""
    position = round_.positions[number]
    assert position.to_move is not None
    async with practice(study, position, position.to_move, round_.names) as context:
        await _RetryGuide(context, round_.end).run(Hints(context))


class _RetryGuide(PracticeGuide):
    """This guide only watches, and then compares the two endings."""

    heading = msg("Trying it again: the score is not touched")

    def __init__(self, context: ActionContext, first_time: Round) -> None:
        super().__init__(context)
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

    def actions(self, usual: list[Action]) -> list[Action]:
        over = self.holding
        label, short = msg("Back to the review"), msg("review")
        back = Offer(
            ActionId.LEAVE, label, "quit", "r", short, main=over, urgent=True, back=True, group=Group.LEAVE
        )
        return [*([] if over else only(usual, *_KEPT)), self.leaving(back)]

    @property
    def _ending(self) -> View | None:
        view = self.session.turns.view
        return view if view and view.is_over else None
