"""Where each part of the table screen goes, at every size of window."""

from typing import NamedTuple

from .canvas import Box, Canvas
from .cards import COMPACT, LARGE, SMALL, Size
from .screen import is_compact

LARGE_FROM = 120, 36


class Stage(NamedTuple):
    size: Size  # of the cards
    panel: Box
    felt: Box  # with its rim
    talk: Box  # two lines
    hand: Box

    @property
    def front(self) -> Box:
        """What a curtain covers."""
        return Box(self.talk.x, self.talk.y, self.talk.width, self.talk.height + self.hand.height)


def set_stage(canvas: Canvas) -> Stage:
    if is_compact(canvas):
        size, widest, panel, felt, hand = COMPACT, 80, 19, 10, 4
    elif canvas.width < LARGE_FROM[0] or canvas.height < LARGE_FROM[1]:
        size, widest, panel, felt, hand = SMALL, 100, 27, 14 if canvas.height < 28 else 16, 6
    else:
        size, widest, panel, felt, hand = LARGE, 144, 31, 23, 9
    columns = min(canvas.width, widest)
    x, y = (canvas.width - columns) // 2, 1 + (canvas.height - felt - hand - 3) // 2
    return Stage(
        size,
        Box(x, y, panel, felt),
        Box(x + panel, y, columns - panel, felt),
        Box(x, y + felt, columns, 2),
        Box(x, y + felt + 2, columns, hand),
    )
