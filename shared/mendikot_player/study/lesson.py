"""The way from never having held cards to a first win: the aim, the lesson, and a game with the coach."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from mendikot_protocol.requests import OpenPrivate
from mendikot_protocol.setup import Purpose
from mendikot_shared.rules.position import team_of
from mendikot_shared.study.lesson import CARDS, HIDDEN_TRUMP, LEARNER, RULES, STEPS, TIPS, Step

from ..core.actions import Action
from ..core.dialogs import Choice, Menu
from ..core.offers import ActionId, Group, Offer
from ..practice.private import ALWAYS_KEPT, PrivateTables
from ..table.feature import Feature
from ..table.presenter import Presenter
from ..table.result import RoundResult
from ..table.scene import TableScene
from ..text import Text, Tone, msg
from ..text.language import renderer_for
from . import lesson_words as words
from .coach import Coach
from .device import StudyDevice
from .feature import Reviews
from .hints import Hints
from .practice import GO_ON, only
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

_KEPT = (
    *ALWAYS_KEPT,
    ActionId.THINK_AGAIN,
    ActionId.PLAY_ANYWAY,
    ActionId.FINISH,
    ActionId.HINT,
    ActionId.UNDO,
    ActionId.REMATCH,
    ActionId.LAST_TRICK,
    "coach",
    "review",
)
_LEAVE = Offer(ActionId.LEAVE, msg("Leave the game"), "quit", group=Group.LEAVE)


class Progress(Struct, frozen=True):
    step: str  # the name of the step to go on from, or _DONE
    in_game: bool = False  # the first game was left before it was won


async def learn(
    tables: PrivateTables, device: StudyDevice, name: str | None, back_to: OpenPrivate | None = None
) -> bool:
    """Give the lesson and a first game. Returns whether the learner wants a full match next."""
    lesson = _Lesson(tables, device, name or device.profile.preferences.name)
    stage: _Next = partial(lesson.return_to, back_to) if back_to else lesson.welcome
    while not isinstance(stage, bool):
        stage = await stage()
    return stage


class _Lesson:
    def __init__(self, tables: PrivateTables, device: StudyDevice, name: str) -> None:
        self._tables, self._device = tables, device
        self._store, self._keys = device.profile.store, (name.casefold(),)
        self._name = name or renderer_for(device.profile.language).text(_LEARNER_NAME)

    async def return_to(self, table: OpenPrivate) -> _Next:
        if step := next((step for step in STEPS if step.name == table.about), None):
            return await self._teach(step, fresh=False)
        return self._game

    async def welcome(self) -> _Next:
        saved = self._store.read("lesson", self._keys, Progress)
        ways: dict[Choice, _Next] = {}
        if saved and saved.step == _DONE:
            ways = {_COACHED_GAME: self._game, _HIDDEN_TRUMP: partial(self._teach, HIDDEN_TRUMP[0])}
        elif step := next((step for step in STEPS[1:] if saved and step.name == saved.step), None):
            ways = {Choice(msg("Go on where I stopped"), words.heading(step)): partial(self._teach, step)}
        if saved and saved.in_game:
            ways = {Choice(msg("Go on with my game")): self._game} | ways
            ways.pop(_COACHED_GAME, None)
        title = msg("Welcome back!") if ways else msg("Welcome to Mendikot!")
        ways[Choice(msg("I am new to cards"), msg("Start with the suits"))] = partial(self._teach, CARDS[0])
        ways[Choice(msg("I know my cards"), msg("Start with the rules"))] = partial(self._teach, RULES[0])
        return await self._choose(title, _AIM, ways)

    async def _teach(self, first: Step, fresh: bool = True) -> _Next:
        last = (HIDDEN_TRUMP if first in HIDDEN_TRUMP else TIPS)[-1]
        steps = STEPS[STEPS.index(first) : STEPS.index(last) + 1]
        async with self._tables.signed_in(self._name) as context:

            async def go_to(step: Step, fresh: bool = True) -> None:
                self._remember(step=step.name)
                await self._tables.sit(context, OpenPrivate(Purpose.LESSON, step.name, fresh))

            teacher = Teacher(context, steps, go_to)
            await go_to(first, fresh)
            await teacher.run()
        if teacher.ending is Ending.WENT_BACK:
            return partial(self._teach, STEPS[STEPS.index(teacher.step) - 1])
        if teacher.ending is not Ending.FINISHED:
            return self._game if teacher.ending is Ending.WANTS_A_GAME else False
        self._remember(step=_DONE)
        ways: dict[Choice, _Next] = {_COACHED_GAME: self._game}
        if first not in HIDDEN_TRUMP:
            ways[_HIDDEN_TRUMP] = partial(self._teach, HIDDEN_TRUMP[0])
        ready = msg("You know all that you need for your first game.")
        return await self._choose(msg("Well played!"), ready, ways | {_NOT_NOW: False})

    async def _game(self) -> _Next:
        self._remember(in_game=True)
        if not await _first_game(self._tables, self._device, self._name):
            return False
        self._remember(in_game=False)
        text = msg("A full match has several rounds. The coach can join you there too: look in the menu.")
        ways: dict[Choice, _Next] = {
            Choice(msg("Play a full match")): True,
            Choice(msg("Play another short game"), _COACHED_GAME.detail): self._game,
            _HIDDEN_TRUMP: partial(self._teach, HIDDEN_TRUMP[0]),
            _NOT_NOW: False,
        }
        return await self._choose(msg("You won a game of Mendikot!"), text, ways)

    async def _choose(self, title: Text, text: Text, ways: dict[Choice, _Next]) -> _Next:
        index = await self._tables.frontend.choose(Menu(title, tuple(ways), text))
        return False if index is None else list(ways.values())[index]

    def _remember(self, **changes: object) -> None:
        saved = self._store.read("lesson", self._keys, Progress) or Progress(STEPS[0].name)
        self._store.write("lesson", self._keys, replace(saved, **changes))


async def _first_game(tables: PrivateTables, device: StudyDevice, name: str) -> bool:
    """Play a round with a strong partner, easy opponents and the coach. Returns whether the learner won."""
    async with tables.signed_in(name) as context:
        session, coach, game = context.session, Coach(context, for_beginner=True), _FirstGame(context)
        await tables.sit(context, OpenPrivate(Purpose.FIRST_GAME))
        await coach.switch(session.turns.me, True)
        session.notices.tell(msg("Catch the tens! The coach will warn you of a bad move."), Tone.GOOD)
        await tables.frontend.open(
            Presenter(context, [Hints(context), coach, Reviews(context, device), game])
        )
        return game.is_won


class _FirstGame(Feature):
    @property
    def is_won(self) -> bool:
        match = self.session.table.match if self.session.table else None
        return match is not None and match.winner == team_of(LEARNER)

    def actions(self, usual: list[Action]) -> list[Action]:
        kept, end = only(usual, *_KEPT), self.session.updates.end
        if self.is_won:
            kept = [Action(GO_ON, end), *(action for action in kept if not action.offer.main)]
        return [*kept, Action(_LEAVE, end)]

    def scene(self, usual: TableScene) -> TableScene:
        """After a loss the main action deals again, but after a win it brings no rematch."""
        if isinstance(usual.body, RoundResult) and self.is_won:
            return replace(usual, body=replace(usual.body, what_next=None))
        return usual
