"""The teams' chances through a round, a column for each trick."""

from mendikot_player.scenes.review import Chart
from mendikot_player.text import Text

from ..toolkit.canvas import Box, Canvas
from ..toolkit.theme import TEAM_COLOURS

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_LEGEND = 7  # columns


def draw_chances(canvas: Canvas, box: Box, heading: Text, chart: Chart, trick: int) -> None:
    """The chart's team rises from the floor, and the other team has the rest. The trick on show is marked."""
    height, step = box.height - 2, box.width // len(chart.chances)
    above = TEAM_COLOURS[1 - chart.team] if canvas.theme.colour else ""
    for column, chance in enumerate(chart.chances):
        for row in range(height):
            eighths = min(8, max(0, round(8 * (chance * height - row))))
            x, y = box.x + column * step, box.y + height - row
            canvas.put(x, y, _EIGHTHS[eighths] * step, TEAM_COLOURS[chart.team], above)
    canvas.put(box.x + trick * step + (step - 1) // 2, box.bottom - 1, "▲", "turn")
    after_heading, after_columns = (
        canvas.put(box.x, box.y, heading, "muted"),
        box.x + step * len(chart.chances),
    )
    if box.right - after_columns >= _LEGEND:
        canvas.say(after_columns + 1, box.y + 1, chart.theirs)
        canvas.say(after_columns + 1, box.y + height, chart.ours)
    elif box.right - after_heading > 2 * _LEGEND:
        canvas.say(after_heading + 1, box.y, canvas.spans(chart.ours, "  ", chart.theirs))
    else:
        canvas.say(after_heading + 1, box.y, chart.ours)
