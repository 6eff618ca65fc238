"""The lobby: rules on the left, seats on the right, and the button that starts the match."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from mendikot_player.core.dialogs import QrCode
from mendikot_player.core.offers import ActionId
from mendikot_player.table.lobby import Lobby, RuleRow
from mendikot_player.text import Text, msg, msg_in

from ..toolkit.canvas import Box, Canvas
from ..toolkit.screen import Key, is_compact
from ..widgets import blocks
from ..widgets.felt import draw_empty_felt
from ..widgets.lobby import draw_invitation, draw_rules, draw_seats, draw_start_button
from ..widgets.panel import draw_empty_panel

_CODE_FROM = 118  # columns; a narrower window shows the QR code on a page of its own

Focus: TypeAlias = str | int | None  # a rule's ID, a seat's number, or None for the start button


class LobbyBody:
    """The only thing that it keeps is where the focus is. `do` takes an action's ID and what was typed."""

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
            canvas.put(x + columns + 1, row, line_of_code, blocks.DARK, blocks.LIGHT)
        if code:
            canvas.centre(Box(x + columns, y, beside, 1), y + len(code), msg("Scan to join"), "key")
        height, panel = (13, 33) if compact else (15, 35)
        click = partial(self._click, lobby)
        draw_rules(canvas, draw_empty_panel(canvas, Box(x, y, panel, height)), lobby, self._focus, click)
        felt = draw_empty_felt(canvas, Box(x + panel, y, columns - panel, height))
        draw_seats(canvas, felt, lobby, self._focus, click)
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
        draw_start_button(canvas, button, lobby, not isinstance(self._focus, int), self._start)
        draw_invitation(canvas, invitation, lobby, offer_code=bool(page and not code))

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
