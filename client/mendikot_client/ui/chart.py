"""The teams' chances through a round, a column for each trick."""

from collections.abc import Sequence

from ..words.review import percent
from ..words.terms import MARKS
from .canvas import Box, Canvas
from .theme import TEAM_COLOURS

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_LEGEND = 7  # columns


def draw_chances(canvas: Canvas, box: Box, chances: Sequence[float], team: int, trick: int) -> None:
    """`chances` are that team's, which rises from the floor; the other team has the rest."""
    height, step = box.height - 2, box.width // len(chances)
    above = TEAM_COLOURS[1 - team] if canvas.theme.colour else ""
    for column, chance in enumerate(chances):
        for row in range(height):
            eighths = min(8, max(0, round(8 * (chance * height - row))))
            x, y = box.x + column * step, box.y + height - row
            canvas.put(x, y, _EIGHTHS[eighths] * step, TEAM_COLOURS[team], above)
    canvas.put(box.x + trick * step + (step - 1) // 2, box.bottom - 1, "▲", "turn")
    ours, theirs = (
        f"{MARKS[side]} {percent(chances[trick] if side == team else 1 - chances[trick])}"
        for side in (team, 1 - team)
    )
    end = canvas.put(box.x, box.y, "Chances", "muted")
    if box.width - step * len(chances) >= _LEGEND:
        canvas.say(box.x + step * len(chances) + 1, box.y + 1, theirs)
        canvas.say(box.x + step * len(chances) + 1, box.y + height, ours)
    else:
        canvas.say(end + 1, box.y, f"{ours}  {theirs}" if box.right - end > 2 * _LEGEND else ours)
