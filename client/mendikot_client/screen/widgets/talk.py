"""The lines between the felt and the hand: whose turn it is, what Enter will do, and why not."""

from collections.abc import Sequence

from mendikot_player.scenes.dialogs import Line
from mendikot_player.text import msg
from mendikot_player.text.terms import Tone

from ..toolkit.canvas import Box, Canvas
from ..toolkit.theme import TONE_COLOURS


def marked(advice: Line) -> Line:
    """A warning gets a mark, so that it does not rely on colour."""
    return Line(msg("! {warning}", warning=advice.text), Tone.WARN) if advice.tone is Tone.WARN else advice


def draw_talk(canvas: Canvas, box: Box, lines: Sequence[Line | None]) -> None:
    """None is an empty row. Long lines grow upwards, so that the hand stays whole."""
    rows = [
        (row, line.tone if line else Tone.PLAIN)
        for line in lines
        for row in canvas.wrap(line.text if line else "", box.width - 2) or [()]
    ]
    for y, (text, tone) in enumerate(rows, box.bottom - max(len(rows), box.height)):
        canvas.fill(Box(box.x, y, box.width, 1), "page")
        canvas.centre(box, y, text, TONE_COLOURS[tone], bold=tone in (Tone.TURN, Tone.ASK, Tone.WARN))
