"""A line that is being typed. prompt_toolkit's Buffer holds it, and the cursor moves by whole letters."""

from itertools import accumulate

from prompt_toolkit.buffer import Buffer
from prompt_toolkit.document import Document

from mendikot_protocol.text import printable
from mendikot_shared.letters import clipped

from .canvas import Box, Canvas
from .text import cells_wide, count_fitting, letters


class Field:
    """While the text is `selected`, typing replaces it. Any other key keeps it, to be edited."""

    def __init__(self, text: str, limit: int, selected: bool = False, secret: bool = False) -> None:
        self._buffer = Buffer(document=Document(printable(text)), multiline=False)
        self._limit, self._selected, self._secret = limit, selected, secret

    @property
    def text(self) -> str:
        return self._buffer.text

    def insert(self, text: str) -> None:
        if self._selected:
            self._buffer.reset()
        self._selected = False
        self._buffer.insert_text(
            clipped(printable(text), max(0, self._limit - len(self.text))), fire_event=False
        )

    def press(self, key: str) -> None:
        if len(key) == 1:
            self.insert(key)
            return
        buffer, self._selected = self._buffer, False
        cursor = buffer.cursor_position
        boundaries = list(accumulate(map(len, letters(self.text)), initial=0))
        before = max((place for place in boundaries if place < cursor), default=cursor)
        after = min((place for place in boundaries if place > cursor), default=cursor)
        word_start = cursor + (buffer.document.find_start_of_previous_word(WORD=True) or -cursor)
        match key:
            case "left":
                buffer.cursor_position = before
            case "right":
                buffer.cursor_position = after
            case "home" | "c-a":
                buffer.cursor_position = 0
            case "end" | "c-e":
                buffer.cursor_position = len(self.text)
            case "backspace":
                buffer.delete_before_cursor(cursor - before)
            case "delete":
                buffer.delete(after - cursor)
            case "c-u":
                buffer.delete_before_cursor(cursor)
            case "c-k":
                buffer.delete(len(self.text) - cursor)
            case "c-w":
                buffer.delete_before_cursor(cursor - word_start)
            case "word-left":
                buffer.cursor_position = word_start
            case "word-right":
                to_end = buffer.document.find_next_word_ending(include_current_position=True, WORD=True)
                buffer.cursor_position = cursor + to_end if to_end else len(self.text)

    def draw(self, canvas: Canvas, box: Box) -> None:
        """Text that is wider than the box is scrolled, so that the cursor stays in sight."""
        document = self._buffer.document
        before, after = document.text_before_cursor, document.text_after_cursor
        if self._secret:
            before, after = "*" * len(letters(before)), "*" * len(letters(after))
        before = before[len(before) - count_fitting(reversed(letters(before)), box.width - 1) :]
        after = after[: count_fitting(letters(after), box.width - cells_wide(before))]
        style = ("ink-black", "focus") if self._selected else ("text", "")
        canvas.put(box.x, box.y, before + after, *style)
        canvas.cursor = box.x + cells_wide(before), box.y
