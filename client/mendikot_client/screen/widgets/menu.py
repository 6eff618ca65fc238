"""Where a menu's headings and choices go: in one column that scrolls, or in two if that shows them all."""

from collections.abc import Sequence
from typing import NamedTuple, TypeAlias

from mendikot_player.core.dialogs import Choice
from mendikot_player.text import Text

from ..toolkit.canvas import Canvas

Entry: TypeAlias = int | Text  # a choice's index, or a heading

GAP = 2  # between columns


class Column(NamedTuple):
    entries: list[Entry]
    width: int


def entries_of(choices: Sequence[Choice]) -> list[Entry]:
    return [entry for index, one in enumerate(choices) for entry in (one.group, index) if entry is not None]


def two_columns(canvas: Canvas, choices: Sequence[Choice], width: int, height: int) -> list[Column]:
    """The most even split between groups that fits the room. It is empty if there is none."""
    entries = entries_of(choices)
    starts = [place for place, entry in enumerate(entries) if place and isinstance(entry, Text)]
    for start in sorted(starts, key=lambda place: abs(len(entries) - 2 * place)):
        columns = [Column(part, _width(canvas, choices, part)) for part in (entries[:start], entries[start:])]
        if max(start, len(entries) - start) <= height and sum(one.width for one in columns) + GAP <= width:
            return columns
    return []


def across(columns: Sequence[Column], index: int) -> int:
    """The choice in the other column that is nearest to being level with this one."""
    here, other = columns if index in columns[0].entries else columns[::-1]
    row = here.entries.index(index)
    return min((abs(y - row), entry) for y, entry in enumerate(other.entries) if isinstance(entry, int))[1]


def _width(canvas: Canvas, choices: Sequence[Choice], entries: Sequence[Entry]) -> int:
    shown = (choices[entry] for entry in entries if isinstance(entry, int))
    return 2 + max(canvas.measure(choice.label) + 3 * bool(choice.key) for choice in shown)
