"""What every screen and dialog is."""

import asyncio
from typing import Any, NamedTuple

from .canvas import Canvas

SMALLEST = 60, 18
USUAL = 80, 24


class Key(NamedTuple):
    """An entry of the key bar."""

    shown: str
    does: str


class Screen:
    opaque = True  # or else it lies over the screen below

    def __init__(self) -> None:
        self.done: asyncio.Future[Any] = asyncio.get_running_loop().create_future()

    def needs(self) -> tuple[int, int]:
        """The least columns and rows."""
        return SMALLEST

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def reminder(self) -> str:
        """What must be said even while another screen covers this one."""
        return ""

    def keys(self) -> list[Key]:
        """The most useful first; those that do not fit are left out."""
        return []

    def press(self, key: str) -> None:
        """A character, or a name such as "enter", "escape" or "left"."""

    def paste(self, text: str) -> None:
        """Ignored unless text is being typed, since its letters would act as keys."""

    async def settled(self) -> None:
        """Wait for the answers that are about to change this screen."""

    def interrupt(self) -> bool:
        """Whether this screen deals with Ctrl-C itself."""
        return False

    def finish(self, outcome: object = None) -> None:
        if not self.done.done():
            self.done.set_result(outcome)


def is_compact(canvas: Canvas) -> bool:
    return canvas.width < USUAL[0] or canvas.height < USUAL[1]
