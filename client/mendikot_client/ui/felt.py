"""The table top: who sits where, and the trick between them."""

from collections.abc import Sequence
from typing import NamedTuple

from mendikot_shared.rules.position import Trick, team_of

from ..words.terms import MARKS
from .canvas import ROUNDED, Box, Canvas
from .cards import COMPACT, LARGE, Size, draw_card
from .text import fit, width
from .theme import TEAM_COLOURS

# Anticlockwise from the bottom, as (across, down).
RINGS = {
    4: [(0, 1), (1, 0), (0, -1), (-1, 0)],
    6: [(0, 1), (1, 1), (1, -1), (0, -1), (-1, -1), (-1, 1)],
    8: [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)],
}


class Sitter(NamedTuple):
    name: str
    tags: Sequence[str] = ()  # short, and the most important first


def draw_cloth(canvas: Canvas, box: Box) -> Box:
    """Returns the room inside the rim."""
    if canvas.theme.solid:
        canvas.put(box.x, box.y, "▄" * box.width, "rim")
        canvas.put(box.x, box.bottom - 1, "▀" * box.width, "rim")
        canvas.fill(box.inset(0, 1), "rim")
    else:
        canvas.outline(box, ROUNDED, "rim")
    canvas.fill(box.inset(1, 1), "felt")
    return box.inset(1, 1)


def draw_felt(
    canvas: Canvas,
    box: Box,
    size: Size,
    sitters: Sequence[Sitter],
    trick: Trick,
    bottom: int,
    to_move: int | None = None,
    notes: Sequence[str] = (),
) -> None:
    """`bottom` is the seat nearest the reader. `notes` lie on the cloth."""
    cloth, players = draw_cloth(canvas, box), len(sitters)
    cards = dict(trick.plays(players))
    for y, note in enumerate(notes[size == COMPACT :]):
        if players == 4:
            room = cloth.width // 2 - size.width // 2 - 2
            canvas.put(cloth.x + 1, cloth.y + 1 + y, fit(note, room), "felt-text")
        else:
            canvas.centre(cloth.inset(11, 0), cloth.y + cloth.height // 2 - 1 + y, note, "felt-text")
    for seat, sitter in enumerate(sitters):
        across, down = RINGS[players][(seat - bottom) % players]
        spot = _card_spot(cloth, size, players, across, down)
        winning = seat == trick.winner
        if seat in cards:
            draw_card(canvas, spot, cards[seat], "hot" if winning else "plain", star=winning)
        elif seat == to_move and canvas.theme.solid:
            canvas.block(spot, "slot")
        label = _Label(canvas, seat, sitter.name, seat == to_move)
        led = ["led"] if cards and seat == trick.leader else []
        if players == 4:
            won = "★ won" if len(cards) == players else "★ winning"
            _label_of_four(label, cloth, spot, across, down, sitter.tags, led + [won] * winning)
        else:
            tags = [*led, *sitter.tags]
            _label_of_many(label, cloth, spot, _spacing(cloth, players), down, tags, seat in cards)


class _Label(NamedTuple):
    canvas: Canvas
    seat: int
    name: str
    to_move: bool

    def plate(self, x: int, y: int, room: int, align: float) -> int:
        """`align` is 0 to start at x, 0.5 to centre there and 1 to end there. Returns its end."""
        name, team = fit(self.name, room - 4), team_of(self.seat)
        x -= int((width(name) + 4) * align)
        fill = ("focus" if self.canvas.theme.colour else "") if self.to_move else "plate"
        mark, ink = ("ink-black",) * 2 if self.to_move else (TEAM_COLOURS[team], "text")
        x = self.canvas.put(x, y, ("▸" if self.to_move else " ") + MARKS[team], mark, fill)
        return self.canvas.put(x, y, f" {name} ", ink, fill, bold=True)

    def tag(self, x: int, y: int, text: str, room: int, align: float = 0) -> None:
        text = fit(text, room)
        colour = "turn" if "★" in text else "warn" if "away" in text else "felt-text"
        self.canvas.put(x - int(width(text) * align), y, text, colour, bold=colour != "felt-text")


def _spacing(cloth: Box, players: int) -> int:
    return cloth.width // 3 - 1 if players == 6 else (cloth.width + 4) // 5


def _card_spot(cloth: Box, size: Size, players: int, across: int, down: int) -> Box:
    if players == 4:
        reach = {COMPACT: 6, LARGE: 15}.get(size, 8)
    else:
        reach = _spacing(cloth, players) if down else cloth.width // 2 - size.width // 2 - 2
    y = {-1: 1, 0: (cloth.height - size.height) // 2, 1: cloth.height - size.height - 1}[down]
    return Box(cloth.middle + across * reach - size.width // 2, cloth.y + y, *size)


def _label_of_four(
    label: _Label, cloth: Box, spot: Box, across: int, down: int, tags: Sequence[str], status: list[str]
) -> None:
    if down:
        y = spot.y - 1 if down < 0 else spot.bottom
        x = label.plate(spot.middle, y, cloth.width // 3 + 2, 0.5) + 1
        label.tag(x, y, _joined(tags, cloth.right - x), cloth.right - x)
        beside = (
            spot.y + (spot.height > 4) + (spot.height > 3)
            if down < 0
            else spot.bottom - 1 - (spot.height > 3)
        )
        label.tag(spot.right + 1, beside, " ".join(status), cloth.right - spot.right - 1)
        return
    x, align = (spot.right, 0) if across > 0 else (spot.x, 1)
    room, y = cloth.right - spot.right if across > 0 else spot.x - cloth.x, spot.y + (spot.height - 1) // 2
    label.plate(x, y, room, align)
    label.tag(x + across, y + 1, _joined(tags, room - 1), room - 1, align)
    label.tag(x + across, y - 1, _joined(status[::-1], room - 1), room - 1, align)


def _label_of_many(
    label: _Label, cloth: Box, spot: Box, spacing: int, down: int, tags: Sequence[str], played: bool
) -> None:
    if down:
        label.plate(spot.middle, spot.y - 1 if down < 0 else spot.bottom, spacing, 0.5)
    else:
        x, align = (cloth.right, 1) if spot.x > cloth.middle else (cloth.x, 0)
        label.plate(x, spot.bottom, spacing, align)
    # Tags lie where the card will go. Once it is there, only those that matter to play move beside it.
    for row, tag in enumerate([tag for tag in tags if not played or tag not in ("bot", "dealer")][:2]):
        if not played:
            label.tag(spot.middle, spot.y + row if down < 0 else spot.bottom - 1 - row, tag, spacing - 2, 0.5)
        elif down:
            room = min(spacing - spot.width, cloth.right - spot.right)
            label.tag(spot.right, spot.y + 1 + row if down < 0 else spot.bottom - 2 + row, tag, room)
        else:
            label.tag(spot.middle + 1, spot.y - 1 - row, tag, 6, 0.5)


def _joined(tags: Sequence[str], room: int) -> str:
    """As many whole tags as fit."""
    texts = [", ".join(tags[:count]) for count in range(len(tags), 0, -1)]
    return next((text for text in texts if width(text) <= room), tags[0] if tags else "")
