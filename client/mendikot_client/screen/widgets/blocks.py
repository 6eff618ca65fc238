"""What dialogs and pages are made of: a frame, choices, grids, a chart and a QR code."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from mendikot_command.qr import half_blocks, painted, qr_modules
from mendikot_player.core.dialogs import Choice, Grid, QrCode, Trend
from mendikot_player.text import Text

from ..toolkit.canvas import ROUNDED, Box, Canvas
from ..toolkit.text import Spans

DARK, LIGHT = "qr-dark", "qr-light"

_ROWS = 9
_WIDEST_STEP = 8  # columns between two dots

Entry: TypeAlias = int | Text  # a choice's index, or a heading

GAP = 2  # between columns


def qr_lines(canvas: Canvas, code: QrCode) -> tuple[str, ...]:
    """There are none in a terminal that cannot draw black blocks on white, since they would not scan."""
    return half_blocks(qr_modules(code.url)) if canvas.theme.solid else ()


def draw_qr_line(canvas: Canvas, x: int, y: int, line: str) -> None:
    for part, on_black in painted(line):
        x = canvas.put(x, y, part, LIGHT if on_black else DARK, DARK if on_black else LIGHT)


def trend_lines(canvas: Canvas, trend: Trend, room: int) -> list[tuple[Spans, str]]:
    """Returns each line with its colour."""
    top, middle, bottom = trend.scale
    # The line keeps clear of the top and bottom rows, which have labels of their own.
    line = min(max(_row(trend.line), 1), _ROWS - 2)
    labels = {_ROWS - 1: top, line: middle, 0: bottom}
    margin = max(map(canvas.measure, trend.scale)) + 1
    step = max(1, min(_WIDEST_STEP, (room - margin) // len(trend.marks)))
    lines: list[tuple[Spans, str]] = []
    for row in reversed(range(_ROWS)):
        ground, label = "┄" if row == line else " ", labels.get(row, "")
        cells = (
            "●" if row == _row(value) else "│" if _row(low) <= row <= _row(high) else ground
            for low, value, high in trend.marks
        )
        plot = "".join(cell.center(step, ground) for cell in cells)
        lines.append((canvas.spans(" " * (margin - 1 - canvas.measure(label)), label, " ", plot), "key"))
    gap = max(2, step * len(trend.marks) - sum(map(canvas.measure, trend.ends)))
    ends = canvas.spans(" " * margin, trend.ends[0], " " * gap, trend.ends[1])
    return [
        *lines,
        (canvas.fit(ends, room), "muted"),
        *((part, "muted") for part in canvas.wrap(trend.caption, room)),
    ]


def _row(height: float) -> int:
    return round(height * (_ROWS - 1))


def draw_dialog(canvas: Canvas, columns: int, rows: int) -> Box:
    """Draw an empty dialog, and return the room inside it."""
    box = Box(
        (canvas.width - columns) // 2 - 2, max(0, (canvas.height - rows - 3) // 2), columns + 4, rows + 2
    )
    canvas.fill(box, "dialog")
    canvas.outline(box, ROUNDED, "muted")
    return box.inset(2, 1)


def draw_choice(canvas: Canvas, box: Box, choice: Choice, column: int, focused: bool) -> None:
    """`column` is where the detail starts."""
    if focused:
        canvas.fill(box, "focus")
    mark, label, detail = ("ink-black",) * 3 if focused else ("key", "text", "muted")
    x = canvas.put(box.x, box.y, "▸ " if focused else "  ", mark)
    room = (column - 2 if choice.detail else box.width - 2) - 2 * bool(choice.key)
    canvas.put(x, box.y, canvas.fit(choice.label, room), label, bold=focused)
    if choice.detail:
        canvas.put(x + column, box.y, canvas.fit(choice.detail, box.width - column - 3), detail)
    if choice.key:
        canvas.put(box.right - 2, box.y, choice.key, mark, bold=True)


def grid_lines(canvas: Canvas, grid: Grid, room: int) -> list[tuple[Spans, str]]:
    """Lay a grid out in columns. Returns each line with its colour, the headers first.

    Columns of figures that do not fit are left out, from the last.
    """
    rows = [
        [canvas.fit(first, room // 4 + 2), *map(canvas.spans, rest)]
        for first, *rest in (grid.headers, *grid.rows)
    ]
    widths = [max(canvas.measure(row[column]) for row in rows) for column in range(len(grid.headers))]
    while len(widths) > 2 and sum(widths) + len(widths) - 1 > room:
        widths.pop()
    gap = next((gap for gap in (3, 2) if sum(widths) + gap * (len(widths) - 1) <= room), 1)
    lines: list[tuple[Spans, str]] = []
    for place, row in enumerate(rows, -1):
        line: Spans = ()
        start = 0
        for cell, wide in zip(row, widths, strict=False):
            if canvas.measure(cell):
                line = canvas.spans(line, " " * (start - canvas.measure(line)), cell)
            start += wide + gap
        lines.append(
            (canvas.fit(line, room), "muted" if place < 0 else "turn" if place in grid.own else "text")
        )
    return lines


class Column(NamedTuple):
    entries: list[Entry]
    width: int


def entries_of(choices: Sequence[Choice]) -> list[Entry]:
    return [entry for index, one in enumerate(choices) for entry in (one.group, index) if entry is not None]


def two_columns(canvas: Canvas, choices: Sequence[Choice], width: int, height: int) -> list[Column]:
    """The most even split between groups that fits the room. It is empty if there is none."""
    entries = entries_of(choices)
    starts = [place for place, entry in enumerate(entries) if place and isinstance(entry, Text)]
    for start in sorted(starts, key=lambda place: abs(len(entries) - 2 * place)):
        columns = [Column(part, _width(canvas, choices, part)) for part in (entries[:start], entries[start:])]
        if max(start, len(entries) - start) <= height and sum(one.width for one in columns) + GAP <= width:
            return columns
    return []


def across(columns: Sequence[Column], index: int) -> int:
    """The choice in the other column that is nearest to being level with this one."""
    here, other = columns if index in columns[0].entries else columns[::-1]
    row = here.entries.index(index)
    return min((abs(y - row), entry) for y, entry in enumerate(other.entries) if isinstance(entry, int))[1]


def _width(canvas: Canvas, choices: Sequence[Choice], entries: Sequence[Entry]) -> int:
    shown = (choices[entry] for entry in entries if isinstance(entry, int))
    return 2 + max(canvas.measure(choice.label) + 3 * bool(choice.key) for choice in shown)
