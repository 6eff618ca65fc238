"""Setting a long list in columns, over as many pages as it takes, and turning them."""

import asyncio
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

from ..toolkit.canvas import Box


class Item(NamedTuple):
    height: int
    draw: Callable[[Box], object]


Sheet: TypeAlias = list[tuple[Item, Box]]  # what is on one page, and where

GAP = 2  # between columns
PAGE_SECONDS = 10

_TURNS = {"right": 1, "pagedown": 1, "left": -1, "pageup": -1}


class PageTurner:
    """Turns the pages by the clock, since nobody may be at the keys. A key gives a page its full time."""

    def __init__(self, refresh: Callable[[], None]) -> None:
        self.count = 1
        self._refresh, self._turn = refresh, 0
        self._subject: object = None
        self._timer: asyncio.TimerHandle | None = None

    def turn_of(self, subject: object) -> int:
        """Count the pages that have been turned. A new subject begins at its first."""
        if subject != self._subject:
            self._subject, self._turn = subject, 0
            self.stop()
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(PAGE_SECONDS, self._move, 1)
        return self._turn

    def press(self, key: str) -> bool:
        if key in _TURNS:
            self._move(_TURNS[key])
        return key in _TURNS

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None

    def _move(self, pages: int) -> None:
        self.stop()
        if self.count > 1:
            self._turn += pages
            self._refresh()


def set_in_columns(items: Sequence[Item], box: Box, width: int, widest: int) -> list[Sheet]:
    """Each column is at least `width` wide, unless the box is not, and at most `widest`."""
    across = max(1, (box.width + GAP) // (width + GAP))
    across = min(across, max(1, -(-sum(item.height for item in items) // max(1, box.height))))
    width = min((box.width + GAP) // across - GAP, max(width, widest))
    pages: list[Sheet] = [[]]
    column = used = 0
    for item in items:
        if used and used + item.height > box.height:
            column, used = (column + 1) % across, 0
            pages += [] if column else [[]]
        pages[-1].append((item, Box(box.x + column * (width + GAP), box.y + used, width, item.height)))
        used += item.height
    return pages
