"""A run of the lesson's steps. Each is a real table, whose bots follow a script."""

import asyncio
from collections.abc import Callable, Sequence
from enum import Enum, auto

from mendikot_protocol import requests
from mendikot_shared.rules import Move, View
from mendikot_shared.rules.cards import is_card
from mendikot_shared.study.lesson import RIGHT, Step
from mendikot_shared.study.lesson_steps import STEPS

from ..core.actions import Action, ActionContext
from ..core.input import Input
from ..core.offers import ActionId, Offer
from ..core.session.session import Session
from ..core.session.turns import Remark
from ..table import general
from ..text import Text, msg, sentences
from ..text.terms import Tone
from . import lesson_words as words

TRIES = 2  # wrong answers before the right one is picked out

_GO_ON = Offer(ActionId.NEXT_STEP, msg("Go on"), "next", main=True)
_SHOW = Offer(ActionId.HINT, msg("Show me the answer"), "idea", "i", msg("show me"))
_SKIP = Offer(ActionId.SKIP_STEP, msg("Skip this step"), "skip", "n", msg("skip"))
_PREVIOUS = Offer(ActionId.PREVIOUS_STEP, msg("Go back a step"), "previous", "p", msg("step back"))
_PLAY_NOW = Offer(ActionId.FIRST_GAME, msg("Skip to a game with the coach"), "game")
_LEAVE = Offer(ActionId.LEAVE, msg("Leave the lesson"), "quit")


class Ending(Enum):
    LEFT = auto()
    FINISHED = auto()
    WENT_BACK = auto()  # a table cannot be rewound, so the step before needs a new one
    WANTS_A_GAME = auto()


class Teacher:
    """The lesson's coach. A wrong answer is never sent to the table, so the learner can try again."""

    def __init__(self, input_: Input, steps: Sequence[Step], on_step: Callable[[Step], None]) -> None:
        self.ending = Ending.LEFT
        self._input, self._steps, self._on_step = input_, steps, on_step
        self._session: Session
        self._tables: list[int] = []
        self._number = 0
        self._tries: list[Move] = []
        self._answer_shown = False

    def begin(self, session: Session, tables: list[int]) -> None:
        self._session, self._tables = session, tables

    async def script(self, view: View) -> Move:
        """The move of a bot."""
        if len(view.tricks) >= self.step.trick:
            await asyncio.Event().wait()  # the step is over, and so is play at its table
        return self.step.scripted(view)

    @property
    def heading(self) -> Text:
        return words.heading(self.step)

    @property
    def holding(self) -> bool:
        view = self._view
        if view is None or not self._solved:
            return view is None
        return len(view.tricks) >= self.step.trick if is_card(self._tries[-1]) else view.face_down

    @property
    def suggestion(self) -> Move | None:
        return self.step.answers[0] if self._answer_shown and not self._solved else None

    @property
    def remark(self) -> Remark | None:
        step, tries, names = self.step, self._tries, self._session.names
        verdict = words.verdict(step, tries[-1], names) if tries else None
        if self.holding and self._solved:
            return Remark(sentences(verdict, words.go_on(self._input)), Tone.GOOD)
        if self._solved or not self._session.turns.legal:
            return Remark(words.WATCH, Tone.GOOD) if step is self._steps[0] and not tries else None
        if self._answer_shown:
            return Remark(sentences(verdict, words.answer(step)), Tone.TURN, len(tries))
        if tries:
            return Remark(sentences(verdict, words.AGAIN), Tone.WARN, len(tries))
        return Remark(words.task(step, names, self._input), Tone.TURN)

    def allows(self, move: Move) -> bool:
        self._tries.append(move)
        self._answer_shown |= len(self._tries) >= TRIES
        return self._solved

    def actions(self, context: ActionContext) -> list[Action]:
        actions = [Action(_GO_ON, self._next_step)] if self.holding else []
        if self._session.turns.legal:
            actions += [Action(_SHOW, self._show_answer), Action(_SKIP, self._next_step)]
        if self.step is not STEPS[0]:
            actions.append(Action(_PREVIOUS, self._end, (Ending.WENT_BACK,)))
        return [
            *actions,
            Action(_PLAY_NOW, self._end, (Ending.WANTS_A_GAME,)),
            Action(_LEAVE, general.leave, (context,)),
        ]

    @property
    def step(self) -> Step:
        return self._steps[self._number]

    @property
    def _solved(self) -> bool:
        return bool(self._tries) and self.step.judge(self._tries[-1]) == RIGHT

    @property
    def _view(self) -> View | None:
        """None on the way to this step's table."""
        table = self._session.table if self._tables else None
        return self._session.turns.view if table and table.id == self._tables[self._number] else None

    def _end(self, ending: Ending) -> None:
        self.ending = ending
        self._session.updates.end()

    def _show_answer(self) -> None:
        self._answer_shown = True
        self._session.updates.announce()

    def _next_step(self) -> None:
        if self._view is None:
            return
        if self.step is self._steps[-1]:
            self._end(Ending.FINISHED)
        else:
            self._number, self._tries, self._answer_shown = self._number + 1, [], False
            self._on_step(self.step)
            self._session.notices.dismiss()
            self._session.send(requests.GoTo(self._tables[self._number]))
