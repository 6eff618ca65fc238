"""The base class of every screen and dialog."""

import asyncio
from typing import Any, NamedTuple

from mendikot_player.text import Text

from .canvas import Canvas

SMALLEST = 60, 18
USUAL = 80, 24

# How far each of these keys moves through a list.
STEPS = {"up": -1, "down": 1, "wheel-up": -1, "wheel-down": 1, "s-tab": -1, "tab": 1}


class Key(NamedTuple):
    """An entry of the key bar."""

    shown: str
    does: Text


class Layer:
    opaque = True  # or else it lies over the screen below
    takes_text = False  # or else each key is a command

    def __init__(self) -> None:
        self.done: asyncio.Future[Any] = asyncio.get_running_loop().create_future()

    def needs(self) -> tuple[int, int]:
        """The fewest columns and rows that this screen can be drawn in."""
        return SMALLEST

    def update(self) -> None:
        """Fetch the scene to show. This is called for each frame, and for a key that outruns the frame."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def reminder(self) -> Text | None:
        """What must be said even while another screen covers this one."""
        return None

    def keys(self) -> list[Key]:
        """The key bar's entries. The most useful come first, since those that do not fit are left out."""
        return []

    def press(self, key: str) -> None:
        """Act on a key, which is a character or a name such as "enter", "escape" or "left"."""

    def paste(self, text: str) -> bool:
        """Take pasted text, and return whether it was of any use."""
        return False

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
