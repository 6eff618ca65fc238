"""The full screen as a front end."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, cast

from mendikot_player.core.dialogs import Grid, Heading, Menu, Page, Prompt
from mendikot_player.core.frontend import ReviewControls, TableControls
from mendikot_player.core.input import Input
from mendikot_player.core.profile import Profile
from mendikot_player.table.help import help_page
from mendikot_player.text import KeyName, Renderer, Text, msg

from ..frontend import Home, TerminalFrontend, TurnAlert
from .screens.dialogs import MenuDialog, PageScreen, PromptDialog
from .screens.home import HomeScreen, WaitingScreen
from .screens.review import ReviewScreen
from .screens.table import LastTrickScreen, TableScreen
from .toolkit.app import App
from .toolkit.screen import Screen
from .toolkit.theme import choose_theme

_KEYS = Grid(
    # Translators: the headers of the help's list of keys. Each row goes on: "Enter", "plays the picked card".
    (msg("Key"), msg("Does")),
    (
        (msg("←→ or a click"), msg("picks a card; so does typing it: qh, 10s")),
        (KeyName("Enter"), msg("plays the picked card; so does a second click")),
        (KeyName("Esc"), msg("puts it back, or closes a window")),
        (KeyName("Space"), msg("shows your cards on a shared laptop")),
        (KeyName("m"), msg("opens the menu, which has everything else")),
    ),
)


class ScreenFrontend:
    input = Input.KEYS
    controls_help = (Heading(msg("Keys")), _KEYS)

    def __init__(self, profile: Profile, renderer: Renderer, ascii_: bool) -> None:
        self.app = App(lambda: choose_theme(profile.preferences, ascii_), renderer)
        self._profile, self._renderer = profile, renderer
        self._waiting = WaitingScreen()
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
        return cast(str | None, await self._visit(PromptDialog(prompt)))

    async def show(self, page: Page) -> None:
        await self._visit(PageScreen(page))

    async def home(self, offer: Callable[[], Home]) -> str:
        screen = HomeScreen(offer, lambda: self.app.spawn(self.show(help_page(None, self.controls_help))))
        return cast(str, await self._visit(screen))

    async def play(self, table: TableControls) -> None:
        alert = TurnAlert(table, self._profile, self._renderer, self._write)
        table.watch(self.refresh)
        table.watch(alert)
        self._waiting.text = None
        try:
            await TableScreen(self.app, table).visit()
        finally:
            alert()  # so that the window's title does not go on saying whose turn it is

    async def last_trick(self, table: TableControls) -> None:
        under = next(screen for screen in reversed(self.app.stack) if isinstance(screen, TableScreen))
        await self.app.visit(LastTrickScreen(under))

    async def review(self, review: ReviewControls) -> None:
        await ReviewScreen(self.app, review).visit()

    async def _visit(self, screen: Screen) -> Any:
        self._waiting.text = None
        return await self.app.visit(screen)

    def _write(self, text: str) -> None:
        self.app.terminal.output.write_raw(text)
        self.app.terminal.output.flush()
