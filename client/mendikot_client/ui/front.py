"""The full screen as a front end."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, cast

from ..actions import Sitting
from ..alerts import TurnAlert
from ..front import Choice, Front, Home, Page
from ..storage import Storage
from ..study.review import Study
from ..words import pages
from .app import App
from .dialogs import Chooser, Prompt, Reader
from .home import Backdrop, HomeScreen
from .review import ReviewScreen
from .screen import Screen
from .sitting import CONTROLS, LastTrick, SittingScreen
from .theme import choose_theme


class ScreenFront:
    def __init__(self, storage: Storage, ascii_: bool) -> None:
        self.app = App(lambda: choose_theme(storage.preferences, ascii_))
        self._backdrop = Backdrop()
        self.app.stack.append(self._backdrop)

    async def run(self, go: Callable[[Front], Awaitable[None]]) -> None:
        await self.app.run(partial(go, self))

    def busy(self, text: str) -> None:
        self._backdrop.text = text
        self.refresh()

    def refresh(self) -> None:
        self.app.refresh()

    async def choose(
        self, title: str, choices: Sequence[Choice], text: str = "", start: int = 0
    ) -> int | None:
        return cast(int | None, await self._dialog(Chooser(title, choices, text, start)))

    async def ask(
        self, question: str, default: str = "", secret: bool = False, begun: str = ""
    ) -> str | None:
        # A one-word question, as for chat, fits in the key bar and leaves the game in sight.
        prompt = Prompt(question, begun or default, secret, in_bar=" " not in question, begun=bool(begun))
        return cast(str | None, await self._dialog(prompt))

    async def show(self, page: Page) -> None:
        await self._dialog(Reader(page))

    async def home(self, offer: Callable[[], Home]) -> Choice:
        screen = HomeScreen(offer, lambda: self.app.spawn(self.show(pages.help_page(None, CONTROLS))))
        return cast(Choice, await self._dialog(screen))

    async def play(self, sitting: Sitting) -> None:
        session, screen = sitting.session, SittingScreen(self.app, sitting)
        alert = TurnAlert(session, self._write)
        session.observers += [lambda _: self.refresh(), alert]
        visit = self.app.spawn(self._dialog(screen))
        if session.table is None:
            screen.choose_table()
        try:
            await asyncio.shield(session.over)
        finally:
            for task in (visit, *screen.tasks):
                task.cancel()
            await asyncio.wait([visit, *screen.tasks])

    async def last_trick(self, sitting: Sitting) -> None:
        under = next(screen for screen in reversed(self.app.stack) if isinstance(screen, SittingScreen))
        await self.app.visit(LastTrick(under))

    async def review(self, study: Study) -> None:
        await ReviewScreen(self.app, study).visit()

    async def _dialog(self, screen: Screen) -> Any:
        self._backdrop.text = ""
        return await self.app.visit(screen)

    def _write(self, text: str) -> None:
        self.app.terminal.output.write_raw(text)
        self.app.terminal.output.flush()
