"""Measuring, cutting and wrapping rendered text by terminal cells. A cut never falls inside a letter."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import TypeAlias

from wcwidth import iter_graphemes, wcwidth

from mendikot_player.text import Span
from mendikot_protocol.text import printable

Spans: TypeAlias = tuple[Span, ...]

# Terminals agree that Latin letters and the game's own symbols are one cell wide. On the rest they differ.
UNSURE = re.compile(r"([^ -~\xa1-\xac\xae-\u02ff‘’“”…‹›←-↓─-◼★☼•♠♥♣♦✓]+)")

_ELLIPSIS = Span("…")
_CLOSING_MARKS = tuple(
    "。，、：；？！）”"
)  # in Chinese no line starts with one, so a letter goes down with it


@lru_cache(maxsize=1024)
def cells_wide(text: str) -> int:
    """The most cells that a terminal is likely to use for a string."""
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
        cells += [run, *[""] * cells_wide(run)][: cells_wide(run)] if index % 2 else run
    return tuple(cells)


def letters(text: str) -> list[str]:
    """Split a string into what a reader takes for letters: क्ष्मी is one, made of six code points."""
    return list(iter_graphemes(text)) if UNSURE.search(text) else list(text)


def count_fitting(parts: Iterable[str], room: int) -> int:
    """How many code points there are in the leading parts that fit into `room` cells."""
    count = 0
    for part in parts:
        room -= cells_wide(part)
        if room < 0:
            break
        count += len(part)
    return count


def unstyled(spans: Spans) -> str:
    return "".join([span.text for span in spans])


def width(spans: Spans) -> int:
    return cells_wide(unstyled(spans))


@lru_cache(maxsize=1024)
def fit(spans: Spans, room: int) -> Spans:
    """Cut text that is wider than `room`, and end it with an ellipsis."""
    spans = tuple(span._replace(text=printable(span.text)) for span in spans)
    text = unstyled(spans)
    if cells_wide(text) <= room:
        return spans
    kept = text[: count_fitting(letters(text), room - 1)].rstrip()
    return _slice(spans, 0, len(kept)) + (_ELLIPSIS,) * (room > 0)


@lru_cache(maxsize=256)
def wrap(spans: Spans, room: int) -> tuple[Spans, ...]:
    """Break text into lines at its spaces, or between letters where a line has no space to break at."""
    spans = _single_spaced(spans)
    return tuple(_slice(spans, start, end) for start, end in _line_ranges(unstyled(spans), room))


def _line_ranges(text: str, room: int) -> list[tuple[int, int]]:
    lines: list[tuple[int, int]] = []
    for word in re.finditer(r"\S+", text):
        if lines and cells_wide(text[lines[-1][0] : word.end()]) <= room:
            lines[-1] = lines[-1][0], word.end()
        else:
            lines += _broken_word(text, *word.span(), room)
    return lines


def _broken_word(text: str, start: int, end: int, room: int) -> Iterator[tuple[int, int]]:
    while start < end:
        rest = letters(text[start:end])
        length = count_fitting(rest, room) or len(rest[0])  # one letter may be wider than the room
        if text[start + length : end].startswith(_CLOSING_MARKS):
            *kept, _ = letters(text[start : start + length])
            length = len("".join(kept)) or length
        yield start, start + length
        start += length


def _single_spaced(spans: Spans) -> Spans:
    spaced: list[Span] = []
    for span in spans:
        text = re.sub(r"\s+", " ", printable(span.text))
        if text := text.lstrip() if spaced and spaced[-1].text.endswith(" ") else text:
            spaced.append(span._replace(text=text))
    return tuple(spaced)


def _slice(spans: Spans, start: int, end: int) -> Spans:
    """The part between two offsets into the whole text. Each piece keeps the kind of its span."""
    pieces, offset = [], 0
    for span in spans:
        if text := span.text[max(0, start - offset) : max(0, end - offset)]:
            pieces.append(span._replace(text=text))
        offset += len(span.text)
    return tuple(pieces)
