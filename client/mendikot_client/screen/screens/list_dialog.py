"""A list of names to make: some are picked, and others typed or pasted."""

from functools import partial

from mendikot_player.core.dialogs import MAX_LIST_LENGTH, PICKED, Choice, Prompt, Suggestion
from mendikot_player.text import KeyName, Text, Verbatim, msg, plural
from mendikot_protocol.text import tidy

from ..toolkit.canvas import Box, Canvas
from ..toolkit.field import Field
from ..toolkit.screen import STEPS, Layer
from ..widgets.blocks import draw_choice, draw_dialog

_WIDEST = 60
_ENTER = KeyName("Enter")


class ListDialog(Layer):
    """It finishes with the prompt's answer, or None. The typed lines are listed above the suggestions."""

    opaque = False
    takes_text = True

    def __init__(self, prompt: Prompt, draft: str = "") -> None:
        super().__init__()
        self._prompt, self._field = prompt, Field("", prompt.longest)
        self._lines = [line for line in (prompt.begun or draft).split("\n") if line.strip()]
        self._index = -1  # among the rows; the field has the focus at first

    @property
    def draft(self) -> str:
        return "\n".join([*self._lines, self._field.text]).strip("\n")

    def draw(self, canvas: Canvas) -> None:
        columns, rows = min(_WIDEST, canvas.width - 4), self._rows()
        heading = canvas.wrap(self._prompt.question, columns)
        box = draw_dialog(canvas, columns, min(canvas.height - 4, 24, len(self._prompt.suggestions) + 12))
        for y, line in enumerate(heading, box.y):
            canvas.put(box.x, y, line, "turn", bold=True)
        top = box.y + len(heading)
        canvas.put(box.x, top, canvas.fit(msg("Type or paste names, one to a line"), columns), "muted")
        canvas.fill(Box(box.x, top + 1, columns, 1), "page")
        x = canvas.put(box.x, top + 1, "▸ " if self._index < 0 else "  ", "key")
        self._field.draw(canvas, Box(x, top + 1, columns - 2, 1))
        shown = box.bottom - top - 4
        first = max(0, min(self._index - shown // 2, len(rows) - shown))
        for place, row in enumerate(rows[first : first + shown], first):
            line_box = Box(box.x, top + 3 + place - first, columns, 1)
            label = Verbatim(f"[{'✓' if row.answer in self._lines else ' '}] {row.name}")
            draw_choice(canvas, line_box, Choice(label, row.detail), columns - 20, place == self._index)
            canvas.on_click(line_box, partial(self._toggle, row))
        count = plural("{count} name", "{count} names", len(self._lines))
        x = box.right - canvas.measure(count)
        canvas.put(x, box.bottom - 1, count, "key")
        canvas.put(box.x, box.bottom - 1, canvas.fit(self._how(), x - box.x - 1), "muted")
        if first + shown < len(rows):
            canvas.centre(box, box.bottom, canvas.spans(" ↓ ", msg("more"), " "), "key")

    def _how(self) -> Text:
        if self._index >= 0:
            return msg("{space} picks. {enter} when done.", space=KeyName("Space"), enter=_ENTER)
        if self._field.text.strip():
            return msg("{enter} adds it.", enter=_ENTER)
        return msg("↑↓ to pick. {enter} when done.", enter=_ENTER)

    def press(self, key: str) -> None:
        rows, typed = self._rows(), self._field.text.strip()
        if key == "escape":
            self.finish()
        elif key in STEPS:
            self._index = (self._index + 1 + STEPS[key]) % (len(rows) + 1) - 1
        elif self._index >= 0 and (key == " " or (key == "enter" and typed)):
            self._toggle(rows[self._index])
        elif key == "enter" and typed:
            self._add(typed)
        elif key == "enter":
            self.finish(self.draft or (rows[self._index].answer if self._index >= 0 else None))
        else:
            self._field.press(key)
            self._index = -1

    def paste(self, text: str) -> bool:
        if len(text.splitlines()) > 1:
            self._add(*self._field.text.splitlines(), *text[:MAX_LIST_LENGTH].splitlines())
        else:
            self._field.insert(text)
        return True

    def _rows(self) -> list[Suggestion]:
        if typed := self._field.text.strip():
            return self._prompt.matching(typed)
        own = (line for line in reversed(self._lines) if not line.startswith(PICKED))
        return [*(Suggestion(tidy(line), line, None, "") for line in own), *self._prompt.suggestions]

    def _add(self, *lines: str) -> None:
        self._lines += filter(str.strip, lines)
        self._field, self._index = Field("", self._prompt.longest), -1

    def _toggle(self, row: Suggestion) -> None:
        if row.answer in self._lines:
            self._lines.remove(row.answer)
        else:
            self._lines.append(row.answer)
        if self._field.text:
            self._add()  # what was typed has done its job, which was to find them
        self._index = min(self._index, len(self._rows()) - 1)
