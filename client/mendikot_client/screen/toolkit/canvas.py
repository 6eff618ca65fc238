"""A grid of cells to draw on. Text put here is only ever shown, and cannot act on the terminal."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from mendikot_player.text import BotName, Renderer, Span, SpanKind, Text, Verbatim
from mendikot_shared.rules.cards import suit_of

from .text import Spans, cells_wide, fit, in_cells, unstyled, wrap
from .theme import TEAM_COLOURS, Theme

Style: TypeAlias = tuple[str, str, bool]  # colour, fill, bold

# A text yet to be rendered, a rendered one, or a string that is never translated: a name, a figure, a symbol.
Drawable: TypeAlias = Text | Spans | str

ROUNDED, HEAVY, DOTTED, SOLID = "╭─╮│╰─╯│", "┏━┓┃┗━┛┃", "╭┄╮┆╰┄╯┆", "▗▄▖▐▝▀▘▌"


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
    """Each list has an entry for every column. They are kept apart so that whole runs can be sliced."""

    texts: list[str]  # empty under a wide neighbour
    styles: list[Style]


class Canvas:
    """One frame. It also renders and measures text, since both depend on the reader's language."""

    def __init__(self, columns: int, rows: int, theme: Theme, renderer: Renderer) -> None:
        self.width, self.height, self.theme, self._renderer = columns, rows, theme, renderer
        self.rows = [Row([" "] * columns, [("text", "page", False)] * columns) for _ in range(rows)]
        self.unsure_rows: set[int] = set()  # those with text whose width depends on the terminal
        self.targets: list[tuple[Box, Callable[[], object]]] = []
        self.cursor: tuple[int, int] | None = None

    def spans(self, *parts: Drawable) -> Spans:
        """Render the parts side by side. This is for a mark beside a text, never for building a sentence."""
        spans: Spans = ()
        for part in parts:
            if isinstance(part, BotName):
                spans += self._renderer.spans(Verbatim(part))
            elif isinstance(part, str):
                spans += (Span(part, SpanKind.VERBATIM),)
            else:
                spans += self._renderer.spans(part) if isinstance(part, Text) else part
        return spans

    def measure(self, text: Drawable) -> int:
        """The width of the text, in cells."""
        return cells_wide(self._string(text))

    def fit(self, text: Drawable, room: int) -> Spans:
        return fit(self.spans(text), room)

    def wrap(self, text: Drawable, room: int) -> tuple[Spans, ...]:
        return wrap(self.spans(text), room)

    def fill(self, box: Box, fill: str) -> None:
        left, right = max(0, box.x), min(self.width, box.right)
        if left < right:
            blanks, styles = [" "] * (right - left), [("text", fill, False)] * (right - left)
            for row in self.rows[max(0, box.y) : max(0, box.bottom)]:
                row.texts[left:right], row.styles[left:right] = blanks, styles

    def put(
        self, x: int, y: int, text: Drawable, colour: str = "text", fill: str = "", bold: bool = False
    ) -> int:
        """Draw text in one colour, and return the column after it. With no fill, the cells keep theirs."""
        cells = in_cells(text if type(text) is str else self._string(text))
        if 0 <= y < self.height:
            texts, styles = self.rows[y]
            for column, cell in enumerate(cells, x):
                if 0 <= column < self.width:
                    texts[column], styles[column] = cell, (colour, fill or styles[column][1], bold)
            if not isinstance(cells, str):
                self.unsure_rows.add(y)
        return x + len(cells)

    def say(self, x: int, y: int, text: Drawable, colour: str = "text", bold: bool = False) -> int:
        """Like `put`, with cards and marked teams in their own colours."""
        for part, kind, about in self.spans(text):
            if kind is SpanKind.CARD:
                x = self.put(x, y, part, self.theme.ink(suit_of(str(about))), "card", True)
            elif kind is SpanKind.MARKED_TEAM:
                x = self.put(x, y, part, TEAM_COLOURS[int(about)], bold=True)
            else:
                x = self.put(x, y, part, colour, bold=bold)
        return x

    def centre(self, box: Box, y: int, text: Drawable, colour: str = "text", bold: bool = False) -> None:
        fitted = self.fit(text, box.width)
        self.say(box.x + (box.width - self.measure(fitted)) // 2, y, fitted, colour, bold)

    def outline(self, box: Box, edges: str, colour: str) -> None:
        inner = box.width - 2
        self.put(box.x, box.y, edges[0] + edges[1] * inner + edges[2], colour)
        self.put(box.x, box.bottom - 1, edges[4] + edges[5] * inner + edges[6], colour)
        for y in range(box.y + 1, box.bottom - 1):
            self.put(box.x, y, edges[3], colour)
            self.put(box.right - 1, y, edges[7], colour)

    def block(self, box: Box, fill: str, edges: str = ROUNDED, edge_colour: str = "muted") -> None:
        """Draw a solid shape, or only its outline where the theme has no solid ones."""
        self.fill(box.inset(1, 1), fill)
        self.outline(box, *((SOLID, fill) if self.theme.solid else (edges, edge_colour)))

    def on_click(self, box: Box, act: Callable[[], object]) -> None:
        self.targets.append((box, act))

    def _string(self, text: Drawable) -> str:
        if isinstance(text, Text | BotName):
            return self._renderer.text(text if isinstance(text, Text) else Verbatim(text))
        return text if isinstance(text, str) else unstyled(text)
