"""A reviewed round, trick by trick: the teams' chances, who won, and the tens that they took."""

from collections.abc import Callable, Sequence
from functools import partial

from mendikot_player.study.review_scene import Chart, ReviewScene
from mendikot_player.text import Text, msg
from mendikot_player.text.names import MARKS, SYMBOLS
from mendikot_shared.rules import Card
from mendikot_shared.rules.cards import suit_of

from ..toolkit.canvas import Box, Canvas
from ..toolkit.screen import is_compact
from ..toolkit.theme import TEAM_COLOURS

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_LEGEND = 7  # columns
_AXIS = 5

_LABEL_COLUMN = 7


def draw_chances(canvas: Canvas, box: Box, chart: Chart, trick: int) -> None:
    """The chart's team rises from the floor, and the other team has the rest. The trick on show is marked."""
    height, tricks = box.height - 2, len(chart.chances)
    left = box.x + (_AXIS if box.width - _AXIS >= tricks and height > 1 else 0)
    step = (box.right - left) // tricks
    above = TEAM_COLOURS[1 - chart.team] if canvas.theme.colour else ""
    if left > box.x:
        _draw_axis(canvas, Box(box.x, box.y + 1, _AXIS - 1, height), chart.axis)
    for column, chance in enumerate(chart.chances):
        for row in range(height):
            eighths = min(8, max(0, round(8 * (chance * height - row))))
            x, y = left + column * step, box.y + height - row
            canvas.put(x, y, _EIGHTHS[eighths] * step, TEAM_COLOURS[chart.team], above)
    for column, mark, colour in (*((lucky, "~", "muted") for lucky in chart.luck), (trick, "▲", "turn")):
        canvas.put(left + column * step + (step - 1) // 2, box.bottom - 1, mark, colour)
    after_heading = canvas.put(box.x, box.y, msg("Chances"), "muted")
    has_room = box.right - after_heading > 2 * _LEGEND
    canvas.say(
        after_heading + 1, box.y, canvas.spans(chart.ours, "  ", chart.theirs) if has_room else chart.ours
    )


def draw_trick_strip(canvas: Canvas, box: Box, scene: ReviewScene, do: Callable[[str], object]) -> int:
    """A small window leaves out the labels and the tens. Returns the row below."""
    compact = is_compact(canvas)
    left = box.x + (0 if compact else _LABEL_COLUMN)
    step = min(8, (box.right - left) // len(scene.results))
    if not compact:
        canvas.put(box.x, box.y, msg("Trick"), "muted")
        canvas.put(box.x, box.y + 1, msg("Tens"), "muted")
    for number, result in enumerate(scene.results):
        x, mark = left + number * step, MARKS[result.team]
        if number == scene.trick.number:
            canvas.put(x, box.y, f"[{number + 1}{mark}]", "ink-black", "focus", bold=True)
        else:
            end = canvas.put(x + 1, box.y, str(number + 1), "muted")
            canvas.put(end, box.y, mark, TEAM_COLOURS[result.team])
        if result.tens and not compact:
            _draw_tens(canvas, x + 1, box.y + 1, step, result.tens)
        canvas.on_click(Box(x, box.y, step, 1 if compact else 2), partial(do, result.action))
    return box.y + (1 if compact else 3)


def _draw_axis(canvas: Canvas, box: Box, axis: tuple[Text, Text, Text]) -> None:
    """The middle is marked only where a row lies exactly there."""
    top, middle, floor = axis
    labels = {box.y + box.height // 2: middle} if box.height % 2 else {}
    for y, label in (labels | {box.y: top, box.bottom - 1: floor}).items():
        canvas.put(box.right - canvas.measure(label), y, label, "muted")


def _draw_tens(canvas: Canvas, x: int, y: int, room: int, tens: Sequence[Card]) -> None:
    suits = "".join(SYMBOLS[suit_of(ten)] for ten in tens)
    text = next(form for form in (f"10{suits}", suits, f"×{len(tens)}") if len(form) < max(room, 5))
    canvas.put(x, y, text, canvas.theme.ink(suit_of(tens[0]) if len(tens) == 1 else "S"), "card", bold=True)
