"""The full screen as a front end."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, cast

from mendikot_player.core.dialogs import Menu, Page, Prompt, Scene
from mendikot_player.core.frontend import Screen
from mendikot_player.core.profile import Profile
from mendikot_player.study.review_scene import ReviewScene
from mendikot_player.table.help import help_page
from mendikot_player.table.presenter import Presenter
from mendikot_player.table.scene import LastTrick
from mendikot_player.text import Renderer, Text

from ..frontend import Home, HomeChoice, TerminalFrontend, TurnAlert
from ..wording import KEYS
from .screens.dialogs import MenuDialog, PageScreen, PromptDialog
from .screens.home import HomeScreen, WaitingScreen
from .screens.list_dialog import ListDialog
from .screens.review import ReviewScreen
from .screens.scene_layer import SceneLayer
from .screens.table import LastTrickScreen, TableScreen
from .toolkit.app import App
from .toolkit.screen import Layer
from .toolkit.theme import choose_theme

_DRAWINGS: dict[type[Scene], type[SceneLayer[Any]]] = {LastTrick: LastTrickScreen, ReviewScene: ReviewScreen}


class ScreenFrontend:
    input = KEYS

    def __init__(self, profile: Profile, renderer: Renderer, ascii_: bool) -> None:
        self.app = App(lambda: choose_theme(profile.preferences, ascii_), renderer)
        self._profile, self._renderer = profile, renderer
        self._waiting = WaitingScreen()
        self._drafts: dict[Text, str] = {}
        self.app.stack.append(self._waiting)

    async def run(self, client: Callable[[TerminalFrontend], Awaitable[None]]) -> None:
        await self.app.run(partial(client, self))

    def busy(self, text: Text) -> None:
        self._waiting.text = text
        self.refresh()

    def refresh(self) -> None:
        self.app.refresh()

    async def choose(self, menu: Menu) -> int | None:
        return cast(int | None, await self._visit(MenuDialog(menu)))

    async def ask(self, prompt: Prompt) -> str | None:
        """A line that was left unsent is there again when the same question is next asked."""
        kind = ListDialog if prompt.several else PromptDialog
        dialog, answer = kind(prompt, self._drafts.pop(prompt.question, "")), None
        try:
            answer = cast(str | None, await self._visit(dialog))
        finally:
            if answer is None:
                self._drafts[prompt.question] = dialog.draft
        return answer

    async def show(self, page: Page) -> None:
        await self._visit(PageScreen(page))

    async def home(self, offer: Callable[[], Home]) -> HomeChoice:
        screen = HomeScreen(offer, lambda: self.app.spawn(self.show(help_page(None, self.input))))
        return cast(HomeChoice, await self._visit(screen))

    async def open(self, screen: Screen[Scene]) -> None:
        self._waiting.text = None
        if not isinstance(screen, Presenter):
            return await _DRAWINGS[type(screen.scene())](self.app, screen).visit()
        alert = TurnAlert(screen, self._profile, self._renderer, self._write)
        screen.watch(self.refresh)
        screen.watch(alert)
        try:
            return await TableScreen(self.app, screen).visit()
        finally:
            alert()  # so that the window's title does not go on saying whose turn it is

    async def _visit(self, screen: Layer) -> Any:
        self._waiting.text = None
        return await self.app.visit(screen)

    def _write(self, text: str) -> None:
        self.app.terminal.output.write_raw(text)
        self.app.terminal.output.flush()
