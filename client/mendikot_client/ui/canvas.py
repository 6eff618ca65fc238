"""A grid of cells to draw on. Text put here is only ever text."""

import re
from collections.abc import Callable
from typing import NamedTuple

from ..words.terms import CARD_IN_TEXT, MARKS, SUIT_OF_SYMBOL, TEAMS
from .text import fit, in_cells, width
from .theme import TEAM_COLOURS, Theme

Style = tuple[str, str, bool]  # colour, fill, bold

ROUNDED, HEAVY, DOTTED, SOLID = "╭─╮│╰─╯│", "┏━┓┃┗━┛┃", "╭┄╮┆╰┄╯┆", "▗▄▖▐▝▀▘▌"

_HIGHLIGHTS = re.compile(f"{CARD_IN_TEXT.pattern}|{'|'.join((*TEAMS, *MARKS))}")


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def middle(self) -> int:
        return self.x + self.width // 2

    def inset(self, x: int, y: int) -> "Box":
        return Box(self.x + x, self.y + y, self.width - 2 * x, self.height - 2 * y)

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom


class Row(NamedTuple):
    """An entry in each list for every column. They are kept apart so that whole runs can be sliced."""

    texts: list[str]  # empty under a wide neighbour
    styles: list[Style]


class Canvas:
    def __init__(self, columns: int, rows: int, theme: Theme) -> None:
        self.width, self.height, self.theme = columns, rows, theme
        self.rows = [Row([" "] * columns, [("text", "page", False)] * columns) for _ in range(rows)]
        self.unsure_rows: set[int] = set()  # those with text whose width depends on the terminal
        self.targets: list[tuple[Box, Callable[[], object]]] = []
        self.cursor: tuple[int, int] | None = None

    def fill(self, box: Box, fill: str) -> None:
        left, right = max(0, box.x), min(self.width, box.right)
        if left < right:
            blanks, styles = [" "] * (right - left), [("text", fill, False)] * (right - left)
            for row in self.rows[max(0, box.y) : max(0, box.bottom)]:
                row.texts[left:right], row.styles[left:right] = blanks, styles

    def put(self, x: int, y: int, text: str, colour: str = "text", fill: str = "", bold: bool = False) -> int:
        """Returns the column after the text. With no fill, what is underneath shows through."""
        cells = in_cells(text)
        if 0 <= y < self.height:
            texts, styles = self.rows[y]
            for column, cell in enumerate(cells, x):
                if 0 <= column < self.width:
                    texts[column], styles[column] = cell, (colour, fill or styles[column][1], bold)
            if not isinstance(cells, str):
                self.unsure_rows.add(y)
        return x + len(cells)

    def say(self, x: int, y: int, text: str, colour: str = "text", bold: bool = False) -> int:
        """Like `put`, with cards and teams in their own colours."""
        done = 0
        for found in _HIGHLIGHTS.finditer(text):
            x = self.put(x, y, text[done : found.start()], colour, bold=bold)
            if found[2]:
                x = self.put(x, y, found[0], self.theme.ink(SUIT_OF_SYMBOL[found[2]]), "card", True)
            else:
                x = self.put(x, y, found[0], TEAM_COLOURS[MARKS.index(found[0][0])], bold=True)
            done = found.end()
        return self.put(x, y, text[done:], colour, bold=bold)

    def centre(self, box: Box, y: int, text: str, colour: str = "text", bold: bool = False) -> None:
        text = fit(text, box.width)
        self.say(box.x + (box.width - width(text)) // 2, y, text, colour, bold)

    def outline(self, box: Box, edges: str, colour: str) -> None:
        inner = box.width - 2
        self.put(box.x, box.y, edges[0] + edges[1] * inner + edges[2], colour)
        self.put(box.x, box.bottom - 1, edges[4] + edges[5] * inner + edges[6], colour)
        for y in range(box.y + 1, box.bottom - 1):
            self.put(box.x, y, edges[3], colour)
            self.put(box.right - 1, y, edges[7], colour)

    def block(self, box: Box, fill: str, edges: str = ROUNDED, edge_colour: str = "muted") -> None:
        """A solid shape in colour, and an outline without."""
        self.fill(box.inset(1, 1), fill)
        self.outline(box, *((SOLID, fill) if self.theme.solid else (edges, edge_colour)))

    def on_click(self, box: Box, act: Callable[[], object]) -> None:
        self.targets.append((box, act))
