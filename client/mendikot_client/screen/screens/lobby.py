"""The lobby: rules on the left, seats on the right, and the button that starts the match."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from mendikot_player.core.dialogs import QrCode
from mendikot_player.core.offers import ActionId
from mendikot_player.table.advice import LINK_IN_MENU
from mendikot_player.table.lobby import Lobby, RuleRow
from mendikot_player.text import Joint, KeyName, SpanKind, TeamName, Text, listed, msg, msg_in
from mendikot_player.text.names import MARKS
from mendikot_protocol.addresses import is_public
from mendikot_shared.rules.position import team_of

from ..toolkit.canvas import HEAVY, ROUNDED, Box, Canvas
from ..toolkit.screen import Key, is_compact
from ..toolkit.text import Spans
from ..toolkit.theme import TEAM_COLOURS
from ..widgets import blocks
from ..widgets.felt import draw_empty_felt, place_in_ring
from ..widgets.panel import draw_empty_panel

_CODE_FROM = 118  # columns; a narrower window shows the QR code on a page of its own

Focus: TypeAlias = str | int | None  # a rule's ID, a seat's number, or None for the start button

_VALUE_COLUMN = 15


class LobbyBody:
    """The body keeps only the focus. `do` takes an action's ID and what was typed."""

    def __init__(self, do: Callable[..., object]) -> None:
        self._do = do
        self._focus: Focus = None

    def update(self, lobby: Lobby) -> None:
        if self._focus not in _order(lobby) or not lobby.can_choose:
            self._focus = None

    def draw(self, canvas: Canvas, lobby: Lobby, page: QrCode | None) -> None:
        compact = is_compact(canvas)
        code = blocks.qr_lines(canvas, page) if page and not compact and canvas.width >= _CODE_FROM else ()
        beside = len(code[0]) + 1 if code else 0
        columns = min(canvas.width - beside, 100)
        x, y = (canvas.width - beside - columns) // 2, 1 + max(0, canvas.height - 24) // 2
        for row, line_of_code in enumerate(code, y):
            blocks.draw_qr_line(canvas, x + columns + 1, row, line_of_code)
        if code:
            canvas.centre(Box(x + columns, y, beside, 1), y + len(code), msg("Scan to join"), "key")
        height, panel = (13, 33) if compact else (15, 35)
        click = partial(self._click, lobby)
        _draw_rules(canvas, draw_empty_panel(canvas, Box(x, y, panel, height)), lobby, self._focus, click)
        felt = draw_empty_felt(canvas, Box(x + panel, y, columns - panel, height))
        _draw_seats(canvas, felt, lobby, self._focus, click)
        below = Box(x + 2, y + height, columns - 4, 2)
        text, colour = self._explanation(lobby), "text"
        if compact and len(lobby.seats) > 4:
            colour = "warn"
            text = msg(
                "! Six or eight players need a window of at least 80x24. Make this one larger before the "
                "match starts."
            )
        for row, line in enumerate(canvas.wrap(text, below.width)[:2], below.y):
            canvas.say(below.x, row, line, colour)
        if compact:
            button = Box(felt.x + 1, felt.bottom - 1, felt.width - 2, 1)
            invitation = Box(below.x, below.bottom, below.width, 1)
        else:
            button = Box(below.right - 22, below.bottom + 1, 22, 3)
            invitation = Box(below.x, below.bottom + 1, below.width - 23, 4)
        _draw_start_button(canvas, button, lobby, not isinstance(self._focus, int), self._start)
        _draw_invitation(canvas, invitation, lobby, offer_code=bool(page and not code))

    def keys(self, lobby: Lobby) -> list[Key]:
        focus, is_host, keys = self._focus, lobby.waiting is None, []
        if isinstance(focus, int):
            keys.append(Key("Enter", msg_in("key", "sit here")))
        elif is_host:
            keys.append(Key("Enter", msg_in("key", "start")))
        if lobby.can_choose:
            keys.append(Key("↑↓", msg_in("key", "rules and seats")))
        if is_host and (lobby.seats[focus].level if isinstance(focus, int) else focus):
            keys.append(Key("←→", msg_in("key", "change")))
        return keys

    def press(self, key: str, lobby: Lobby) -> bool:
        """Returns whether the key was used."""
        focus, order, rule = self._focus, _order(lobby), self._rule(lobby)
        if key in ("up", "down"):
            self._focus = order[(order.index(focus) + (1 if key == "down" else -1)) % len(order)]
        elif key in ("tab", "s-tab"):
            zones: list[Focus] = [lobby.rules[0].id, 0, None]
            zone = 0 if rule else 2 if focus is None else 1
            self._focus = zones[(zone + (1 if key == "tab" else -1)) % len(zones)]
        elif key == "escape":
            self._focus = None
        elif key in ("left", "right") and focus is not None:
            self._do((ActionId.NEXT_VALUE if key == "right" else ActionId.PREVIOUS_VALUE).of(focus))
        elif key == "enter" and isinstance(focus, int):
            self._focus = None
            self._do(ActionId.SIT.of(focus))
        elif key.isdecimal() and rule and rule.takes_digits and lobby.waiting is None:
            self._do(ActionId.TYPE_VALUE.of(rule.id), key)
        else:
            return False
        return True

    def _rule(self, lobby: Lobby) -> RuleRow | None:
        return next((rule for rule in lobby.rules if rule.id == self._focus), None)

    def _explanation(self, lobby: Lobby) -> Text:
        focused = lobby.seats[self._focus] if isinstance(self._focus, int) else self._rule(lobby)
        return focused.explanation if focused else lobby.explanation

    def _click(self, lobby: Lobby, focus: Focus) -> None:
        """The first click moves the focus, and a second one acts."""
        again, self._focus = self._focus == focus, focus
        if again:
            self.press("enter" if isinstance(focus, int) else "right", lobby)

    def _start(self) -> None:
        self._focus = None
        self._do(ActionId.START)


def _order(lobby: Lobby) -> list[Focus]:
    return [*(rule.id for rule in lobby.rules), *range(len(lobby.seats)), None]


def _draw_rules(canvas: Canvas, room: Box, lobby: Lobby, focus: Focus, click: Callable[[str], None]) -> None:
    heading = not is_compact(canvas)
    if heading:
        canvas.put(room.x, room.y, msg("Rules"), "muted")
    # The rules after the first few, and those that do not fit, come into view as the focus reaches them.
    is_open = any(rule.id == focus and not rule.is_first for rule in lobby.rules)
    rules = [rule for rule in lobby.rules if is_open or rule.is_first]
    fitting, ids = room.height - heading, [rule.id for rule in lobby.rules]
    first = max(0, ids.index(focus) + 1 - fitting) if isinstance(focus, str) and focus in ids else 0
    if not is_open:
        more = Box(room.x, room.y + heading + len(rules) + 1, room.width, 1)
        canvas.put(more.x, more.y, canvas.fit(canvas.spans("↓ ", msg("More rules")), more.width), "muted")
        canvas.on_click(more, partial(click, ids[len(rules)]))
    elif (below := len(ids) - first - fitting) > 0:
        canvas.centre(room, room.bottom, msg(" ↓ {count} more ", count=below), "muted")
        canvas.on_click(Box(room.x, room.bottom, room.width, 1), partial(click, ids[-1]))
    for y, rule in enumerate(rules[first : first + fitting], room.y + heading):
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


def _draw_seats(canvas: Canvas, felt: Box, lobby: Lobby, focus: Focus, click: Callable[[int], None]) -> None:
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


def _draw_start_button(canvas: Canvas, box: Box, lobby: Lobby, lit: bool, start: Callable[[], None]) -> None:
    """`lit` is whether Enter would press it."""
    y = box.y + box.height // 2
    if lobby.waiting:
        canvas.centre(box, y, lobby.waiting, "muted")
        return
    (canvas.block if box.height > 1 else canvas.fill)(box, "go" if lit else "dialog")
    canvas.centre(box, y, lobby.start, "ink-black" if lit else "text", bold=True)
    canvas.on_click(box, start)


def _draw_invitation(canvas: Canvas, box: Box, lobby: Lobby, offer_code: bool) -> None:
    """`offer_code` is for a window with no room for the QR code itself."""
    if lobby.address is None:
        sharing = msg("Sharing this laptop? Press {key} to add a player.", key=KeyName("+"))
        canvas.put(box.x, box.y, canvas.fit(sharing, box.width), "muted")
    elif is_public(lobby.address):  # it is too long for a line
        canvas.put(box.x, box.y, canvas.fit(LINK_IN_MENU, box.width), "muted")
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
        watching = canvas.fit(
            msg("Watching: {names}", names=listed((one.name for one in lobby.onlookers), Joint.COMMA)),
            box.width,
        )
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
