"""Trying a position again, against bots. The match never hears of it."""

from functools import partial

from mendikot_shared.rules import Move, Round

from ..actions import Action, Sitting, general, match
from ..coach import Remark
from ..words import review as words
from .practice import practice
from .review import Study

_KEPT = ("finish", "idea", "undo", "last")  # of a match's actions


async def retry(study: Study, number: int) -> None:
    """Play on from before that move of the round under review."""
    position = study.round.positions[number]
    assert position.to_move is not None
    async with practice(study.storage, [position], position.to_move, study.names, study.pace) as (session, _):
        sitting = Sitting(study.front, session)
        session.coach = _Second(sitting, study.round.end)
        await study.front.play(sitting)


class _Second:
    """A coach who only watches, and compares the endings."""

    heading = words.RETRY

    def __init__(self, sitting: Sitting, first_time: Round) -> None:
        self._sitting, self._first_time = sitting, first_time

    @property
    def holding(self) -> bool:
        view = self._sitting.session.view
        return view is not None and view.is_over

    @property
    def remark(self) -> Remark | None:
        view = self._sitting.session.view
        return Remark(words.comparison(view, self._first_time), "turn") if view and view.is_over else None

    def allows(self, move: Move) -> bool:
        return True

    def actions(self) -> list[Action]:
        sitting, table = self._sitting, self._sitting.session.table
        usual = match.actions(sitting, table) if table and not self.holding else ()
        leave = partial(general.leave, sitting)
        back = Action("quit", "Back to the review", leave, "r", "review", main=self.holding)
        return [*(action for action in usual if action.word in _KEPT), back]
