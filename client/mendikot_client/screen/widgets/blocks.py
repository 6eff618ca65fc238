"""The pictures that a page can hold: a QR code, and the chart of progress."""

from mendikot_command.qr import half_blocks, qr_modules
from mendikot_player.core.dialogs import QrCode, Trend

from ..toolkit.canvas import Canvas
from ..toolkit.text import Spans

DARK, LIGHT = "qr-dark", "qr-light"

_ROWS = 9
_WIDEST_STEP = 8  # columns between two dots


def qr_lines(canvas: Canvas, code: QrCode) -> tuple[str, ...]:
    """There are none in a terminal that cannot draw black blocks on white, since they would not scan."""
    return half_blocks(qr_modules(code.url)) if canvas.theme.solid else ()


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
