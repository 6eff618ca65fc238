"""The result of a round, or of a match."""

from mendikot_player.scenes.result import RoundResult
from mendikot_player.text import CardName, Joint, Text, listed, msg, msg_in

from ..toolkit.canvas import Box, Canvas
from ..toolkit.screen import is_compact
from ..toolkit.text import unstyled
from ..toolkit.theme import TEAM_COLOURS
from ..widgets.lists import grid_lines
from ..widgets.panel import TEAM_LABELS


def draw_result(canvas: Canvas, result: RoundResult) -> None:
    gap = int(not is_compact(canvas))
    columns, rows = min(canvas.width - 4, 76), min(canvas.height - 3, 26)
    box = Box((canvas.width - columns) // 2, (canvas.height - rows + 1) // 2, columns, rows)
    y = _draw_teams(canvas, box, _draw_headline(canvas, box, result), result) + gap
    if result.next_deal:
        canvas.put(box.x + 2, y, canvas.fit(result.next_deal, columns - 2), "muted")
        y += 1 + gap
    if result.standings and y < box.bottom - 2:
        lines = grid_lines(canvas, result.standings, columns - 2)
        for row, (text, colour) in zip(range(y, box.bottom - 1), lines, strict=False):
            canvas.put(box.x + 2, row, text, colour)
    if result.what_next:
        canvas.centre(box, box.bottom - 1, result.what_next, "turn", bold=True)


def _draw_headline(canvas: Canvas, box: Box, result: RoundResult) -> int:
    """Returns the row below."""
    lines = [row for line in result.lines for row in canvas.wrap(line, box.width - 4)]
    ground = Box(box.x, box.y, box.width, len(lines) + 3)
    canvas.block(ground, "felt")
    headline = unstyled(canvas.spans("★ ", result.headline, " ★"))
    colour = "text" if result.winner is None else TEAM_COLOURS[result.winner]
    canvas.centre(ground, box.y + 1, headline.upper() if result.match_over else headline, colour, bold=True)
    for y, line in enumerate(lines, box.y + 2):
        canvas.centre(ground, y, line)
    return ground.bottom


def _draw_teams(canvas: Canvas, box: Box, y: int, result: RoundResult) -> int:
    """Returns the row below."""
    tens: list[Text] = [
        listed(map(CardName, team.tens), Joint.SPACE) if team.tens else msg_in("tens", "none")
        for team in result.teams
    ]
    tricks_x = box.x + 13 + max(6, *map(canvas.measure, tens))
    for x, header in ((box.x + 11, msg("Tens")), (tricks_x, msg("Tricks")), (tricks_x + 8, msg("Score"))):
        canvas.put(x, y, header, "muted")
    for number, team in enumerate(result.teams):
        y += 1
        canvas.say(box.x + 2, y, TEAM_LABELS[number])
        canvas.say(box.x + 11, y, tens[number], "muted")
        canvas.put(tricks_x, y, str(team.tricks))
        score = f"{team.score - team.gain} + {team.gain} = {team.score}" if team.gain else str(team.score)
        canvas.put(tricks_x + 8, y, score, bold=True)
        names = canvas.fit(listed(team.names, Joint.COMMA), box.right - tricks_x - 21)
        canvas.put(tricks_x + 21, y, names, TEAM_COLOURS[number])
    return y + 1
