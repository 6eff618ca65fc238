"""What the menus of seasons and of past nights have in common."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from mendikot_protocol import requests
from mendikot_protocol.replies import Reply, Seasons
from mendikot_protocol.season import OnTelevision

from ..core.actions import ActionContext
from ..core.dialogs import DONE, Choice, Menu
from ..core.errors import PlayerError
from ..text import Text, msg, sentences
from .asking import ask

R = TypeVar("R", bound=Reply)

SAVE = Choice(msg("Save as a spreadsheet"))


class Way(NamedTuple):
    choice: Choice
    run: Callable[[], Awaitable[object]]


class Contents(NamedTuple):
    title: Text
    text: Text
    ways: Sequence[Way]


class LeaveMenusError(Exception):
    """Every menu is to close, since this screen is to show something else."""


class Menus:
    """`show_here` is given only on a screen that watches, which may itself be the television."""

    def __init__(
        self, context: ActionContext, show_here: Callable[[OnTelevision], None] | None = None
    ) -> None:
        self.context, self.frontend, self._show_here = context, context.frontend, show_here
        players = context.session.players.all
        self.owner = next((one for one in players if one.you and one.you.owner), None)
        self._player = self.owner or context.session.host or players[0]

    async def ask(self, request: requests.Request, kind: type[R]) -> R:
        return await ask(self.context.session, self._player, request, kind)

    async def send(self, request: requests.Request) -> Seasons:
        return await self.ask(request, Seasons)

    def sending(self, choice: Choice, request: requests.Request) -> Way:
        return Way(choice, lambda: self.send(request))

    async def stay(self, contents: Callable[[], Awaitable[Contents]]) -> None:
        """Come back to a menu after each choice, so that what it changed is seen."""
        problem = None
        while True:
            title, text, ways = await contents()
            index = await self.choose(title, [way.choice for way in ways], sentences(problem, text))
            if index is None:
                return
            try:
                problem = None
                await ways[index].run()
            except PlayerError as error:
                problem = error.text

    async def choose(
        self, title: Text, choices: Sequence[Choice], text: Text | None = None, start: int = 0
    ) -> int | None:
        """Offer Done as well. Where an empty line takes the first choice, that is the one."""
        if self.frontend.input.is_spoken:
            index = await self.frontend.choose(Menu(title, (DONE, *choices), text, is_question=False))
            return index - 1 if index else None
        index = await self.frontend.choose(Menu(title, (*choices, DONE), text, start, is_question=False))
        return None if index == len(choices) else index

    def television(self, what: OnTelevision, known: Seasons) -> Iterator[Way]:
        if self._show_here:
            yield Way(Choice(msg("Show it on this screen")), lambda: self._take_screen(what))
        elif self.owner or self.context.session.host:
            show = Choice(msg("Show it on the television"), msg("until play goes on"))
            stop = Choice(msg("Take it off the television"))
            is_on = known.on_television == what
            yield self.sending(stop if is_on else show, requests.ShowOnTelevision(None if is_on else what))

    async def _take_screen(self, what: OnTelevision) -> None:
        if self._show_here:
            self._show_here(what)
        raise LeaveMenusError
