"""The parts of the lobby. `focus` is a rule's ID or a seat's number, and a click hands one of them back."""

from collections.abc import Callable
from functools import partial

from mendikot_player.table.lobby import Lobby
from mendikot_player.text import Joint, KeyName, SpanKind, TeamName, listed, msg
from mendikot_player.text.names import MARKS
from mendikot_shared.rules.position import team_of

from ..toolkit.canvas import HEAVY, ROUNDED, Box, Canvas
from ..toolkit.screen import is_compact
from ..toolkit.text import Spans
from ..toolkit.theme import TEAM_COLOURS
from .felt import place_in_ring

_VALUE_COLUMN = 15


def draw_rules(canvas: Canvas, room: Box, lobby: Lobby, focus: object, click: Callable[[str], None]) -> None:
    heading = not is_compact(canvas)
    if heading:
        canvas.put(room.x, room.y, msg("Rules"), "muted")
    # The rules that do not fit scroll into view as the focus reaches them.
    fitting, ids = room.height - heading, [rule.id for rule in lobby.rules]
    first = max(0, ids.index(focus) + 1 - fitting) if isinstance(focus, str) and focus in ids else 0
    if (more := len(ids) - first - fitting) > 0:
        canvas.centre(room, room.bottom, msg(" ↓ {count} more ", count=more), "muted")
        canvas.on_click(Box(room.x, room.bottom, room.width, 1), partial(click, ids[-1]))
    for y, rule in enumerate(lobby.rules[first : first + fitting], room.y + heading):
        line, focused = Box(room.x - 1, y, room.width + 1, 1), rule.id == focus
        if focused:
            canvas.fill(line, "focus")
        label = canvas.spans("▸" if focused else " ", rule.label)
        canvas.put(line.x, y, label, "ink-black" if focused else "muted", bold=focused)
        changeable = focused and lobby.waiting is None
        value = canvas.spans("‹", rule.value, "›") if changeable else canvas.spans(" ", rule.value)
        value = canvas.fit(value, line.width - _VALUE_COLUMN)
        canvas.put(line.x + _VALUE_COLUMN, y, value, "ink-black" if focused else "text", bold=focused)
        canvas.on_click(line, partial(click, rule.id))


def draw_seats(canvas: Canvas, felt: Box, lobby: Lobby, focus: object, click: Callable[[int], None]) -> None:
    """The seats stand round the felt, or in a list where the window is small."""
    players, compact = len(lobby.seats), is_compact(canvas)
    for number in range(players):
        focused = number == focus
        if compact:
            height = 2 if players == 4 else 1
            box = Box(felt.x + 1, felt.y + 1 + number * height, felt.width - 2, height)
            canvas.fill(box, "focus" if focused else "felt")
        else:
            plate = _plate(felt, lobby, number)
            canvas.block(plate, *(("focus", HEAVY) if focused else ("plate", ROUNDED)))
            box = plate.inset(1, 1)
        _draw_seat(canvas, box, lobby, number, focused)
        canvas.on_click(box, partial(click, number))
    if not compact:
        sides = msg("{mango:marked} plays {jamun:marked}", mango=TeamName(0), jamun=TeamName(1))
        canvas.centre(felt, felt.bottom - 1, sides, "felt-text")


def draw_start_button(canvas: Canvas, box: Box, lobby: Lobby, lit: bool, start: Callable[[], None]) -> None:
    """`lit` is whether Enter would press it."""
    y = box.y + box.height // 2
    if lobby.waiting:
        canvas.centre(box, y, lobby.waiting, "muted")
        return
    (canvas.block if box.height > 1 else canvas.fill)(box, "go" if lit else "dialog")
    canvas.centre(box, y, lobby.start, "ink-black" if lit else "text", bold=True)
    canvas.on_click(box, start)


def draw_invitation(canvas: Canvas, box: Box, lobby: Lobby, offer_code: bool) -> None:
    """`offer_code` is for a window with no room for the QR code itself."""
    if lobby.address is None:
        sharing = msg("Sharing this laptop? Press {key} to add a player.", key=KeyName("+"))
        canvas.put(box.x, box.y, canvas.fit(sharing, box.width), "muted")
    else:
        command = KeyName(f"mendikot-client {lobby.address}")
        wordings = msg("To join, run  {command}", command=command), msg("Join: {command}", command=command)
        how = next((text for text in wordings if canvas.measure(text) <= box.width), command)
        _draw_with_emphasis(canvas, box.x, box.y, canvas.spans(how), SpanKind.KEY, "key", bold=True)
        if box.height > 1 and offer_code:
            scan = canvas.fit(msg("For phones, press {key} to show a code.", key=KeyName("c")), box.width)
            _draw_with_emphasis(canvas, box.x, box.y + 1, scan, SpanKind.KEY, "key", bold=True)
        elif box.height > 1:
            canvas.put(box.x, box.y + 1, msg("Latecomers take over a bot, or watch."), "muted")
    if lobby.onlookers and box.height > 2:
        watching = canvas.fit(msg("Watching: {names}", names=listed(lobby.onlookers, Joint.COMMA)), box.width)
        _draw_with_emphasis(canvas, box.x, box.y + 2, watching, SpanKind.VERBATIM, "text")


def _draw_with_emphasis(
    canvas: Canvas, x: int, y: int, spans: Spans, kind: SpanKind, colour: str, bold: bool = False
) -> None:
    """The spans of one kind stand out, and the rest are muted."""
    for span in spans:
        stands_out = span.kind is kind
        x = canvas.put(x, y, span.text, colour if stands_out else "muted", bold=bold and stands_out)


def _plate(felt: Box, lobby: Lobby, number: int) -> Box:
    players = len(lobby.seats)
    columns = min(20, (felt.width - 3) // 2) if players == 4 else (felt.width - 1) // 3
    (across, down), margin = place_in_ring(players, number, lobby.clockwise), int(players == 4)
    x = {-1: margin, 0: (felt.width - columns) // 2, 1: felt.width - columns - margin}[across]
    return Box(felt.x + x, felt.y + 4 * (down + 1), columns, 4)


def _draw_seat(canvas: Canvas, box: Box, lobby: Lobby, number: int, focused: bool) -> None:
    seat, team = lobby.seats[number], team_of(number)
    mark, ink, soft = ("ink-black",) * 3 if focused else (TEAM_COLOURS[team], "text", "felt-text")
    x = canvas.put(box.x + (box.width > 13), box.y, f"{MARKS[team]} ", mark)
    status = seat.status
    if seat.level and focused and lobby.waiting is None:
        # Translators: the brackets show that the arrow keys change the bot's level.
        status = msg("bot ‹{level}›", level=seat.level)
    if box.height > 1:
        canvas.put(x, box.y, canvas.fit(seat.name, box.right - x), ink, bold=True)
        canvas.put(x - 2, box.y + 1, canvas.fit(status, box.right - x + 2), soft)
    else:
        status_x = box.right - canvas.measure(status)
        canvas.put(x, box.y, canvas.fit(seat.name, status_x - x - 1), ink, bold=True)
        canvas.put(status_x, box.y, status, soft)
