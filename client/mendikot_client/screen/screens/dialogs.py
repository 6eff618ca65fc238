"""A list to choose from, a line to type, and a page to read."""

from functools import partial
from typing import NamedTuple

from mendikot_player.core.dialogs import (
    Choice,
    Copyable,
    Grid,
    Heading,
    Menu,
    Page,
    Paragraph,
    Prompt,
    QrCode,
    Trend,
)
from mendikot_player.text import KeyName, Verbatim, msg, msg_in

from ..toolkit.bars import PROGRAM, title
from ..toolkit.canvas import Box, Canvas, Drawable
from ..toolkit.field import Field
from ..toolkit.screen import STEPS, Key, Layer
from ..widgets import blocks
from ..widgets.blocks import (
    GAP,
    Column,
    Entry,
    across,
    draw_choice,
    draw_dialog,
    entries_of,
    grid_lines,
    trend_lines,
    two_columns,
)

_ENTER, _ESC = KeyName("Enter"), KeyName("Esc")
_SUGGESTIONS_SHOWN = 10

_MARGINS = 4  # the columns on both sides of a page


class _Row(NamedTuple):
    text: Drawable = ""
    colour: str = "text"
    bold: bool = False


class MenuDialog(Layer):
    """The dialog finishes with the index of the choice, or None."""

    opaque = False

    def __init__(self, menu: Menu) -> None:
        super().__init__()
        self._menu, self._index = menu, menu.start
        self._columns: list[Column] = []  # empty while there is only one

    def draw(self, canvas: Canvas) -> None:
        menu, choices, entries = self._menu, self._menu.choices, entries_of(self._menu.choices)
        for_keys = 2 * any(choice.key and choice.detail for choice in choices)
        column = max((canvas.measure(choice.label) for choice in choices), default=0) + 3 + for_keys
        details = max((canvas.measure(choice.detail or "") for choice in choices), default=0)
        wanted = column + details + 4 + for_keys
        columns = min(max(wanted, canvas.measure(menu.title), 50 if menu.text else 30), 72, canvas.width - 4)
        rows = [_Row(line, "turn", True) for line in canvas.wrap(menu.title, columns)]
        rows += map(_Row, canvas.wrap(menu.text or "", columns))
        # Details too long for their rows are given in full below, for the one in focus.
        footer = 3 if wanted > columns and any(choice.detail for choice in choices) else 0
        room = canvas.height - len(rows) - footer - 5
        self._columns = two_columns(canvas, choices, canvas.width - 4, room) if len(entries) > room else []
        shown = max(1, min(len(entries), room))
        first = min(max(0, entries.index(self._index) - shown // 2), len(entries) - shown) if choices else 0
        parts = self._columns or [Column(entries[first : first + shown], columns)]
        width = sum(part.width + GAP for part in parts) - GAP
        box = draw_dialog(canvas, width, len(rows) + 1 + max(len(part.entries) for part in parts) + footer)
        for y, row in enumerate(rows, box.y):
            canvas.say(box.x, y, *row)
        x, column = box.x, min(column, columns // 2) if footer else column
        for part in parts:
            for y, entry in enumerate(part.entries, box.y + len(rows) + 1):
                self._draw_entry(canvas, Box(x, y, part.width, 1), entry, column)
            x += part.width + GAP
        if footer:
            for y, text in enumerate(canvas.wrap(choices[self._index].detail or "", columns)[:2]):
                canvas.put(box.x, box.bottom - 2 + y, text)
        if not self._columns and first + shown < len(entries):
            _draw_more(canvas, box)

    def _draw_entry(self, canvas: Canvas, line: Box, entry: Entry, column: int) -> None:
        if isinstance(entry, int):
            draw_choice(canvas, line, self._menu.choices[entry], column, entry == self._index)
            canvas.on_click(line, partial(self.finish, entry))
        else:
            x = canvas.put(line.x, line.y, canvas.fit(entry, line.width), "muted", bold=True) + 1
            canvas.put(x, line.y, "─" * (line.right - x), "faint")

    def keys(self) -> list[Key]:
        return [
            Key("↑↓", msg_in("key", "move")),
            Key("Enter", msg_in("key", "choose")),
            Key("Esc", msg_in("key", "back")),
        ]

    def press(self, key: str) -> None:
        choices = self._menu.choices
        shortcuts = {choice.key: index for index, choice in enumerate(choices)}
        if key == "escape" or not choices:
            self.finish()
        elif key in STEPS:
            self._index = (self._index + STEPS[key]) % len(choices)
        elif key in ("left", "right") and self._columns:
            self._index = across(self._columns, self._index)
        elif key == "enter" or key.lower() in shortcuts:
            self.finish(shortcuts.get(key.lower(), self._index))


class PromptDialog(Layer):
    """It finishes with the typed line or a suggestion's answer, or None. Typing replaces the default."""

    opaque = False
    takes_text = True

    def __init__(self, prompt: Prompt, draft: str = "") -> None:
        super().__init__()
        self._prompt = prompt
        begun = prompt.begun or draft
        self._field = Field(
            begun or prompt.default,
            prompt.longest,
            selected=bool(prompt.default) and not begun,
            secret=prompt.secret,
        )
        self._found = prompt.matching(begun)
        self._index = -1  # among those found; none is picked at first

    @property
    def draft(self) -> str:
        """What has been typed, unless it is a secret."""
        text = self._field.text
        return "" if self._prompt.secret or text == self._prompt.default else text

    def draw(self, canvas: Canvas) -> None:
        self._field.draw(canvas, self._draw_bar(canvas) if self._prompt.inline else self._draw_box(canvas))

    def press(self, key: str) -> None:
        if key == "escape":
            self.finish()
        elif key == "enter":
            self.finish(self._field.text if self._index < 0 else self._found[self._index].answer)
        elif key in ("up", "down") and self._found:
            self._index = (self._index + 1 + STEPS[key]) % (len(self._found) + 1) - 1
        else:
            self._field.press(key)
            self._search()

    def paste(self, text: str) -> bool:
        self._field.insert(text)
        self._search()
        return True

    def _search(self) -> None:
        self._found, self._index = self._prompt.matching(self._field.text), -1

    def _draw_bar(self, canvas: Canvas) -> Box:
        """Ask in place of the key bar, so that the game stays in sight. Returns the room to type in."""
        y, how = canvas.height - 1, msg("{enter} sends, {esc} closes", enter=_ENTER, esc=_ESC)
        canvas.fill(Box(0, y, canvas.width, 1), "dialog")
        # Translators: what stands before a line that is being typed: "Say:".
        x = canvas.put(1, y, msg("{question}:", question=self._prompt.question), "turn", bold=True) + 1
        room = Box(x, y, canvas.width - x - 1, 1)
        if canvas.measure(self._field.text) < room.width - canvas.measure(how) - 2:
            canvas.put(room.right - canvas.measure(how), y, how, "muted")
        return room

    def _draw_box(self, canvas: Canvas) -> Box:
        """Ask in a dialog. Returns the room to type in."""
        columns = min(50, canvas.width - 4)
        lines = canvas.wrap(self._prompt.question, columns)
        rows = min(len(self._prompt.suggestions), _SUGGESTIONS_SHOWN, max(1, canvas.height - len(lines) - 10))
        box = draw_dialog(canvas, columns, len(lines) + 4 + (rows and rows + 1))
        for y, line in enumerate(lines, box.y):
            canvas.put(box.x, y, line, "turn", bold=True)
        typing = msg("Type, then press {enter}. {esc} goes back.", enter=_ENTER, esc=_ESC)
        picking = msg("Type a name or pick with ↑↓, then press {enter}.", enter=_ENTER)
        canvas.put(box.x, box.bottom - 1, canvas.fit(picking if rows else typing, box.width), "muted")
        y = box.y + len(lines) + 1
        self._draw_suggestions(canvas, Box(box.x, y + 2, box.width, rows))
        canvas.fill(Box(box.x, y, box.width, 1), "page")
        return Box(canvas.put(box.x, y, "▸ " if self._index < 0 else "  ", "key"), y, box.width - 2, 1)

    def _draw_suggestions(self, canvas: Canvas, box: Box) -> None:
        first = max(0, min(self._index - box.height // 2, len(self._found) - box.height))
        for row, one in enumerate(self._found[first : first + box.height]):
            line, choice = Box(box.x, box.y + row, box.width, 1), Choice(Verbatim(one.name), one.detail)
            draw_choice(canvas, line, choice, box.width // 2, first + row == self._index)
            canvas.on_click(line, partial(self.finish, one.answer))
        if first + box.height < len(self._found):
            _draw_more(canvas, box)


class PageScreen(Layer):
    """A short page is a dialog. A long one fills the screen, and scrolls."""

    def __init__(self, page: Page) -> None:
        super().__init__()
        self._page, self._top, self._height, self._scrolls = page, 0, 1, False
        self.opaque = len(page.blocks) > 2 or not all(isinstance(block, Paragraph) for block in page.blocks)

    def draw(self, canvas: Canvas) -> None:
        # A link that is broken over two lines cannot be copied.
        links = (len(block.text) for block in self._page.blocks if isinstance(block, Copyable))
        columns = min(max((76 if self.opaque else 60, *links)), canvas.width - _MARGINS)
        rows = _lay_out(canvas, self._page, columns)
        if self.opaque:
            title(canvas, PROGRAM, [self._page.title])
            box = Box((canvas.width - columns) // 2, 2, columns, canvas.height - 4)
        else:
            rows = [_Row(self._page.title, "turn", True), _Row(), *rows]
            box = draw_dialog(canvas, columns, min(len(rows), canvas.height - 4))
        self._height, self._scrolls = box.height, len(rows) > box.height
        self._top = max(0, min(self._top, len(rows) - box.height))
        for y, row in enumerate(rows[self._top : self._top + box.height], box.y):
            if row.colour == blocks.DARK:
                blocks.draw_qr_line(canvas, box.x, y, str(row.text))
            else:
                canvas.say(box.x, y, *row)
        if self._top + box.height < len(rows):
            _draw_more(canvas, box)

    def keys(self) -> list[Key]:
        scroll = [Key("↑↓", msg_in("key", "scroll"))] if self._scrolls else []
        return [*scroll, Key("Enter", msg_in("key", "close"))]

    def press(self, key: str) -> None:
        pages = {"pageup": -self._height, "pagedown": self._height, " ": self._height}
        self._top = max(0, self._top + STEPS.get(key, 0) + pages.get(key, 0))
        if key in ("enter", "escape", "q", "?", "v"):
            self.finish()


def _lay_out(canvas: Canvas, page: Page, room: int) -> list[_Row]:
    rows: list[_Row] = []
    for block in page.blocks:
        if isinstance(block, Heading):
            rows += [_Row()] * bool(rows) + [_Row(canvas.fit(block.text, room), "turn", True)]
        elif isinstance(block, Copyable):
            rows += [_Row(line, "turn", True) for line in canvas.wrap(Verbatim(block.text), room)]
            if len(block.text) > room:
                widen = msg("To copy it in one piece, widen this window to {width} columns.")
                lines = canvas.wrap(widen.fill(width=len(block.text) + _MARGINS), room)
                rows += [_Row(line, "muted") for line in lines]
        elif isinstance(block, Trend):
            rows += [_Row(*line) for line in trend_lines(canvas, block, room)]
        elif isinstance(block, Grid):
            rows += [_Row(*line) for line in grid_lines(canvas, block, room)]
        elif isinstance(block, QrCode):
            rows += [_Row(line, blocks.DARK) for line in blocks.qr_lines(canvas, block)]
        elif isinstance(block, Paragraph):
            rows += map(_Row, canvas.wrap(block.text, room))
    return rows


def _draw_more(canvas: Canvas, box: Box) -> None:
    # Translators: at the foot of a list or a page that goes on below.
    canvas.centre(box, box.bottom, canvas.spans(" ↓ ", msg("more"), " "), "key")
