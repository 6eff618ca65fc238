"""Hands a canvas to prompt_toolkit cell by cell, which is several times quicker than its text windows."""

from collections.abc import Callable
from functools import lru_cache

from prompt_toolkit.application import get_app
from prompt_toolkit.data_structures import Point
from prompt_toolkit.layout import Window
from prompt_toolkit.layout.controls import FormattedTextControl
from prompt_toolkit.layout.mouse_handlers import MouseHandlers
from prompt_toolkit.layout.screen import Char, Screen, WritePosition
from prompt_toolkit.mouse_events import MouseEvent

from .canvas import Canvas, Cell
from .text import UNSURE, width
from .theme import Theme


class _Chars(dict[Cell, Char]):
    def __init__(self, theme: Theme) -> None:
        self._theme = theme

    def __missing__(self, cell: Cell) -> Char:
        text, colour, fill, bold = cell
        char = self[cell] = Char(self._theme.glyph(text), self._theme.style(colour, fill, bold))
        return char


_chars_for = lru_cache(maxsize=1)(_Chars)


class Surface(Window):
    def __init__(self, paint: Callable[[int, int], Canvas], on_mouse: Callable[[MouseEvent], None]) -> None:
        super().__init__(FormattedTextControl(focusable=True))
        self._paint, self._on_mouse = paint, on_mouse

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
        chars = _chars_for(canvas.theme)
        handlers = dict.fromkeys(range(canvas.width), self._on_mouse)
        for y, row in enumerate(canvas.cells):
            screen.data_buffer[y].update(enumerate(map(chars.__getitem__, row)))
            mouse_handlers.mouse_handlers[y].update(handlers)
        for y in canvas.unsure_rows:
            _pin(screen, y, canvas.cells[y])
        screen.height = canvas.height
        screen.show_cursor = canvas.cursor is not None
        screen.set_cursor_position(self, Point(*canvas.cursor or (0, 0)))


def _pin(screen: Screen, y: int, cells: list[Cell]) -> None:
    """Keep text of unsure width from shifting the rest of its line, however wide the terminal draws it."""
    row, x = screen.data_buffer[y], 0
    takes_escapes = type(get_app().output).__name__ != "Win32Output"
    while x < len(cells):
        text, span = cells[x][0], 1
        if not text or UNSURE.match(text):
            room = width(text)
            whole = text and x + room < len(cells) and not any(cell[0] for cell in cells[x + 1 : x + room])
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
