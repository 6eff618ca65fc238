"""The screens that are open, one on top of another: painting them, and handing input to the top one."""

import unicodedata
from collections.abc import Callable
from time import monotonic

from mendikot_player.text import KeyName, Renderer, Text, Tone, msg, sentences

from .bars import banner, key_bar
from .canvas import Box, Canvas
from .screen import Layer
from .theme import Theme

NOTICE_SECONDS = 6

_ENGLISH = "qwertyuiopasdfghjklzxcvbnm"
_RUSSIAN = dict(zip("йцукенгшщзфывапролдячсмить", _ENGLISH, strict=True)) | {"і": "s"}  # і is Ukrainian
# InScript is the standard layout for Hindi and Marathi. Gujarati's is the same, in its own block of Unicode.
_DEVANAGARI = dict(zip("ौैाीूबहगदजोे्िुपरकतॆंमनवलस", _ENGLISH, strict=True)) | {"य": "/", "\u095f": "?", "ऋ": "+"}
_GUJARATI = {chr(ord(letter) + 0x180): key for letter, key in _DEVANAGARI.items()}
_BY_PLACE = _RUSSIAN | _DEVANAGARI | _GUJARATI
_CHINESE_SLASH = {"、": "/"}

_READ_BY_PLACE = msg(
    "Your keyboard is not set to English. If a key does the wrong thing, switch it to English."
)
_UNKNOWN = msg("Your keyboard is not set to English, so that key does nothing here. Switch it to English.")


class Stack:
    def __init__(self, theme: Callable[[], Theme], renderer: Renderer) -> None:
        self.screens: list[Layer] = []
        self.stale = True  # whether anything may have changed since the screens last fetched their scenes
        self._theme, self._renderer = theme, renderer
        self._canvas: Canvas | None = None
        self._layouts = Layouts()
        self._notice: Text | None = None  # about the last key
        self._notice_until = 0.0

    @property
    def takes_text(self) -> bool:
        return bool(self.screens) and self.screens[-1].takes_text

    def press(self, typed: str) -> None:
        if not self.screens:
            return
        if self.stale:  # or else the key answers the scene that is on show
            self.screens[-1].update()
        key, notice = (typed, None) if self.takes_text else self._layouts.read(typed)
        self.notify(notice)
        if key and (key == "m" or not self._too_small()):
            self.screens[-1].press(key)
        self.stale = True

    def paste(self, text: str) -> None:
        if not (self.screens and self.screens[-1].paste(text)):
            self.notify(msg("Nothing is being typed here, so the pasted text was left out."))

    def click(self, x: int, y: int) -> None:
        canvas = self._canvas
        if canvas and self.stale:  # what was last drawn may be gone by now
            canvas = self.paint(canvas.width, canvas.height)
        for box, act in reversed(canvas.targets if canvas else []):
            if box.holds(x, y):
                act()
                return

    def notify(self, notice: Text | None) -> None:
        self._notice, self._notice_until = notice, monotonic() + NOTICE_SECONDS

    def blank(self, columns: int, rows: int) -> Canvas:
        return Canvas(columns, rows, self._theme(), self._renderer)

    def paint(self, columns: int, rows: int) -> Canvas:
        canvas = self._canvas = self.blank(columns, rows)
        self.stale = False
        for screen in self.screens:
            screen.update()
        base = max((index for index, screen in enumerate(self.screens) if screen.opaque), default=0)
        for screen in self.screens[base:]:
            canvas.targets.clear()
            if not screen.opaque or _fits(canvas, screen.needs()):
                screen.draw(canvas)
            else:
                _ask_for_room(canvas, screen.needs())
        for covered in self.screens[:base]:
            if reminder := covered.reminder():
                banner(canvas, sentences(reminder, msg("{key} goes back.", key=KeyName("Esc"))), Tone.ASK)
        if self._notice and monotonic() < self._notice_until:
            banner(canvas, self._notice, Tone.WARN)
        if self.screens and canvas.cursor is None and not self._too_small():
            key_bar(canvas, self.screens[-1].keys(), self.press)
        return canvas

    def _too_small(self) -> bool:
        """Whether the top screen does not fit. Keys are then ignored, so that none plays an unseen card."""
        top = self.screens[-1]
        return top.opaque and self._canvas is not None and not _fits(self._canvas, top.needs())


class Layouts:
    """Command keys are read as English ones. What is typed at a prompt never comes here.

    A terminal is told the letter and not the key, so a known layout is read by where its keys stand.
    """

    def __init__(self) -> None:
        self._warned = False

    def read(self, key: str) -> tuple[str | None, Text | None]:
        """Returns the English key, if there is one, and what the player should be told."""
        if key.isascii():
            return key, None
        if key.isdecimal():
            return str(int(key)), None
        if english := _BY_PLACE.get(key.lower()):
            # A phonetic layout types the same letters from other keys, and nothing tells the two apart.
            warning, self._warned = None if self._warned else _READ_BY_PLACE, True
            return english, warning
        narrow = _CHINESE_SLASH.get(key) or unicodedata.normalize("NFKC", key)
        if narrow.isascii() and len(narrow) == 1:
            return narrow, None
        return None, _UNKNOWN if unicodedata.category(key)[0] in "LM" else None


def _fits(canvas: Canvas, size: tuple[int, int]) -> bool:
    return canvas.width >= size[0] and canvas.height >= size[1]


def _ask_for_room(canvas: Canvas, size: tuple[int, int]) -> None:
    now, needed = f"{canvas.width}x{canvas.height}", f"{size[0]}x{size[1]}"
    # Translators: both values are in columns and rows, such as 80x24.
    text = msg(
        "This window is too small ({size}). Make it at least {needed}, or make the font smaller.",
        size=now,
        needed=needed,
    )
    lines = canvas.wrap(text, canvas.width - 2)
    for y, line in enumerate(lines, max(0, (canvas.height - len(lines)) // 2)):
        canvas.centre(Box(0, 0, canvas.width, canvas.height), y, line, "warn")
