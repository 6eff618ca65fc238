"""The rows that frame every screen: the title, the banner under it, and the key bar."""

from collections.abc import Callable, Sequence
from functools import partial

from .canvas import Box, Canvas
from .screen import Key
from .text import fit, width, wrap

_PRESSED = {"Enter": "enter", "Esc": "escape", "Space": " ", "Tab": "tab", "←→": "right", "↑↓": "down"}
_ALWAYS = ("m", "?")
_TONES = {"warn": ("! ", "warn"), "good": ("✓ ", "good"), "ask": ("? ", "turn"), "chat": ("", "key")}


def title(canvas: Canvas, name: str, where: Sequence[str] = (), right: Sequence[str] = ()) -> None:
    """`where` and `right` each list wordings, the fullest first."""
    canvas.fill(Box(0, 0, canvas.width, 1), "panel")
    x = canvas.put(0, 0, f" {name.upper()} ", "ink-black", "focus" if canvas.theme.colour else "", True) + 1
    room = canvas.width - x - 3
    pairs = [(left, far) for left in where or [""] for far in right or [""]]
    left, far = next((pair for pair in pairs if width(pair[0]) + width(pair[1]) <= room), pairs[-1])
    far = fit(far, room - width(left))
    canvas.put(x, 0, left)
    canvas.say(canvas.width - 1 - width(far), 0, far)


def banner(canvas: Canvas, text: str, tone: str) -> None:
    mark, colour = _TONES.get(tone, ("", "text"))
    lines = wrap(mark + text, canvas.width - 2)
    for row, line in enumerate([*lines[:1], *filter(None, [fit(" ".join(lines[1:]), canvas.width - 2)])], 1):
        canvas.fill(Box(0, row, canvas.width, 1), "dialog")
        canvas.say(1, row, line, colour, bold=tone in ("warn", "ask"))


def key_bar(canvas: Canvas, keys: Sequence[Key], press: Callable[[str], None]) -> None:
    y, x = canvas.height - 1, 1
    canvas.fill(Box(0, y, canvas.width, 1), "panel")
    spare = canvas.width - sum(_room(key) for key in keys if key.shown in _ALWAYS)
    for key in keys:
        if key.shown not in _ALWAYS:
            if _room(key) > spare:
                continue
            spare -= _room(key)
        end = canvas.put(canvas.put(x, y, key.shown, "key", bold=True) + 1, y, key.does)
        canvas.on_click(Box(x, y, end - x, 1), partial(press, _PRESSED.get(key.shown, key.shown)))
        x = end + 2


def _room(key: Key) -> int:
    return width(key.shown) + width(key.does) + 3
