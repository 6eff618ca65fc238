"""Measuring, cutting and wrapping text by terminal cells."""

import re
import unicodedata
from functools import lru_cache

from wcwidth import wcwidth

from mendikot_protocol.text import printable

# Terminals agree that Latin letters and the game's own symbols are one cell wide. On the rest they differ.
UNSURE = re.compile(r"([^ -~\xa1-\xac\xae-\u02ff‘’“”…‹›←-↓─-◼★♠♥♣♦✓]+)")


@lru_cache(maxsize=1024)
def width(text: str) -> int:
    """The most that a terminal is likely to use."""
    if not UNSURE.search(text):
        return len(text)
    return sum(1 if unicodedata.category(char) == "Mc" else max(0, wcwidth(char)) for char in text)


@lru_cache(maxsize=1024)
def in_cells(text: str) -> str | tuple[str, ...]:
    """What goes in each cell. Text of sure width stays a string; a run of the rest goes in its first cell."""
    runs = UNSURE.split(printable(text))
    if len(runs) == 1:
        return runs[0]
    cells: list[str] = []
    for index, run in enumerate(runs):
        cells += [run, *[""] * width(run)][: width(run)] if index % 2 else run
    return tuple(cells)


def fit(text: str, room: int) -> str:
    text = printable(text)
    return text if width(text) <= room else _head(text, room - 1).rstrip() + "…" * (room > 0)


def tail(text: str, room: int) -> str:
    return _head(text[::-1], room)[::-1]


@lru_cache(maxsize=256)
def wrap(text: str, room: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in printable(text).split():
        if lines and width(lines[-1]) + 1 + width(word) <= room:
            lines[-1] += " " + word
            continue
        while width(word) > room > 1:
            lines.append(_head(word, room))
            word = word[len(lines[-1]) :]
        lines.append(word)
    return tuple(lines)


def _head(text: str, room: int) -> str:
    used = 0
    for index, char in enumerate(text):
        used += width(char)
        if used > room:
            return text[:index]
    return text
