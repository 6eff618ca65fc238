"""The real screens on a real session, painted without a terminal."""

import asyncio
from contextlib import asynccontextmanager, suppress

from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import DummyInput
from prompt_toolkit.output import DummyOutput

from mendikot_client.actions import Sitting
from mendikot_client.ui.front import ScreenFront
from tests.client.evening import until


def text_of(canvas):
    return "\n".join(canvas.theme.glyph("".join(row.texts)) for row in canvas.rows)


class Window:
    def __init__(self, session):
        self.session, self.front = session, ScreenFront(session.storage, ascii_=False)

    def text(self, columns=80, rows=24):
        return text_of(self.front.app.paint(columns, rows))

    async def press(self, *keys):
        for key in keys:
            self.front.app.press(key)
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
        await self.choose(*labels)


@asynccontextmanager
async def window(session):
    with create_app_session(DummyInput(), DummyOutput()):
        made = Window(session)
    playing = asyncio.create_task(made.front.play(Sitting(made.front, session)))
    await until(lambda: len(made.front.app.stack) > 1)
    try:
        yield made
    finally:
        playing.cancel()
        with suppress(asyncio.CancelledError):
            await playing
    if made.front.app.outcome.done():
        made.front.app.outcome.result()
