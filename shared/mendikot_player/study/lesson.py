"""The way from never having held cards to a first win: the aim, the lesson, and a game with the coach."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias

from msgspec import Struct

from mendikot_shared.rules import Move, View
from mendikot_shared.study.lesson import CARDS, HIDDEN_TRUMP, LEARNER, RULES, STEPS, TIPS, Step

from ..core.dialogs import Choice, Menu
from ..core.frontend import Frontend
from ..text import Text, msg
from ..text.language import renderer_for
from . import lesson_words as words
from .device import StudyContext, StudyDevice
from .first_game import first_game
from .practice import practice
from .teacher import Ending, Teacher

# Translators: the name at the table of someone in the lesson who has given none.
_LEARNER_NAME = msg("Learner")
_DONE = "done"

_AIM = msg(
    "Four people play, in two teams. You and the player opposite try to catch the four tens. "
    "The team that catches more of them wins."
)
_COACHED_GAME = Choice(msg("Play a short game"), msg("One round, with a coach beside you"))
_HIDDEN_TRUMP = Choice(msg("Learn the hidden trump"), msg("An extra that some families play"))
_NOT_NOW = Choice(msg("Not now"))

# The next stage of the way, or at its end whether a full match is wanted.
_Next: TypeAlias = Callable[[], Awaitable["_Next"]] | bool


class Progress(Struct, frozen=True):
    step: str  # the name of the step to go on from, or _DONE


async def learn(frontend: Frontend, device: StudyDevice, name: str | None, pace: str | None) -> bool:
    """Give the lesson and a first game. Returns whether the learner wants a full match next."""
    stage: _Next = _Lesson(
        StudyContext(frontend, device, pace), name or device.profile.preferences.name
    ).welcome
    while not isinstance(stage, bool):
        stage = await stage()
    return stage


class _Lesson:
    def __init__(self, study: StudyContext, name: str) -> None:
        self._study, self._store, self._keys = study, study.device.profile.store, (name.casefold(),)
        self._name = name or renderer_for(study.device.profile.language).text(_LEARNER_NAME)

    async def welcome(self) -> _Next:
        saved = self._store.read("lesson", self._keys, Progress)
        ways: dict[Choice, _Next] = {}
        if saved and saved.step == _DONE:
            ways = {_COACHED_GAME: self._game, _HIDDEN_TRUMP: partial(self._teach, HIDDEN_TRUMP[0])}
        elif step := next((step for step in STEPS[1:] if saved and step.name == saved.step), None):
            ways = {Choice(msg("Go on where I stopped"), words.heading(step)): partial(self._teach, step)}
        title = msg("Welcome back!") if ways else msg("Welcome to Mendikot!")
        ways[Choice(msg("I am new to cards"), msg("Start with the suits"))] = partial(self._teach, CARDS[0])
        ways[Choice(msg("I know my cards"), msg("Start with the rules"))] = partial(self._teach, RULES[0])
        return await self._choose(title, _AIM, ways)

    async def _teach(self, first: Step) -> _Next:
        last = (HIDDEN_TRUMP if first in HIDDEN_TRUMP else TIPS)[-1]
        steps = STEPS[STEPS.index(first) : STEPS.index(last) + 1]
        self._remember(first.name)
        openings, teaching = [step.opening() for step in steps], asyncio.Future[Teacher]()

        async def script(view: View) -> Move:
            return await (await asyncio.shield(teaching)).script(view)

        async with practice(self._study, openings, LEARNER, [self._name], script) as (context, tables):
            teaching.set_result(teacher := Teacher(context, tables, steps, self._remember))
            await teacher.run()
        if teacher.ending is Ending.WENT_BACK:
            return partial(self._teach, STEPS[STEPS.index(teacher.step) - 1])
        if teacher.ending is not Ending.FINISHED:
            return self._game if teacher.ending is Ending.WANTS_A_GAME else False
        self._remember(_DONE)
        ways: dict[Choice, _Next] = {_COACHED_GAME: self._game}
        if first not in HIDDEN_TRUMP:
            ways[_HIDDEN_TRUMP] = partial(self._teach, HIDDEN_TRUMP[0])
        ready = msg("You know all that you need for your first game.")
        return await self._choose(msg("Well played!"), ready, ways | {_NOT_NOW: False})

    async def _game(self) -> _Next:
        if not await first_game(self._study, self._name):
            return False
        text = msg("A full match has several rounds. The coach can join you there too: look in the menu.")
        ways: dict[Choice, _Next] = {
            Choice(msg("Play a full match")): True,
            Choice(msg("Play another short game"), _COACHED_GAME.detail): self._game,
            _HIDDEN_TRUMP: partial(self._teach, HIDDEN_TRUMP[0]),
            _NOT_NOW: False,
        }
        return await self._choose(msg("You won a game of Mendikot!"), text, ways)

    async def _choose(self, title: Text, text: Text, ways: dict[Choice, _Next]) -> _Next:
        index = await self._study.frontend.choose(Menu(title, tuple(ways), text))
        return False if index is None else list(ways.values())[index]

    def _remember(self, step: str) -> None:
        self._store.write("lesson", self._keys, Progress(step))
