"""The result of a round, or of a match."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from mendikot_player.core.dialogs import Grid
from mendikot_player.table.result import Celebration, Highlight, RoundResult, TeamResult
from mendikot_player.table.standings import shortened
from mendikot_player.text import Joint, KeyName, Text, listed, msg, ours_first, plural
from mendikot_shared.rules import Card

from ..toolkit.canvas import HEAVY, Box, Canvas
from ..toolkit.screen import is_compact
from ..toolkit.text import unstyled
from ..toolkit.theme import TEAM_COLOURS
from ..widgets.blocks import grid_lines
from ..widgets.cards import COMPACT, LARGE, SMALL, Size, draw_card, draw_ten, draw_ten_in_brief
from ..widgets.layout import LARGE_FROM
from ..widgets.panel import team_label

HEIGHT = 3

_PIECES = ("★", "turn"), ("♠", "key"), ("♥", "warn"), ("·", "text"), ("♣", "good"), ("♦", "mango")
_TENS_SHOWN = 4
_CHIP = Size(4, 1)  # a card as its name
_MOMENT_HEIGHT = 4


def draw_result(canvas: Canvas, result: RoundResult, us: int | None) -> None:
    """The words come first, and the cards are as large as the room that is left allows."""
    is_large = canvas.width >= LARGE_FROM[0] and canvas.height >= LARGE_FROM[1]
    widest, tallest = (96, 33) if is_large else (76, 28)
    columns, rows = min(canvas.width - 4, widest), min(canvas.height - 3, tallest)
    box = Box((canvas.width - columns) // 2, (canvas.height - rows + 1) // 2, columns, rows)
    room, last = box.inset(2, 0), box.bottom - 1
    y = _draw_headline(canvas, box, result, is_compact(canvas) or (result.ranking is not None and rows < 28))
    notes = [row for note in result.notes for row in canvas.wrap(note, room.width)]
    spare = last - y - len(notes) - (len(result.ranking.rows) + 2 if result.ranking else 0)
    sizes = () if is_compact(canvas) else (LARGE, SMALL, COMPACT) if is_large else (SMALL, COMPACT)
    size = next((size for size in sizes if 2 * size.height + _MOMENT_HEIGHT <= spare), _CHIP)
    for team in ours_first(us):
        _draw_team(canvas, Box(room.x, y, room.width, size.height), size, result.teams[team], team, us)
        y += size.height
    gap = int(spare - 2 * size.height >= _MOMENT_HEIGHT + 2)
    if result.moment:
        rest = Box(room.x, y + gap, room.width, last - y - gap)
        y = _draw_moment(canvas, rest, result.moment, with_cards=size != _CHIP) + gap
    for row, note in zip(range(y, last), notes, strict=False):
        canvas.put(room.x, row, note, "muted")
    if result.ranking:
        y += len(notes) + 1
        _draw_ranking(canvas, Box(room.x, y, room.width, last - y), result.ranking)
    if result.what_next:
        canvas.centre(box, last, result.what_next, "turn", bold=True)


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


def _draw_headline(canvas: Canvas, box: Box, result: RoundResult, is_brief: bool) -> int:
    """Returns the row below."""
    lines = [row for line in result.lines for row in canvas.wrap(line, box.width - 4)]
    is_grand = result.celebration in (Celebration.SWEEP, Celebration.MATCH)
    height = HEIGHT if is_grand and not is_brief else 1
    ground = Box(box.x, box.y, box.width, len(lines) + height + 2)
    canvas.block(ground, "felt")
    if height == HEIGHT:
        tens = result.teams[result.winner or 0].tens if result.celebration is Celebration.SWEEP else ()
        draw_celebration(canvas, ground.inset(2, 1), result.headline, tens)
    else:
        is_won = result.celebration is not Celebration.NONE
        headline = unstyled(canvas.spans("★ " * is_won, result.headline, " ★" * is_won))
        headline = headline.upper() if is_grand or result.match_over else headline
        canvas.centre(ground, box.y + 1, headline, "turn" if is_won else "text", bold=True)
    for y, line in enumerate(lines, box.y + 1 + height):
        canvas.centre(ground, y, line)
    return ground.bottom


def _draw_team(canvas: Canvas, row: Box, size: Size, team: TeamResult, side: int, us: int | None) -> None:
    """From the left: who they are, their tens, their tricks and their score."""
    middle, tens_x = (
        row.y + row.height // 2,
        row.right - 22 - _TENS_SHOWN * size.width,
    )
    names, label = listed((one.name for one in team.members), Joint.COMMA), team_label(side, us)
    if size == _CHIP:
        x = max(row.x + 8, canvas.say(row.x, middle, label) + 1)
        if tens_x - x > 8:
            canvas.put(x, middle, canvas.fit(names, tens_x - x - 1), TEAM_COLOURS[side])
    else:
        canvas.say(row.x, middle - 1, label)
        room = tens_x - row.x - 1
        first, *rest = canvas.wrap(names, room)
        rest_in_one = canvas.spans(*(part for line in rest for part in (line, " ")))
        for y, line in enumerate((first, canvas.fit(rest_in_one, room)), middle):
            canvas.put(row.x, y, line, TEAM_COLOURS[side])
    for place, (ten, twins) in enumerate(Counter(team.tens).items()):
        spot = Box(tens_x + place * size.width, row.y, *size)
        if size == _CHIP:
            draw_ten_in_brief(canvas, spot.x, middle, ten, twins)
        else:
            draw_ten(canvas, spot, ten, twins)
    canvas.put(row.right - 20, middle, plural("{count} trick", "{count} tricks", team.tricks), "muted")
    has_scored, score = team.score > team.before, str(team.score)
    canvas.put(row.right - len(score), middle, score, "turn" if has_scored else "text", bold=True)
    if has_scored:
        change = f"{team.before} → "
        canvas.put(row.right - len(score) - len(change), middle, change)


def _draw_moment(canvas: Canvas, room: Box, moment: Highlight, with_cards: bool) -> int:
    """Returns the row below."""
    x, y, bottom = room.x, room.y, room.y
    if with_cards:
        for place, shown in enumerate(moment.cards):
            spot = Box(room.x + place * COMPACT.width, room.y, *COMPACT)
            draw_card(canvas, spot, shown.card, "plain" if place else "hot")
            x, y, bottom = spot.right + 1, spot.y + 1, spot.bottom
        canvas.put(x, room.y, canvas.spans("★ ", moment.title), "turn", bold=True)
    lines = canvas.wrap(moment.text, room.right - x)[: room.bottom - y]
    for row, line in enumerate(lines, y):
        canvas.say(x, row, line)
    return max(bottom, y + len(lines))


def _draw_ranking(canvas: Canvas, box: Box, ranking: Grid) -> None:
    """Below the headers there must be room for a row, and for the count of those left out."""
    if box.height > min(2, len(ranking.rows)):
        lines = grid_lines(canvas, shortened(ranking, box.height - 1), box.width)
        for y, (text, colour) in enumerate(lines, box.y):
            canvas.put(box.x, y, text, colour)
    elif box.height > 0:
        canvas.put(box.x, box.y, msg("Press {key} for the standings.", key=KeyName("k")), "muted")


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
