"""The lobby: rules on the left, seats on the right, and the button that starts the game."""

from collections.abc import Awaitable, Callable
from functools import partial

from mendikot_protocol import requests
from mendikot_protocol.replies import SeatInfo, TableInfo
from mendikot_shared.bots import LEVELS
from mendikot_shared.rules.options import RANGES
from mendikot_shared.rules.position import team_of

from .. import banners, house_rules
from ..actions import Sitting, lobby
from ..words import options
from ..words.news import host_name
from ..words.terms import MARKS, TEAMS
from .canvas import HEAVY, ROUNDED, Box, Canvas
from .felt import RINGS, draw_cloth
from .panel import panel_ground
from .screen import Key, is_compact
from .text import fit, wrap
from .theme import TEAM_COLOURS

START = "start"
_NEEDS_ROOM = (
    "! Six or eight players need a window of at least 80x24. Make this one larger before the game starts."
)

Focus = str | int  # a row of the rules, a seat, or START


class LobbyScene:
    def __init__(self, sitting: Sitting, begin: Callable[[Callable[[], Awaitable[object]]], object]) -> None:
        self._sitting, self._session, self._begin = sitting, sitting.session, begin
        self._focus: Focus = START

    def draw(self, canvas: Canvas, table: TableInfo, press: Callable[[str], None]) -> None:
        self._settle_focus(table)
        compact, columns = is_compact(canvas), min(canvas.width, 100)
        x, y = (canvas.width - columns) // 2, 1 + max(0, canvas.height - 24) // 2
        height, panel = (13, 33) if compact else (15, 35)
        self._draw_rules(canvas, panel_ground(canvas, Box(x, y, panel, height)), table, heading=not compact)
        cloth = draw_cloth(canvas, Box(x + panel, y, columns - panel, height))
        (self._list_seats if compact else self._draw_seats)(canvas, cloth, table)
        below = Box(x + 2, y + height, columns - 4, 2)
        cramped = compact and table.rules.players > 4
        for row, line in enumerate(
            wrap(_NEEDS_ROOM if cramped else self._explanation(table), below.width)[:2]
        ):
            canvas.say(below.x, below.y + row, line, "warn" if cramped else "text")
        if compact:
            self._draw_start(canvas, Box(cloth.x + 1, cloth.bottom - 1, cloth.width - 2, 1), table, press)
            self._draw_invitation(canvas, Box(below.x, below.bottom, below.width, 1), table)
        else:
            self._draw_start(canvas, Box(below.right - 22, below.bottom + 1, 22, 3), table, press)
            self._draw_invitation(canvas, Box(below.x, below.bottom + 1, below.width - 23, 4), table)

    def keys(self, table: TableInfo) -> list[Key]:
        host, focus = self._session.host, self._focus
        keys = (
            [Key("Enter", "sit here")] if isinstance(focus, int) else [Key("Enter", "start")] if host else []
        )
        keys += [] if self._session.me.watch else [Key("↑↓", "rules and seats")]
        on_bot = isinstance(focus, int) and focus < len(table.seats) and table.seats[focus].person is None
        return keys + ([Key("←→", "change")] if host and (on_bot or focus in house_rules.ROWS) else [])

    def press(self, key: str, table: TableInfo) -> bool:
        """Whether the key was the lobby's."""
        self._settle_focus(table)
        focus, order = self._focus, self._order(table)
        if key in ("up", "down"):
            self._focus = order[(order.index(focus) + (1 if key == "down" else -1)) % len(order)]
        elif key in ("tab", "s-tab"):
            zones: list[Focus] = [house_rules.ROWS[0], 0, START]
            zone = 1 if isinstance(focus, int) else 2 if focus == START else 0
            self._focus = zones[(zone + (1 if key == "tab" else -1)) % 3]
        elif key == "escape":
            self._focus = START
        elif key in ("left", "right") and focus != START:
            self._change(table, 1 if key == "right" else -1)
        elif key == "enter" and isinstance(focus, int):
            self._focus = START
            self._begin(partial(lobby.sit, self._sitting, focus))
        elif key.isdecimal() and focus in RANGES and self._session.host:
            self._begin(partial(lobby.type_number, self._sitting, str(focus), key))
        else:
            return False
        return True

    def _order(self, table: TableInfo) -> list[Focus]:
        return [*house_rules.ROWS, *range(len(table.seats)), START]

    def _settle_focus(self, table: TableInfo) -> None:
        if self._focus not in self._order(table) or self._session.me.watch:
            self._focus = START

    def _change(self, table: TableInfo, step: int) -> None:
        session, focus = self._session, self._focus
        if not session.host:
            session.tell(f"Only the host, {host_name(table)}, can change that.", "warn")
        elif isinstance(focus, str):
            self._begin(partial(self._set, focus, house_rules.neighbour(table, focus, step)))
        elif (seat := table.seats[focus]).person is None:
            level = LEVELS.index(seat.level) + step if seat.level in LEVELS else 0
            session.send(requests.SetBot(focus, LEVELS[level % len(LEVELS)]), session.host)

    async def _set(self, row: str, value: object) -> None:
        lobby.set_value(self._sitting, row, value)

    def _click(self, focus: Focus, table: TableInfo) -> None:
        again, self._focus = self._focus == focus, focus
        if again:
            self.press("enter" if isinstance(focus, int) else "right", table)

    def _explanation(self, table: TableInfo) -> str:
        focus = self._focus
        if isinstance(focus, int):
            seat = table.seats[focus]
            partners = ", ".join(other.name for other in table.seats[focus % 2 :: 2] if other is not seat)
            bot = f" The {seat.level} bot {options.LEVELS.get(seat.level, 'plays here')}." * (
                seat.person is None
            )
            return f"This seat plays for {TEAMS[team_of(focus)]}, with {partners}.{bot}"
        if focus != START:
            return options.describe(focus, house_rules.setting(table, focus))[1]
        if crowding := banners.crowding(self._session):
            return crowding
        if not self._session.host:
            return f"{host_name(table)} will start the game when everyone is here."
        return "Press Enter to start. Bots take the empty seats."

    def _draw_rules(self, canvas: Canvas, room: Box, table: TableInfo, heading: bool) -> None:
        if heading:
            canvas.put(room.x, room.y, "Rules", "muted")
        for y, row in enumerate(house_rules.ROWS, room.y + heading):
            value, focused = house_rules.setting(table, row), row == self._focus
            name, line = options.describe(row, value)[0], Box(room.x - 1, y, room.width + 1, 1)
            if row == "target" and table.rules.minutes:
                name = "(clock)"
            if focused:
                canvas.fill(line, "focus")
            label = ("▸" if focused else " ") + options.LABELS[row]
            canvas.put(line.x, y, label, "ink-black" if focused else "muted", bold=focused)
            shown = f"‹{name}›" if focused and self._session.host else f" {name}"
            canvas.put(
                line.x + 15, y, fit(shown, line.width - 15), "ink-black" if focused else "text", bold=focused
            )
            canvas.on_click(line, partial(self._click, row, table))

    def _draw_seats(self, canvas: Canvas, cloth: Box, table: TableInfo) -> None:
        players = len(table.seats)
        columns = min(20, (cloth.width - 3) // 2) if players == 4 else (cloth.width - 1) // 3
        margin = int(players == 4)
        for number, (across, down) in enumerate(RINGS[players]):
            x = (
                cloth.x
                + {-1: margin, 0: (cloth.width - columns) // 2, 1: cloth.width - columns - margin}[across]
            )
            plate = Box(x, cloth.y + 4 * (down + 1), columns, 4)
            canvas.block(plate, *(("focus", HEAVY) if number == self._focus else ("plate", ROUNDED)))
            self._draw_seat(canvas, plate.inset(1, 1), table, number)
        canvas.centre(cloth, cloth.bottom - 1, f"{TEAMS[0]} plays {TEAMS[1]}", "felt-text")

    def _list_seats(self, canvas: Canvas, cloth: Box, table: TableInfo) -> None:
        tall = 2 if len(table.seats) == 4 else 1
        for number in range(len(table.seats)):
            plate = Box(cloth.x + 1, cloth.y + 1 + number * tall, cloth.width - 2, tall)
            canvas.fill(plate, "focus" if number == self._focus else "felt")
            self._draw_seat(canvas, plate, table, number)

    def _draw_seat(self, canvas: Canvas, box: Box, table: TableInfo, number: int) -> None:
        seat, team, focused = table.seats[number], team_of(number), number == self._focus
        mark, ink, soft = ("ink-black",) * 3 if focused else (TEAM_COLOURS[team], "text", "felt-text")
        x = canvas.put(box.x + (box.width > 13), box.y, f"{MARKS[team]} ", mark)
        status = self._status(seat, table, focused)
        if box.height > 1:
            canvas.put(x, box.y, fit(seat.name, box.right - x), ink, bold=True)
            canvas.put(x - 2, box.y + 1, fit(status, box.right - x + 2), soft)
        else:
            canvas.put(x, box.y, fit(seat.name, box.right - x - len(status) - 1), ink, bold=True)
            canvas.put(box.right - len(status), box.y, status, soft)
        canvas.on_click(box, partial(self._click, number, table))

    def _status(self, seat: SeatInfo, table: TableInfo, focused: bool) -> str:
        session = self._session
        if seat.person is None:
            return f"bot ‹{seat.level}›" if focused and session.host else f"{seat.level} bot"
        if session.party.of(seat.person):
            return "this laptop" if session.shared else "you"
        return "away" if seat.away is not None else "the host" if seat.person == table.host else "joined ✓"

    def _draw_start(self, canvas: Canvas, box: Box, table: TableInfo, press: Callable[[str], None]) -> None:
        y = box.y + box.height // 2
        if not self._session.host:
            canvas.centre(box, y, f"Waiting for {host_name(table)}", "muted")
            return
        ready = not isinstance(self._focus, int)
        fill = "go" if ready else "dialog"
        if box.height > 1:
            canvas.block(box, fill)
        else:
            canvas.fill(box, fill)
        canvas.centre(box, y, "Start the game", "ink-black" if ready else "text", bold=True)

        def start() -> None:
            self._focus = START
            press("enter")

        canvas.on_click(box, start)

    def _draw_invitation(self, canvas: Canvas, box: Box, table: TableInfo) -> None:
        server = self._sitting.server
        if server and server.private:
            canvas.put(box.x, box.y, fit("Sharing this laptop? Press + to add a player.", box.width), "muted")
        else:
            command = f"mendikot-client {self._session.invitations[0]}"
            lead = next(
                text
                for text in ("To join, run  ", "Join: ", "")
                if len(text + command) <= box.width or not text
            )
            canvas.put(canvas.put(box.x, box.y, lead, "muted"), box.y, command, "key", bold=True)
            if box.height > 1:
                canvas.put(box.x, box.y + 1, "Latecomers take over a bot, or watch.", "muted")
        if table.onlookers and box.height > 2:
            names = ", ".join(onlooker.name for onlooker in table.onlookers)
            canvas.put(
                canvas.put(box.x, box.y + 2, "Watching: ", "muted"), box.y + 2, fit(names, box.width - 10)
            )
