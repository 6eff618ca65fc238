"""The real screens on a real session, painted without a terminal."""

import asyncio
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from mendikot_client.device import laptop
from mendikot_client.screen.frontend import ScreenFrontend
from mendikot_player.text.language import ENGLISH, renderer_for
from tests.support.devices import until
from tests.support.scripted import presenter_of


def text_of(canvas):
    return "\n".join(canvas.theme.glyph("".join(row.texts)) for row in canvas.rows)


def presenter(frontend, session):
    device = replace(laptop(session.folder), profile=session.profile)

    return presenter_of(frontend, session, device)


class Window:
    def __init__(self, profile, session=None, language=ENGLISH):
        with create_app_session(DummyInput(), DummyOutput()):
            self.session = session
            self.frontend = ScreenFrontend(profile, renderer_for(language), ascii_=False)

    def text(self, columns=80, rows=24):
        return text_of(self.frontend.app.paint(columns, rows))

    async def press(self, *keys):
        for key in keys:
            self.frontend.app.press(key)
            for _ in range(3):
                await asyncio.sleep(0)

    async def sees(self, words):
        try:
            await until(lambda: words in self.text())
        except TimeoutError:
            raise AssertionError(f"No {words!r} in:\n{self.text()}") from None

    async def choose(self, *labels):
        for label in labels:
            await self.sees(label)
            while f"▸ {label}" not in self.text():
                await self.press("down")
            await self.press("enter")

    async def menu(self, *labels):
        await self.press("m")
        for _ in range(40):  # a long menu scrolls
            if labels[0] not in self.text():
                await self.press("down")
        await self.choose(*labels)


@asynccontextmanager
async def window(session, language=ENGLISH):
    made = Window(session.profile, session, language)
    playing = asyncio.create_task(made.frontend.open(presenter(made.frontend, session)))
    await until(lambda: len(made.frontend.app.stack) > 1)
    try:
        yield made
    finally:
        playing.cancel()
        with suppress(asyncio.CancelledError):
            await playing
    if made.frontend.app.outcome.done():
        made.frontend.app.outcome.result()
