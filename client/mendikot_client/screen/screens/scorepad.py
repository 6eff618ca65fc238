"""A table that is only keeping score: who deals, the two teams, and the latest rounds."""

from mendikot_player.core.offers import Offer
from mendikot_player.scorekeeping.scorepad import PadRound, PadTeam, Scorepad
from mendikot_player.text import msg
from mendikot_player.text.names import MARKS

from ..toolkit.canvas import HEAVY, ROUNDED, Box, Canvas
from ..toolkit.theme import TEAM_COLOURS

_WIDEST = 90
_TEAM_HEIGHT = 5


def draw_scorepad(canvas: Canvas, pad: Scorepad, main: Offer | None) -> None:
    columns = min(canvas.width - 2, _WIDEST)
    box = Box((canvas.width - columns) // 2, 1, columns, canvas.height - 3)
    lines = [line for text in (pad.why, pad.about) if text for line in canvas.wrap(text, columns - 4)][:3]
    heading = box._replace(height=len(lines) + 3)
    canvas.block(heading, "felt")
    canvas.centre(heading.inset(1, 0), box.y + 1, pad.headline, "turn", bold=True)
    for y, line in enumerate(lines, box.y + 2):
        canvas.centre(heading, y, line)
    for side, team in enumerate(pad.teams):
        place = Box(box.x + side * (columns - columns // 2), heading.bottom, columns // 2, _TEAM_HEIGHT)
        _draw_team(canvas, place, side, team)
    for y, round_ in zip(range(heading.bottom + _TEAM_HEIGHT, box.bottom), pad.rounds, strict=False):
        _draw_round(canvas, Box(box.x + 1, y, columns - 2, 1), round_)
    if main:
        foot = Box(0, box.bottom, canvas.width, 1)
        canvas.centre(foot, foot.y, msg("▸ Enter: {action:lower}", action=main.label), "turn", bold=True)


def _draw_team(canvas: Canvas, box: Box, side: int, team: PadTeam) -> None:
    colour, inner = TEAM_COLOURS[side], box.inset(1, 1)
    canvas.outline(box, *((HEAVY, "turn") if team.has_won else (ROUNDED, "faint")))
    canvas.centre(
        inner, inner.y, canvas.spans(MARKS[side], " ", team.name, f"  {team.score}"), colour, bold=True
    )
    lines = [*canvas.wrap(team.players, inner.width), *canvas.wrap(team.run or "", inner.width)]
    for y, line in zip(range(inner.y + 1, inner.bottom), lines, strict=False):
        canvas.centre(inner, y, line)


def _draw_round(canvas: Canvas, line: Box, round_: PadRound) -> None:
    colour = "text" if round_.winner is None else TEAM_COLOURS[round_.winner]
    x = canvas.put(line.x, line.y, "{:>2}-{:<3}".format(*round_.score), bold=True)
    x = canvas.put(x, line.y, canvas.fit(round_.outcome, line.right - x), colour) + 1
    if x < line.right:
        canvas.put(x, line.y, canvas.fit(round_.by, line.right - x), "muted")
