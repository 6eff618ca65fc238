"""The result of a round, or of a match."""

from collections.abc import Sequence
from random import Random

from mendikot_player.core.dialogs import Grid
from mendikot_player.table.result import RoundResult
from mendikot_player.table.standings import shortened
from mendikot_player.text import CardName, Joint, KeyName, Text, listed, msg, msg_in
from mendikot_shared.rules import Card

from ..toolkit.canvas import HEAVY, Box, Canvas
from ..toolkit.screen import is_compact
from ..toolkit.text import unstyled
from ..toolkit.theme import TEAM_COLOURS
from ..widgets.blocks import grid_lines
from ..widgets.cards import COMPACT, draw_card
from ..widgets.panel import TEAM_LABELS

HEIGHT = 3

_PIECES = ("★", "turn"), ("♠", "key"), ("♥", "warn"), ("·", "text"), ("♣", "good"), ("♦", "mango")
_TENS_SHOWN = 4


def draw_result(canvas: Canvas, result: RoundResult) -> None:
    columns, rows = min(canvas.width - 4, 76), min(canvas.height - 3, 28)
    box = Box((canvas.width - columns) // 2, (canvas.height - rows + 1) // 2, columns, rows)
    gap = int(not is_compact(canvas) and (rows > 22 or not result.festive))
    y = _draw_teams(canvas, box, _draw_headline(canvas, box, result), result) + gap
    notes = [
        row for note in (result.next_deal, result.not_counted) for row in canvas.wrap(note or "", columns - 2)
    ]
    for row, note in zip(range(y, box.bottom - 1), notes, strict=False):
        canvas.put(box.x + 2, row, note, "muted")
    y += len(notes) + bool(notes) * gap
    if result.standings:
        y += not gap and box.bottom - y > len(result.standings.rows) + 2
        _draw_standings(canvas, Box(box.x + 2, y, columns - 2, box.bottom - 1 - y), result.standings)
    if result.what_next:
        canvas.centre(box, box.bottom - 1, result.what_next, "turn", bold=True)


def draw_celebration(canvas: Canvas, box: Box, headline: Text, tens: Sequence[Card]) -> None:
    words = canvas.fit(unstyled(canvas.spans("★ ", headline, " ★")).upper(), box.width - 6)
    width = canvas.measure(words) + 6
    plate = Box(box.middle - width // 2, box.y, width, HEIGHT)
    spots = _beside(plate, min(len(tens), _TENS_SHOWN))
    spots = spots if all(box.x <= spot.x and spot.right <= box.right for spot in spots) else []
    _draw_shower(
        canvas, box, min(one.x for one in (plate, *spots)), max(one.right for one in (plate, *spots))
    )
    for spot, ten in zip(spots, tens, strict=False):
        draw_card(canvas, spot, ten)
    canvas.block(plate, "focus", HEAVY, "turn")
    canvas.centre(plate, plate.y + 1, words, "ink-black", bold=True)


def _draw_standings(canvas: Canvas, box: Box, standings: Grid) -> None:
    """Below the headers there must be room for a row, and for the count of those left out."""
    if box.height > min(2, len(standings.rows)):
        lines = grid_lines(canvas, shortened(standings, box.height - 1), box.width)
        for y, (text, colour) in enumerate(lines, box.y):
            canvas.put(box.x, y, text, colour)
    elif box.height > 0:
        canvas.put(box.x, box.y, msg("Press {key} for the standings.", key=KeyName("v")), "muted")


def _draw_headline(canvas: Canvas, box: Box, result: RoundResult) -> int:
    """Returns the row below."""
    lines = [row for line in result.lines for row in canvas.wrap(line, box.width - 4)]
    winner = None if is_compact(canvas) or not result.festive else result.winner
    height = 1 if winner is None else HEIGHT
    ground = Box(box.x, box.y, box.width, len(lines) + height + 2)
    canvas.block(ground, "felt")
    if winner is None:
        headline = unstyled(canvas.spans("★ ", result.headline, " ★"))
        colour = "text" if result.winner is None else TEAM_COLOURS[result.winner]
        canvas.centre(
            ground,
            box.y + 1,
            headline.upper() if result.festive or result.match_over else headline,
            colour,
            bold=True,
        )
    else:
        draw_celebration(canvas, ground.inset(2, 1), result.headline, result.teams[winner].tens)
    for y, line in enumerate(lines, box.y + 1 + height):
        if y == box.y + 1 + height and result.match_over and result.you_won:
            canvas.centre(ground, y, unstyled(line).upper(), TEAM_COLOURS[result.winner or 0], bold=True)
        else:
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


def _beside(plate: Box, cards: int) -> list[Box]:
    """Half of the cards lie on each side."""
    left = [plate.x - 1 - COMPACT.width * place for place in range(cards // 2, 0, -1)]
    right = [plate.right + 1 + COMPACT.width * place for place in range(cards - cards // 2)]
    return [Box(x, plate.y, *COMPACT) for x in (*left, *right)]


def _draw_shower(canvas: Canvas, box: Box, clear_from: int, clear_to: int) -> None:
    scatter = Random(0)  # the same in every frame
    for x in range(box.x, box.right, 2):
        y, piece = box.y + scatter.randrange(HEIGHT), scatter.choice(_PIECES)
        if not clear_from - 1 <= x <= clear_to:
            canvas.put(x, y, *piece, bold=True)
