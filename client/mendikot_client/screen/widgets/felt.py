"""The table top: who sits where, and the trick between them."""

from collections.abc import Sequence
from typing import NamedTuple

from mendikot_player.table.play import Play, Seat, TagKind
from mendikot_player.text import Joint, Text, listed, msg
from mendikot_player.text.names import MARKS
from mendikot_shared.rules.position import team_of

from ..toolkit.canvas import ROUNDED, Box, Canvas
from ..toolkit.theme import TEAM_COLOURS
from .cards import COMPACT, LARGE, Size, draw_card

# Where the seats are, anticlockwise from the bottom, as (across, down).
_RINGS = {
    4: [(0, 1), (1, 0), (0, -1), (-1, 0)],
    6: [(0, 1), (1, 1), (1, -1), (0, -1), (-1, -1), (-1, 1)],
    8: [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)],
}

_ORDINARY = "felt-text"
_DROPPED_ONCE_PLAYED = (TagKind.BOT, TagKind.DEALER, TagKind.PARTNER, TagKind.FAR)


class _Tag(NamedTuple):
    text: Text
    colour: str = _ORDINARY


# Translators: short tags beside a played card. "led" marks the first card of the trick.
_LED = _Tag(msg("led"))
_WINNING = _Tag(msg("★ winning"), "turn")
_WON = _Tag(msg("★ won"), "turn")


def place_in_ring(players: int, steps: int, clockwise: bool) -> tuple[int, int]:
    """Where the seat lies that plays so many steps after the one at the bottom."""
    return _RINGS[players][(-steps if clockwise else steps) % players]


def draw_empty_felt(canvas: Canvas, box: Box) -> Box:
    """Returns the room inside the rim."""
    if canvas.theme.solid:
        canvas.put(box.x, box.y, "▄" * box.width, "rim")
        canvas.put(box.x, box.bottom - 1, "▀" * box.width, "rim")
        canvas.fill(box.inset(0, 1), "rim")
    else:
        canvas.outline(box, ROUNDED, "rim")
    canvas.fill(box.inset(1, 1), "felt")
    return box.inset(1, 1)


def draw_felt(canvas: Canvas, box: Box, size: Size, play: Play) -> None:
    felt, players = draw_empty_felt(canvas, box), len(play.seats)
    if players > 4:
        _draw_direction(canvas, box, play.clockwise)
    for y, note in enumerate(play.notes[size == COMPACT :]):
        if players == 4:
            room = felt.width // 2 - size.width // 2 - 2
            canvas.put(felt.x + 1, felt.y + 1 + y, canvas.fit(note, room), _ORDINARY)
        else:
            canvas.centre(felt.inset(11, 0), felt.y + felt.height // 2 - 1 + y, note, _ORDINARY)
    for number, seat in enumerate(play.seats):
        across, down = place_in_ring(players, number - play.bottom, play.clockwise)
        spot = _card_spot(felt, size, players, across, down)
        if seat.card:
            draw_card(canvas, spot, seat.card, "hot" if seat.winning else "plain", star=seat.winning)
        elif seat.to_move and canvas.theme.solid:
            canvas.block(spot, "slot")
        labels = _SeatLabels(canvas, felt, spot, seat, team_of(number))
        if players == 4:
            labels.draw_for_four(across, down, play.trick_over)
        else:
            labels.draw_for_many(_spacing(felt, players), down)


def _draw_direction(canvas: Canvas, rim: Box, clockwise: bool) -> None:
    """Arrows on the rim show which way the turn goes round."""
    near, far = ("←", "→") if clockwise else ("→", "←")
    right, left = ("↓", "↑") if clockwise else ("↑", "↓")
    # Translators: between two arrows that show the direction of play.
    label = canvas.spans(f" {near} ", msg("play goes this way"), f" {near} ")
    for y, text in ((rim.bottom - 1, label), (rim.y, canvas.spans(f" {far} {far} {far} "))):
        canvas.put(rim.middle - canvas.measure(text) // 2, y, text, "ink-white", "rim", bold=True)
    for x, arrow in ((rim.right - 1, right), (rim.x, left)):
        canvas.put(x, rim.y + rim.height // 2, arrow, "ink-white", "rim", bold=True)


def _spacing(felt: Box, players: int) -> int:
    return felt.width // 3 - 1 if players == 6 else (felt.width + 4) // 5


def _card_spot(felt: Box, size: Size, players: int, across: int, down: int) -> Box:
    if players == 4:
        reach = {COMPACT: 6, LARGE: 15}.get(size, 8)
    else:
        reach = _spacing(felt, players) if down else felt.width // 2 - size.width // 2 - 2
    y = {-1: 1, 0: (felt.height - size.height) // 2, 1: felt.height - size.height - 1}[down]
    return Box(felt.middle + across * reach - size.width // 2, felt.y + y, *size)


class _SeatLabels(NamedTuple):
    """The name and tags around a seat's card. `align` is 0 to start at x, 0.5 to centre and 1 to end."""

    canvas: Canvas
    felt: Box
    spot: Box  # where the card goes
    seat: Seat
    team: int

    def draw_for_four(self, across: int, down: int, trick_over: bool) -> None:
        felt, spot, tags = self.felt, self.spot, self._seat_tags()
        status = [_LED] * self.seat.led + [_WON if trick_over else _WINNING] * self.seat.winning
        if down:
            y = spot.y - 1 if down < 0 else spot.bottom
            x = self._draw_name(spot.middle, y, felt.width // 3 + 2, 0.5) + 1
            self._draw_fitting(x, y, tags, felt.right - x)
            tall = spot.height > 3
            y = spot.y + (spot.height > 4) + tall if down < 0 else spot.bottom - 1 - tall
            if status:
                self._draw_tag(spot.right + 1, y, _joined(status, Joint.SPACE), felt.right - spot.right - 1)
            return
        x, align = (spot.right, 0) if across > 0 else (spot.x, 1)
        room, y = felt.right - spot.right if across > 0 else spot.x - felt.x, spot.y + (spot.height - 1) // 2
        self._draw_name(x, y, room, align)
        self._draw_fitting(x + across, y + 1, tags, room - 1, align)
        self._draw_fitting(x + across, y - 1, status[::-1], room - 1, align)

    def draw_for_many(self, spacing: int, down: int) -> None:
        felt, spot, played = self.felt, self.spot, self.seat.card is not None
        if down:
            self._draw_name(spot.middle, spot.y - 1 if down < 0 else spot.bottom, spacing, 0.5)
        else:
            x, align = (felt.right, 1) if spot.x > felt.middle else (felt.x, 0)
            self._draw_name(x, spot.bottom, spacing, align)
        # Tags lie where the card will go. Once it is there, only those that matter to play move beside it.
        tags = [_LED] * self.seat.led + self._seat_tags(without=_DROPPED_ONCE_PLAYED if played else ())
        for row, tag in enumerate(tags[:2]):
            if not played:
                y = spot.y + row if down < 0 else spot.bottom - 1 - row
                self._draw_tag(spot.middle, y, tag, spacing - 2, 0.5)
            elif down:
                room = min(spacing - spot.width, felt.right - spot.right)
                self._draw_tag(spot.right, spot.y + 1 + row if down < 0 else spot.bottom - 2 + row, tag, room)
            else:
                self._draw_tag(spot.middle + 1, spot.y - 1 - row, tag, 6, 0.5)

    def _seat_tags(self, without: Sequence[TagKind] = ()) -> list[_Tag]:
        return [
            _Tag(tag.text, "warn" if tag.kind is TagKind.AWAY else _ORDINARY)
            for tag in self.seat.tags
            if tag.kind not in without
        ]

    def _draw_name(self, x: int, y: int, room: int, align: float) -> int:
        """Returns the column after it."""
        canvas, to_move, bubble = self.canvas, self.seat.to_move, self.seat.bubble
        # The name gives way to a reaction, so that the two take no more room than a long name would.
        said = canvas.spans(" ", canvas.fit(bubble.text, room - 4), " ") if bubble else ()
        left = room - 4 - canvas.measure(said)
        name = canvas.spans(" ", canvas.fit(self.seat.name, left), " ") if left > 1 or not said else ()
        x -= int((canvas.measure(name) + canvas.measure(said) + 2) * align)
        fill = ("focus" if canvas.theme.colour else "") if to_move else "plate"
        # A partner's name has the team's colour, which still shows when a card has covered the tag.
        own = (
            TEAM_COLOURS[self.team] if any(tag.kind is TagKind.PARTNER for tag in self.seat.tags) else "text"
        )
        mark, ink = ("ink-black",) * 2 if to_move else (TEAM_COLOURS[self.team], own)
        x = canvas.put(x, y, ("▸" if to_move else " ") + MARKS[self.team], mark, fill)
        x = canvas.put(x, y, name, ink, fill, bold=True)
        return canvas.put(x, y, said, "ink-black", "card", bold=True)

    def _draw_fitting(self, x: int, y: int, tags: Sequence[_Tag], room: int, align: float = 0) -> None:
        """Draw as many whole tags as fit, and at least the first."""
        for count in range(len(tags), 0, -1):
            tag = _joined(tags[:count], Joint.COMMA)
            if count == 1 or self.canvas.measure(tag.text) <= room:
                self._draw_tag(x, y, tag, room, align)
                return

    def _draw_tag(self, x: int, y: int, tag: _Tag, room: int, align: float = 0) -> None:
        text = self.canvas.fit(tag.text, room)
        x -= int(self.canvas.measure(text) * align)
        self.canvas.put(x, y, text, tag.colour, bold=tag.colour != _ORDINARY)


def _joined(tags: Sequence[_Tag], joint: Joint) -> _Tag:
    """Several tags as one, in the colour of the first that stands out."""
    colour = next((tag.colour for tag in tags if tag.colour != _ORDINARY), _ORDINARY)
    return _Tag(listed((tag.text for tag in tags), joint), colour)
