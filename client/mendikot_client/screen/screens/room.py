"""The room of an evening: the people, the tables or the podium, beside the ranking or the QR code."""

from collections.abc import Sequence
from math import ceil

from mendikot_player.core.dialogs import QrCode
from mendikot_player.core.offers import Offer
from mendikot_player.evening.room import Guest, Room, RoomTable, Step
from mendikot_player.table.advice import LINK_IN_MENU
from mendikot_player.text import KeyName, msg
from mendikot_player.text.names import MARKS
from mendikot_protocol.addresses import is_public

from ..toolkit.canvas import HEAVY, ROUNDED, Box, Canvas, Drawable
from ..toolkit.screen import is_compact
from ..toolkit.theme import TEAM_COLOURS
from ..widgets import blocks

_WIDEST = 150
_RANKING_WIDTH = 24

_TABLE_WIDTH, _TABLE_HEIGHT = 26, 5
_BAR = 6  # cells of progress, for a table in one row
_ROW_IN_FULL = 48  # columns; a shorter row has only the names


def draw_room(canvas: Canvas, room: Room, page: QrCode | None, main: Offer | None) -> None:
    columns = min(canvas.width - 2, _WIDEST)
    box = Box((canvas.width - columns) // 2, 1, columns, canvas.height - 3)
    code = blocks.qr_lines(canvas, page) if page and room.address and not room.ranking else ()
    if (
        code
        and len(code) <= box.height
        and len(code[0]) <= box.width - 41
        and (not room.tables or columns > 110)
    ):
        box = _draw_code(canvas, box, code)
    top = _draw_heading(canvas, box, room)
    body = Box(box.x, top, box.width, box.bottom - top)
    if room.ranking:
        body = _draw_ranking(canvas, body, room)
    if room.podium:
        _draw_podium(canvas, body, room.podium)
    elif room.tables:
        _draw_tables(canvas, body, room.tables)
    elif room.address:
        _draw_gathering(canvas, body, room, page)
    foot = Box(0, box.bottom, canvas.width, 1)
    if main:
        canvas.centre(foot, foot.y, msg("▸ Enter: {action:lower}", action=main.label), "turn", bold=True)
    elif room.waiting:
        canvas.centre(foot, foot.y, room.waiting, "muted")


def _draw_heading(canvas: Canvas, box: Box, room: Room) -> int:
    """Returns the row below."""
    texts = [(line, "text") for line in room.lines] + [(said, "turn") for said in [room.announcement] if said]
    lines = [(row, colour) for text, colour in texts for row in canvas.wrap(text, box.width - 4)]
    lines = lines[: 2 if is_compact(canvas) else 6]
    ground = Box(box.x, box.y, box.width, len(lines) + 3)
    canvas.block(ground, "felt")
    headline = canvas.spans("★ ", room.headline, " ★") if room.podium else room.headline
    canvas.centre(ground.inset(1, 0), box.y + 1, headline, "turn" if room.podium else "text", bold=True)
    for y, (line, colour) in enumerate(lines, box.y + 2):
        canvas.centre(ground, y, line, colour)
    return ground.bottom


def _draw_code(canvas: Canvas, box: Box, code: tuple[str, ...]) -> Box:
    """Returns the room that is left."""
    width = len(code[0])
    beside = Box(box.right - width, box.y + (len(code) + 2 <= box.height), width, len(code))
    for y, line in enumerate(code, beside.y):
        blocks.draw_qr_line(canvas, beside.x, y, line)
    if beside.bottom < box.bottom:
        canvas.centre(beside, beside.bottom, msg("Scan to join"), "key")
    return box._replace(width=box.width - width - 1)


def _draw_gathering(canvas: Canvas, box: Box, room: Room, page: QrCode | None) -> None:
    ways = [msg("Join: {command}", command=KeyName(f"mendikot-client {room.address}"))]
    ways += [msg("Phones: {url}", url=page.address)] if page else []
    if is_public(room.address or ""):  # it is too long for a line
        ways = [LINK_IN_MENU]
    inner = box.inset(1, 0)
    canvas.put(inner.x, inner.y, canvas.fit(room.people_title, inner.width), "muted")
    _draw_people(canvas, Box(inner.x, inner.y + 1, inner.width, inner.height - 1 - len(ways)), room.people)
    for y, way in enumerate(ways, inner.bottom - len(ways)):
        canvas.put(inner.x, y, canvas.fit(way, inner.width), "key")


def _draw_people(canvas: Canvas, box: Box, groups: Sequence[Sequence[Guest]]) -> None:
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


def _draw_tables(canvas: Canvas, box: Box, tables: Sequence[RoomTable]) -> None:
    """Each table gets a box if they all fit, and otherwise a row."""
    across = max(1, min(box.width // _TABLE_WIDTH, len(tables), 4))
    if -(-len(tables) // across) * _TABLE_HEIGHT <= box.height:
        width = min(box.width // across, 44)
        for place, table in enumerate(tables):
            y = box.y + place // across * _TABLE_HEIGHT
            _draw_table(canvas, Box(box.x + place % across * width, y, width, _TABLE_HEIGHT), table)
    else:
        for y, (number, table) in zip(range(box.y, box.bottom), enumerate(tables, 1), strict=False):
            _draw_table_in_a_row(canvas, Box(box.x, y, box.width, 1), number, table)


def _draw_ranking(canvas: Canvas, space: Box, room: Room) -> Box:
    """A wide window gets more columns, and this device's rows always show. Returns the room left."""
    width, down = _RANKING_WIDTH, max(1, space.height - 1)
    across = max(1, min(ceil(len(room.ranking) / down), (space.width - 54) // width))
    box = Box(space.right - across * width, space.y, across * width, space.height)
    canvas.fill(box._replace(height=min(box.height, len(room.ranking) + 1)), "panel")
    canvas.put(box.x + 1, box.y, canvas.fit(room.ranking_title, box.width - 2), "muted")
    shown = sorted(range(len(room.ranking)), key=lambda n: not room.ranking[n].own)[: down * across]
    for place, row in enumerate(room.ranking[n] for n in sorted(shown)):
        x, y, colour = box.x + place // down * width, box.y + 1 + place % down, "turn" if row.own else "text"
        canvas.put(x, y, "▸" if row.own else " ", "turn")
        canvas.put(x + 1, y, row.rank.rjust(2), "muted")
        canvas.put(x + 4, y, canvas.fit(row.name, width - 10), colour, bold=row.own)
        canvas.put(x + width - 5, y, row.figure.rjust(4), colour, bold=True)
    return space._replace(width=space.width - box.width - 1)


def _draw_podium(canvas: Canvas, box: Box, steps: Sequence[Step]) -> None:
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
        names: list[Drawable] = [*(one.name for one in step.people), *filter(None, [step.more])]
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
