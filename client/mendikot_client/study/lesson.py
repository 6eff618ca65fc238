"""The first lesson. Each step is a real table, whose bots follow a script."""

import asyncio
import dataclasses
from functools import partial

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.replies import Hint
from mendikot_shared.rules import Move, View
from mendikot_shared.rules.cards import is_card
from mendikot_shared.study.lesson import LEARNER, RIGHT, STEPS, Step

from ..actions import Action, Sitting, general
from ..coach import Remark
from ..front import Choice
from ..journey import LOCAL, Journey
from ..words import lesson as words
from .practice import practice

TRIES = 2  # wrong answers before the right one is picked out


async def learn(journey: Journey) -> None:
    front, storage = journey.front, journey.storage
    name = next(iter(journey.names), storage.preferences.name or words.LEARNER_NAME)
    openings, teacher = [step.opening() for step in STEPS], Teacher()
    async with practice(storage, openings, LEARNER, [name], journey.setup.pace, teacher.script) as (
        session,
        tables,
    ):
        await teacher.teach(Sitting(front, session), tables)
    choices = [Choice(words.OFFER), Choice("Not now")]
    if teacher.finished and await front.choose(words.WELL_DONE, choices, words.FINISHED) == 0:
        await dataclasses.replace(journey, setup=replace(journey.setup, level="easy")).host(LOCAL)


class Teacher:
    """The lesson's coach."""

    def __init__(self) -> None:
        self.finished = False
        self._sitting: Sitting
        self._tables: list[int] = []
        self._number = 0
        self._tries: list[Move] = []

    async def teach(self, sitting: Sitting, tables: list[int]) -> None:
        self._sitting, self._tables, sitting.session.coach = sitting, tables, self
        await sitting.front.play(sitting)

    async def script(self, view: View) -> Move:
        if len(view.tricks) >= self._step.trick:
            await asyncio.Event().wait()  # the step is over, and so is play at its table
        return self._step.scripted(view)

    @property
    def heading(self) -> str:
        return words.heading(self._step)

    @property
    def holding(self) -> bool:
        view = self._view
        if view is None or not self._solved:
            return view is None
        return len(view.tricks) >= self._step.trick if is_card(self._tries[-1]) else view.face_down

    @property
    def remark(self) -> Remark | None:
        session, step, tries = self._sitting.session, self._step, self._tries
        if self.holding and self._solved:
            return Remark(f"{words.verdict(step, tries[-1], session.names)} {words.GO_ON}", "good")
        if self._solved or not session.legal:
            return Remark(words.WELCOME, "good") if step is STEPS[0] and not tries else None
        if session.hint:
            slip = [words.verdict(step, tries[-1], session.names)] if tries else []
            return Remark(" ".join([*slip, words.answer(step)]), "turn", len(tries))
        if tries:
            return Remark(
                f"{words.verdict(step, tries[-1], session.names)} {words.AGAIN}", "warn", len(tries)
            )
        return Remark(words.task(step, session.names), "turn")

    def allows(self, move: Move) -> bool:
        session = self._sitting.session
        self._tries.append(move)
        if self._solved:
            session.hint = None
        elif len(self._tries) >= TRIES or session.hint:
            self._point_out()
        session.changed()
        return self._solved

    def actions(self) -> list[Action]:
        actions = [Action("next", "Go on", self._next, main=True)] if self.holding else []
        if self._sitting.session.legal:
            actions.append(Action("idea", "Show me the answer", self._show, "i", "show me"))
            actions.append(Action("skip", "Skip this step", self._next, "n", "skip"))
        return [*actions, Action("quit", "Leave the lesson", partial(general.leave, self._sitting))]

    @property
    def _step(self) -> Step:
        return STEPS[self._number]

    @property
    def _solved(self) -> bool:
        return bool(self._tries) and self._step.judge(self._tries[-1]) == RIGHT

    @property
    def _view(self) -> View | None:
        """None on the way to this step's table."""
        session = self._sitting.session
        return session.view if session.table and session.table.id == self._tables[self._number] else None

    def _point_out(self) -> None:
        session = self._sitting.session
        assert session.table
        session.hint = Hint(session.table.position, self._step.answers[0], "", {})

    async def _show(self) -> None:
        self._point_out()
        self._sitting.session.changed()

    async def _next(self) -> None:
        session = self._sitting.session
        if self._view is None:
            return
        if self._step is STEPS[-1]:
            self.finished = True
            session.end()
        else:
            self._number, self._tries = self._number + 1, []
            session.notice = session.resting = None
            session.send(requests.GoTo(self._tables[self._number]))
