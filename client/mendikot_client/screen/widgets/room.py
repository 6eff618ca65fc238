"""The parts of an evening's room. Each fits itself to the box that it is given."""

from collections.abc import Sequence

from mendikot_player.evening.room import Guest, Room, RoomTable, Step
from mendikot_player.text import msg
from mendikot_player.text.names import MARKS

from ..toolkit.canvas import HEAVY, ROUNDED, Box, Canvas, Drawable
from ..toolkit.theme import TEAM_COLOURS

_TABLE_WIDTH, _TABLE_HEIGHT = 26, 5
_BAR = 6  # cells of progress, for a table in one row
_ROW_IN_FULL = 48  # columns; a shorter row has only the names


def draw_people(canvas: Canvas, box: Box, groups: Sequence[Sequence[Guest]]) -> None:
    """The names run on like words. If there are too many, the latest to come are shown."""
    rows: list[list[Sequence[Guest]]] = [[]]
    used = 0
    for group in groups:
        width = sum(canvas.measure(guest.name) + 3 for guest in group) - 1
        if used and used + width - 2 > box.width:
            rows, used = [*rows, []], 0
        rows[-1].append(group)
        used += width
    for y, row in enumerate(rows[-max(1, box.height) :], box.y):
        x = box.x
        for group in row:
            x = _draw_names(canvas, Box(x, y, box.right - x, 1), group, "text") + 2


def draw_tables(canvas: Canvas, box: Box, tables: Sequence[RoomTable]) -> None:
    """Each is a small table if they all fit so, and otherwise a row."""
    across = max(1, min(box.width // _TABLE_WIDTH, len(tables), 4))
    if -(-len(tables) // across) * _TABLE_HEIGHT <= box.height:
        width = min(box.width // across, 44)
        for place, table in enumerate(tables):
            y = box.y + place // across * _TABLE_HEIGHT
            _draw_table(canvas, Box(box.x + place % across * width, y, width, _TABLE_HEIGHT), table)
    else:
        for y, (number, table) in zip(range(box.y, box.bottom), enumerate(tables, 1), strict=False):
            _draw_table_in_a_row(canvas, Box(box.x, y, box.width, 1), number, table)


def draw_ranking(canvas: Canvas, box: Box, room: Room, width: int) -> None:
    """If it does not all fit, this device's own rows still do."""
    canvas.fill(box._replace(height=min(box.height, len(room.ranking) + 1)), "panel")
    canvas.put(box.x + 1, box.y, canvas.fit(room.ranking_title, box.width - 2), "muted")
    down = max(1, box.height - 1)
    shown = sorted(range(len(room.ranking)), key=lambda n: not room.ranking[n].own)[
        : down * (box.width // width)
    ]
    for place, row in enumerate(room.ranking[n] for n in sorted(shown)):
        x, y, colour = box.x + place // down * width, box.y + 1 + place % down, "turn" if row.own else "text"
        canvas.put(x, y, "▸" if row.own else " ", "turn")
        canvas.put(x + 1, y, row.rank.rjust(2), "muted")
        canvas.put(x + 4, y, canvas.fit(row.name, width - 10), colour, bold=row.own)
        canvas.put(x + width - 5, y, row.figure.rjust(4), colour, bold=True)


def draw_podium(canvas: Canvas, box: Box, steps: Sequence[Step]) -> None:
    """The winner stands in the middle, with the second on the left."""
    width, height = min(box.width // 3, 26), min(box.height, 18)
    left, floor = box.x + (box.width - 3 * width) // 2, box.y + height
    for place, (column, step) in enumerate(zip((1, 0, 2), steps, strict=False)):
        tall = 4 + (2 - place) * (2 if height >= 13 else 1)
        block = Box(left + column * width, floor - tall, width, tall)
        canvas.block(block, "focus" if place == 0 else "dialog")
        ink = "ink-black" if place == 0 and canvas.theme.solid else "text"
        canvas.centre(block, block.y + 1, str(step.rank), ink, bold=True)
        canvas.centre(block.inset(1, 0), block.y + 2, step.score, ink)
        room = max(1, block.y - box.y)
        names: list[Drawable] = [*step.names, *filter(None, [step.more])]
        names = names if len(names) <= room else [*names[: room - 1], "…"]
        for y, name in enumerate(names, block.y - len(names)):
            canvas.centre(block.inset(1, 0), y, name, "turn" if place == 0 else "text", bold=True)


def _draw_table(canvas: Canvas, box: Box, table: RoomTable) -> None:
    canvas.outline(box, *((HEAVY, "turn") if table.own else (ROUNDED, "faint")))
    inner = box.inset(2, 1)
    canvas.put(
        box.x + 1, box.y, canvas.fit(canvas.spans(" ", table.title, " "), inner.width), "text", bold=True
    )
    for team, guests in enumerate(table.teams):
        y, colour = inner.y + team, TEAM_COLOURS[team]
        canvas.put(inner.x, y, MARKS[team], colour)
        _draw_names(canvas, Box(inner.x + 2, y, inner.width - 2 - 3 * bool(table.score), 1), guests, colour)
        if table.score:
            canvas.put(inner.right - 2, y, str(table.score[team]).rjust(2), bold=True)
    if table.status:
        status = canvas.fit(table.status, inner.width - 4)
        canvas.put(inner.right - canvas.measure(status), inner.y + 2, status, "muted")
        _draw_progress(canvas, Box(inner.x, inner.y + 2, inner.width - canvas.measure(status) - 1, 1), table)


def _draw_table_in_a_row(canvas: Canvas, box: Box, number: int, table: RoomTable) -> None:
    canvas.put(box.x, box.y, f"{'▸' if table.own else ' '}{number:>2}", "turn" if table.own else "muted")
    in_full = table.status is not None and box.width >= _ROW_IN_FULL
    width = min(30, (box.width - 4 - (_BAR + 6) * in_full) // 2)
    for team, guests in enumerate(table.teams):
        _draw_names(canvas, Box(box.x + 4 + team * width, box.y, width - 1, 1), guests, TEAM_COLOURS[team])
    if in_full and table.score:
        canvas.put(box.x + 4 + 2 * width, box.y, f"{table.score[0]}-{table.score[1]}", bold=True)
    if in_full:
        _draw_progress(canvas, Box(box.x + 10 + 2 * width, box.y, _BAR, 1), table)


def _draw_progress(canvas: Canvas, box: Box, table: RoomTable) -> None:
    done = int(table.progress * box.width)
    canvas.put(canvas.put(box.x, box.y, "━" * done, "good"), box.y, "┄" * (box.width - done), "faint")


def _draw_names(canvas: Canvas, box: Box, guests: Sequence[Guest], colour: str) -> int:
    """Draw one name or a pair, sharing the room out if it is short. Returns the column after them."""
    names = [
        msg("{name} (bot)", name=guest.name) if guest.bot and box.width > 24 else guest.name
        for guest in guests
    ]
    x, room = box.x, box.width - 3 * (len(names) - 1)
    for place, (guest, name) in enumerate(zip(guests, names, strict=True)):
        if place:
            x = canvas.put(x, box.y, " & ", "muted")
        kept_back = sum(min(canvas.measure(later), room // 2) for later in names[place + 1 :])
        fitted = canvas.fit(name, room - kept_back)
        shade = "turn" if guest.own else "muted" if guest.bot or guest.away else colour
        x, room = canvas.put(x, box.y, fitted, shade, bold=guest.own), room - canvas.measure(fitted)
    return x
