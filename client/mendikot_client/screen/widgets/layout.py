"""Where each part of the table screen goes, at every size of window."""

from typing import NamedTuple

from ..toolkit.canvas import Box, Canvas
from ..toolkit.screen import is_compact
from .cards import COMPACT, LARGE, SMALL, Size

LARGE_FROM = 120, 36


class TableLayout(NamedTuple):
    size: Size  # of the cards
    panel: Box
    felt: Box  # with its rim
    talk: Box  # two lines
    hand: Box

    @property
    def below(self) -> Box:
        """The room below the felt, which the curtain covers."""
        return Box(self.talk.x, self.talk.y, self.talk.width, self.talk.height + self.hand.height)


def table_layout(canvas: Canvas) -> TableLayout:
    if is_compact(canvas):
        size, widest, panel, felt, hand = COMPACT, 80, 19, 10, 4
    elif canvas.width < LARGE_FROM[0] or canvas.height < LARGE_FROM[1]:
        size, widest, panel, felt, hand = SMALL, 100, 27, 14 if canvas.height < 28 else 16, 6
    else:
        size, widest, panel, felt, hand = LARGE, 144, 31, 23, 9
    columns = min(canvas.width, widest)
    x, y = (canvas.width - columns) // 2, 1 + (canvas.height - felt - hand - 3) // 2
    return TableLayout(
        size,
        Box(x, y, panel, felt),
        Box(x + panel, y, columns - panel, felt),
        Box(x, y + felt, columns, 2),
        Box(x, y + felt + 2, columns, hand),
    )
