"""A list to choose from, a line to type, and a page to read."""

from collections.abc import Sequence
from functools import partial

from mendikot_protocol.limits import MAX_CHAT_LENGTH
from mendikot_protocol.text import printable

from ..front import Block, Choice, Grid, Heading, Page
from .bars import title
from .canvas import ROUNDED, Box, Canvas
from .screen import Key, Screen
from .text import fit, tail, width, wrap

STEPS = {"up": -1, "down": 1, "wheel-up": -1, "wheel-down": 1, "s-tab": -1, "tab": 1}

Line = tuple[str, str, bool]  # text, colour, bold


def window(canvas: Canvas, columns: int, rows: int) -> Box:
    """Draws an empty dialog, and returns the room inside it."""
    box = Box(
        (canvas.width - columns) // 2 - 2, max(0, (canvas.height - rows - 3) // 2), columns + 4, rows + 2
    )
    canvas.fill(box, "dialog")
    canvas.outline(box, ROUNDED, "muted")
    return box.inset(2, 1)


def list_row(canvas: Canvas, box: Box, choice: Choice, column: int, focused: bool) -> None:
    """`column` is where the detail starts."""
    if focused:
        canvas.fill(box, "focus")
    colours = ("ink-black",) * 3 if focused else ("key", "text", "muted")
    x = canvas.put(box.x, box.y, "▸ " if focused else "  ", colours[0])
    room = (column - 2 if choice.detail else box.width - 2) - 2 * bool(choice.key)
    canvas.put(x, box.y, fit(choice.label, room), colours[1], bold=focused)
    canvas.put(x + column, box.y, fit(choice.detail, box.width - column - 3), colours[2])
    if choice.key:
        canvas.put(box.right - 2, box.y, choice.key, colours[0], bold=True)


class Chooser(Screen):
    opaque = False

    def __init__(self, heading: str, choices: Sequence[Choice], text: str, start: int) -> None:
        super().__init__()
        self._heading, self._choices, self._text, self._index = heading, choices, text, start

    def draw(self, canvas: Canvas) -> None:
        column = max((width(choice.label) for choice in self._choices), default=0) + 3
        wanted = column + max((width(choice.detail) for choice in self._choices), default=0) + 4
        columns = min(max(wanted, width(self._heading), 50 if self._text else 30), 72, canvas.width - 4)
        lines = [(line, "turn", True) for line in wrap(self._heading, columns)]
        lines += [(line, "text", False) for line in wrap(self._text, columns)]
        # Details too long for their rows are given in full below, for the one in focus.
        footer = 3 if wanted > columns and any(choice.detail for choice in self._choices) else 0
        shown = max(1, min(len(self._choices), canvas.height - len(lines) - footer - 5))
        box = window(canvas, columns, len(lines) + 1 + shown + footer)
        for y, (line, colour, bold) in enumerate(lines, box.y):
            canvas.say(box.x, y, line, colour, bold)
        first = min(max(0, self._index - shown // 2), max(0, len(self._choices) - shown))
        for y, index in enumerate(
            range(first, min(first + shown, len(self._choices))), box.y + len(lines) + 1
        ):
            row = Box(box.x, y, box.width, 1)
            list_row(
                canvas,
                row,
                self._choices[index],
                min(column, columns // 2) if footer else column,
                index == self._index,
            )
            canvas.on_click(row, partial(self.finish, index))
        if footer:
            for y, line in enumerate(wrap(self._choices[self._index].detail, columns)[:2], box.bottom - 2):
                canvas.put(box.x, y, line)
        if first + shown < len(self._choices):
            canvas.centre(box, box.bottom, " ↓ more ", "key")

    def keys(self) -> list[Key]:
        return [Key("↑↓", "move"), Key("Enter", "choose"), Key("Esc", "back")]

    def press(self, key: str) -> None:
        shortcuts = {choice.key: index for index, choice in enumerate(self._choices)}
        if key == "escape" or not self._choices:
            self.finish()
        elif key in STEPS:
            self._index = (self._index + STEPS[key]) % len(self._choices)
        elif key == "enter" or key.lower() in shortcuts:
            self.finish(shortcuts.get(key.lower(), self._index))


class Prompt(Screen):
    """A default is shown ready to go: Enter takes it, and typing replaces it."""

    opaque = False

    def __init__(self, question: str, default: str, secret: bool, in_bar: bool, begun: bool = False) -> None:
        super().__init__()
        self._question, self._text, self._secret, self._in_bar = question, default, secret, in_bar
        self._untouched = bool(default) and not begun

    def draw(self, canvas: Canvas) -> None:
        how = "Enter sends, Esc cancels" if self._in_bar else "Type, then press Enter. Esc goes back."
        if self._in_bar:
            # In place of the key bar, so that the game stays in sight.
            y = canvas.height - 1
            canvas.fill(Box(0, y, canvas.width, 1), "dialog")
            x = canvas.put(1, y, self._question, "turn", bold=True) + 1
            field = Box(x, y, canvas.width - x - 1, 1)
            if width(self._text) < field.width - len(how) - 2:
                canvas.put(field.right - len(how), y, how, "muted")
        else:
            columns = min(50, canvas.width - 4)
            lines = wrap(self._question, columns)
            box = window(canvas, columns, len(lines) + 4)
            for y, line in enumerate(lines, box.y):
                canvas.put(box.x, y, line, "turn", bold=True)
            canvas.put(box.x, box.bottom - 1, how, "muted")
            canvas.fill(Box(box.x, box.bottom - 3, box.width, 1), "page")
            field = Box(canvas.put(box.x, box.bottom - 3, "▸ ", "key"), box.bottom - 3, box.width - 2, 1)
        text = tail("*" * len(self._text) if self._secret else self._text, field.width - 1)
        style = ("ink-black", "focus") if self._untouched else ("text", "")
        canvas.cursor = canvas.put(field.x, field.y, text, *style), field.y

    def press(self, key: str) -> None:
        if key in ("enter", "escape"):
            self.finish(self._text if key == "enter" else None)
        elif len(key) == 1:
            self.paste(key)
        else:
            self._text = {"backspace": self._text[:-1], "c-u": ""}.get(key, self._text)
            self._untouched = False

    def paste(self, text: str) -> None:
        self._text = (("" if self._untouched else self._text) + printable(text))[:MAX_CHAT_LENGTH]
        self._untouched = False


class Reader(Screen):
    """A short page is a dialog. A long one fills the screen, and scrolls."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._top, self._rows, self._scrolls = page, 0, 1, False
        self.opaque = not all(isinstance(block, str) for block in page.blocks) or len(page.blocks) > 2

    def draw(self, canvas: Canvas) -> None:
        columns = min(76 if self.opaque else 60, canvas.width - 4)
        lines = _lay_out(self._page.blocks, columns)
        if self.opaque:
            title(canvas, "Mendikot", [self._page.title])
            box = Box((canvas.width - columns) // 2, 2, columns, canvas.height - 4)
        else:
            lines = [(self._page.title, "turn", True), ("", "text", False), *lines]
            box = window(canvas, columns, min(len(lines), canvas.height - 4))
        self._rows, self._scrolls = box.height, len(lines) > box.height
        self._top = max(0, min(self._top, len(lines) - box.height))
        for y, (text, colour, bold) in enumerate(lines[self._top : self._top + box.height], box.y):
            canvas.say(box.x, y, text, colour, bold)
        if self._top + box.height < len(lines):
            canvas.centre(box, box.bottom, " ↓ more ", "key")

    def keys(self) -> list[Key]:
        return [*([Key("↑↓", "scroll")] if self._scrolls else []), Key("Enter", "close")]

    def press(self, key: str) -> None:
        pages = {"pageup": -self._rows, "pagedown": self._rows, " ": self._rows}
        self._top = max(0, self._top + STEPS.get(key, 0) + pages.get(key, 0))
        if key in ("enter", "escape", "q", "?", "v"):
            self.finish()


def grid_lines(grid: Grid, room: int) -> list[Line]:
    rows = [[fit(first, room // 4), *rest] for first, *rest in (grid.headers, *grid.rows)]
    widths = [max(width(row[column]) for row in rows) for column in range(len(grid.headers))]
    gap = 3 if sum(widths) + 3 * len(widths) <= room else 1
    texts = [
        "".join(cell + " " * (wide - width(cell) + gap) for cell, wide in zip(row, widths, strict=True))
        for row in rows
    ]
    return [
        (fit(text.rstrip(), room), "text" if index else "muted", False) for index, text in enumerate(texts)
    ]


def _lay_out(blocks: Sequence[Block], room: int) -> list[Line]:
    lines: list[Line] = []
    for block in blocks:
        if isinstance(block, Heading):
            lines += [("", "text", False)] * bool(lines) + [(fit(block.text, room), "turn", True)]
        elif isinstance(block, Grid):
            lines += grid_lines(block, room)
        else:
            lines += [(line, "text", False) for line in wrap(block, room)]
    return lines
