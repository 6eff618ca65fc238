"""A run of the lesson's steps. Each is a real table, whose bots follow a script."""

from collections.abc import Awaitable, Callable, Sequence
from enum import Enum, auto

from mendikot_shared.rules import Move, View
from mendikot_shared.rules.cards import is_card
from mendikot_shared.study.lesson import RIGHT, STEPS, Step

from ..core.actions import Action, ActionContext
from ..core.errors import PlayerError
from ..core.offers import ActionId, Group, Offer
from ..core.session.turns import Remark
from ..practice.private import ALWAYS_KEPT
from ..table.feature import Feature
from ..text import Tone, move_name, msg, sentences
from . import lesson_words
from .device import StudyCue
from .practice import GO_ON, SHOW_ANSWER, TRIES, PracticeGuide, only

_SKIP = Offer("skip_step", msg("Skip this step"), "skip", "n", msg("skip"), group=Group.PLAY)
_PREVIOUS = Offer("previous_step", msg("Go back a step"), "previous", "p", msg("step back"), group=Group.PLAY)
_PLAY_NOW = Offer("first_game", msg("Skip to a game with the coach"), "game", group=Group.PLAY)
_LEAVE = Offer(ActionId.LEAVE, msg("Leave the lesson"), "quit", group=Group.LEAVE)
_WATCH = msg("First, watch the others play.")


class Ending(Enum):
    LEFT = auto()
    FINISHED = auto()
    WENT_BACK = auto()  # a table cannot be rewound, so the step before needs a new one
    WANTS_A_GAME = auto()


class Teacher(PracticeGuide):
    """The lesson's guide. A wrong answer is never sent to the table, so the learner can try again."""

    def __init__(
        self, context: ActionContext, steps: Sequence[Step], go_to: Callable[[Step], Awaitable[None]]
    ) -> None:
        super().__init__(context)
        self.ending = Ending.LEFT
        self._input, self._steps, self._go_to = context.frontend.input, steps, go_to
        self._number = 0
        self._last_table: int | None = None  # that of the step before
        self._tries: list[Move] = []
        self._answer_shown = False
        self.heading = lesson_words.heading(self.step)

    async def run(self, *others: Feature) -> None:
        """Someone who comes back to a step may have answered it already."""
        if view := self._view:
            played = [card for trick in (*view.tricks, view.trick) for card in trick.cards]
            made = (
                move for move in self.step.answers if (move in played if is_card(move) else view.face_down)
            )
            self._tries += made
        await super().run(*others)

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
        step, tries, names = self.step, self._tries, self.session.names
        verdict = lesson_words.verdict(step, tries[-1], names) if tries else None
        if self.holding and self._solved:
            return Remark(sentences(verdict, self._input.cue(StudyCue.GO_ON)), Tone.GOOD)
        if self._solved or not self.session.turns.legal:
            return Remark(_WATCH, Tone.GOOD) if step is self._steps[0] and not tries else None
        if self._answer_shown:
            answer = msg("Try {card}.", card=move_name(step.answers[0]))
            return Remark(sentences(verdict, answer), Tone.TURN, len(tries))
        if tries:
            return Remark(sentences(verdict, msg("Try again.")), Tone.WARN, len(tries))
        return Remark(lesson_words.task(step, names, self._input), Tone.TURN)

    def allows(self, move: Move) -> bool:
        self._tries.append(move)
        self._answer_shown |= len(self._tries) >= TRIES
        return self._solved

    def actions(self, usual: list[Action]) -> list[Action]:
        actions = [Action(GO_ON, self._next_step)] if self.holding else []
        if self.session.turns.legal:
            actions += [Action(SHOW_ANSWER, self._show_answer), Action(_SKIP, self._next_step)]
        if self.step is not STEPS[0]:
            actions.append(Action(_PREVIOUS, self._end, (Ending.WENT_BACK,)))
        actions.append(Action(_PLAY_NOW, self._end, (Ending.WANTS_A_GAME,)))
        return [*actions, *only(usual, *ALWAYS_KEPT), self.leaving(_LEAVE)]

    @property
    def step(self) -> Step:
        return self._steps[self._number]

    @property
    def _solved(self) -> bool:
        return bool(self._tries) and self.step.judge(self._tries[-1]) == RIGHT

    @property
    def _view(self) -> View | None:
        """There is no view on the way to this step's table."""
        table = self.session.table
        return self.session.turns.view if table and table.id != self._last_table else None

    def _end(self, ending: Ending) -> None:
        self.ending = ending
        self.session.updates.end()

    def _show_answer(self) -> None:
        self._answer_shown = True
        self.session.updates.announce()

    async def _next_step(self) -> None:
        if self._view is None or self.session.table is None:
            return
        if self.step is self._steps[-1]:
            self._end(Ending.FINISHED)
        else:
            self._number, self._tries, self._answer_shown = self._number + 1, [], False
            self.heading = lesson_words.heading(self.step)
            self._last_table = self.session.table.id
            self.session.notices.dismiss()
            try:
                await self._go_to(self.step)
            except PlayerError as error:  # they are at no table now
                self.session.updates.end(error)
