"""The room of an evening: the people, the tables or the podium, beside the ranking or the QR code."""

from mendikot_player.core.dialogs import QrCode
from mendikot_player.core.offers import Offer
from mendikot_player.evening.room import Room
from mendikot_player.text import KeyName, msg

from ..toolkit.canvas import Box, Canvas
from ..toolkit.screen import is_compact
from ..widgets import blocks
from ..widgets.room import draw_people, draw_podium, draw_ranking, draw_tables

_WIDEST = 150
_RANKING_WIDTH = 24


def draw_room(canvas: Canvas, room: Room, page: QrCode | None, main: Offer | None) -> None:
    columns = min(canvas.width - 2, _WIDEST)
    box = Box((canvas.width - columns) // 2, 1, columns, canvas.height - 3)
    code = blocks.qr_lines(canvas, page) if page and room.address and not room.ranking else ()
    if (
        code
        and len(code) <= box.height
        and len(code[0]) <= box.width - 42
        and (not room.tables or columns > 110)
    ):
        box = _draw_code(canvas, box, code)
    top = _draw_heading(canvas, box, room)
    body = Box(box.x, top, box.width, box.bottom - top)
    if room.ranking:
        body = _draw_ranking(canvas, body, room)
    if room.podium:
        draw_podium(canvas, body, room.podium)
    elif room.tables:
        draw_tables(canvas, body, room.tables)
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
        canvas.put(beside.x, y, line, blocks.DARK, blocks.LIGHT)
    if beside.bottom < box.bottom:
        canvas.centre(beside, beside.bottom, msg("Scan to join"), "key")
    return box._replace(width=box.width - width - 1)


def _draw_ranking(canvas: Canvas, box: Box, room: Room) -> Box:
    """It takes more columns if it needs them and the window is wide. Returns the room that is left."""
    needed = -(-len(room.ranking) // max(1, box.height - 1))
    width = _RANKING_WIDTH * max(1, min(needed, (box.width - 54) // _RANKING_WIDTH))
    draw_ranking(canvas, Box(box.right - width, box.y, width, box.height), room, _RANKING_WIDTH)
    return box._replace(width=box.width - width - 1)


def _draw_gathering(canvas: Canvas, box: Box, room: Room, page: QrCode | None) -> None:
    ways = [msg("Join: {command}", command=KeyName(f"mendikot-client {room.address}"))]
    ways += [msg("Phones: {url}", url=page.url)] if page else []
    inner = box.inset(1, 0)
    canvas.put(inner.x, inner.y, canvas.fit(room.people_title, inner.width), "muted")
    draw_people(canvas, Box(inner.x, inner.y + 1, inner.width, inner.height - 1 - len(ways)), room.people)
    for y, way in enumerate(ways, inner.bottom - len(ways)):
        canvas.put(inner.x, y, canvas.fit(way, inner.width), "key")
