"""The rows that frame every screen: the title, the banner under it, and the key bar."""

from collections.abc import Callable, Sequence
from functools import partial

from mendikot_player.text import Text, Tone, msg

from .canvas import Box, Canvas, Drawable
from .screen import Key
from .text import unstyled
from .theme import TONE_COLOURS

# Translators: the name of the program, in its title bar.
PROGRAM = msg("Mendikot")

# What a click on an entry of the key bar presses.
_PRESSED = {"Enter": "enter", "Esc": "escape", "Space": " ", "Tab": "tab", "←→": "right", "↑↓": "down"}
_ALWAYS = ("m", "?")  # the menu and the help are never left out
_MARKS = {Tone.WARN: "! ", Tone.GOOD: "✓ ", Tone.ASK: "? "}


def title(canvas: Canvas, name: Text, where: Sequence[Drawable] = (), right: Sequence[Drawable] = ()) -> None:
    """`where` and `right` each list wordings from the longest down, and the first pair that fits is drawn."""
    canvas.fill(Box(0, 0, canvas.width, 1), "panel")
    badge = f" {unstyled(canvas.spans(name)).upper()} "
    x = canvas.put(0, 0, badge, "ink-black", "focus" if canvas.theme.colour else "", True) + 1
    room = canvas.width - x - 3
    pairs = [(left, far) for left in where or [""] for far in right or [""]]
    left, far = next((pair for pair in pairs if sum(map(canvas.measure, pair)) <= room), pairs[-1])
    far = canvas.fit(far, room - canvas.measure(left))
    canvas.put(x, 0, left)
    canvas.say(canvas.width - 1 - canvas.measure(far), 0, far)


def banner(canvas: Canvas, text: Text, tone: Tone) -> None:
    """Draw a notice of at most two rows under the title."""
    lines = canvas.wrap(canvas.spans(_MARKS.get(tone, ""), text), canvas.width - 2)
    if len(lines) > 2:
        lines = lines[0], canvas.fit(canvas.spans(lines[1], " ", lines[2], "…"), canvas.width - 2)
    for row, line in enumerate(lines, 1):
        canvas.fill(Box(0, row, canvas.width, 1), "dialog")
        canvas.say(1, row, line, TONE_COLOURS[tone], bold=tone in (Tone.WARN, Tone.ASK))


def key_bar(canvas: Canvas, keys: Sequence[Key], press: Callable[[str], None]) -> None:
    y, x = canvas.height - 1, 1
    canvas.fill(Box(0, y, canvas.width, 1), "panel")
    spare = canvas.width - sum(_room(canvas, key) for key in keys if key.shown in _ALWAYS)
    for key in keys:
        if key.shown not in _ALWAYS:
            if _room(canvas, key) > spare:
                continue
            spare -= _room(canvas, key)
        end = canvas.put(canvas.put(x, y, key.shown, "key", bold=True) + 1, y, key.does)
        canvas.on_click(Box(x, y, end - x, 1), partial(press, _PRESSED.get(key.shown, key.shown)))
        x = end + 2


def _room(canvas: Canvas, key: Key) -> int:
    return canvas.measure(key.shown) + canvas.measure(key.does) + 3
