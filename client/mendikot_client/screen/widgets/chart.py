"""The teams' chances through a round, a column for each trick."""

from mendikot_player.scenes.review import Chart
from mendikot_player.text import Text

from ..toolkit.canvas import Box, Canvas
from ..toolkit.theme import TEAM_COLOURS

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_LEGEND = 7  # columns
_AXIS = 5


def draw_chances(canvas: Canvas, box: Box, heading: Text, chart: Chart, trick: int) -> None:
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
    after_heading = canvas.put(box.x, box.y, heading, "muted")
    has_room = box.right - after_heading > 2 * _LEGEND
    canvas.say(
        after_heading + 1, box.y, canvas.spans(chart.ours, "  ", chart.theirs) if has_room else chart.ours
    )


def _draw_axis(canvas: Canvas, box: Box, axis: tuple[Text, Text, Text]) -> None:
    """The middle is marked only where a row lies exactly there."""
    top, middle, floor = axis
    labels = {box.y + box.height // 2: middle} if box.height % 2 else {}
    for y, label in (labels | {box.y: top, box.bottom - 1: floor}).items():
        canvas.put(box.right - canvas.measure(label), y, label, "muted")
