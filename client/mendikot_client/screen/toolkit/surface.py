"""Hands a canvas to prompt_toolkit in runs of cells, which is several times quicker than its text windows."""

from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache, partial
from itertools import groupby
from typing import NamedTuple

from prompt_toolkit.application import get_app
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import Window
from prompt_toolkit.layout.controls import FormattedTextControl
from prompt_toolkit.layout.mouse_handlers import MouseHandler, MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition

from .canvas import Canvas, Row, Style
from .text import UNSURE, cells_wide
from .theme import Theme

# Just off the right edge. It makes every row count as full, so that no run is taken for trailing space.
_END_OF_ROW = Char("|")


@lru_cache(maxsize=4096)
def _char(theme: Theme, text: str, style: Style) -> Char:
    char = Char(" ", theme.style(*style))
    char.char, char.width = theme.glyph(text), len(text)
    return char


def _runs(theme: Theme, row: Row) -> dict[int, Char]:
    """Join neighbouring cells of one style into runs, keyed by the column where each starts."""
    runs, x = {}, 0
    for style, alike in groupby(row.styles):
        end = x + len(list(alike))
        runs[x], x = _char(theme, "".join(row.texts[x:end]), style), end
    return runs


class _CachedRow(NamedTuple):
    theme: Theme
    row: Row
    runs: dict[int, Char]


class Surface(Window):
    def __init__(self, paint: Callable[[int, int], Canvas], on_mouse: MouseHandler) -> None:
        super().__init__(FormattedTextControl(focusable=True))
        self._paint, self._on_mouse = paint, on_mouse
        self._cached: dict[int, _CachedRow] = {}  # kept by row, since a key changes few of them

    def write_to_screen(
        self,
        screen: Screen,
        mouse_handlers: MouseHandlers,
        write_position: WritePosition,
        parent_style: str,
        erase_bg: bool,
        z_index: int | None,
    ) -> None:
        canvas = self._paint(write_position.width, write_position.height)
        theme = canvas.theme
        mouse_row: defaultdict[int, MouseHandler] = defaultdict(lambda: self._on_mouse)
        for y, row in enumerate(canvas.rows):
            if y in canvas.unsure_rows:
                screen.data_buffer[y].update(enumerate(map(partial(_char, theme), *row)))
                _pin(screen, y, row.texts)
            else:
                screen.data_buffer[y].update(self._runs_of(y, theme, row))
            screen.data_buffer[y][canvas.width] = _END_OF_ROW
            mouse_handlers.mouse_handlers[y] = mouse_row
        screen.height = canvas.height
        screen.show_cursor = canvas.cursor is not None
        screen.set_cursor_position(self, Point(*canvas.cursor or (0, 0)))

    def _runs_of(self, y: int, theme: Theme, row: Row) -> dict[int, Char]:
        last = self._cached.get(y)
        if last is None or last.theme != theme or last.row != row:
            last = self._cached[y] = _CachedRow(theme, row, _runs(theme, row))
        return last.runs


def _pin(screen: Screen, y: int, cells: list[str]) -> None:
    """Keep text of unsure width from shifting the rest of its line, however wide the terminal draws it."""
    row, x = screen.data_buffer[y], 0
    takes_escapes = type(get_app().output).__name__ != "Win32Output"
    while x < len(cells):
        text, span = cells[x], 1
        if not text or UNSURE.match(text):
            room = cells_wide(text)
            whole = text and x + room < len(cells) and not any(cells[x + 1 : x + room])
            # Part of it may lie under a dialog. If not, blank its room first, in case it is drawn narrower.
            span = room if whole else 1
            row[x] = Char(" " * room + "\b" * room + text if whole else " ", row[x].style)
            row[x].width = span
            if whole and takes_escapes:
                # The next cell goes to its own column, and is redrawn whenever this one is.
                after = row[x + span]
                row[x + span] = Char(after.char, f"{after.style} class:after-{hash((text, row[x].style))}")
                screen.zero_width_escapes[y][x + span] = f"\x1b[{x + span + 1}G"
        x += span
