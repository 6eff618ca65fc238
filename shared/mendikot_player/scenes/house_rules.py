"""The rows of choices in the lobby: what each is set to, and what it offers."""

from collections.abc import Sequence

from mendikot_protocol.pace import PACES
from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules.options import CHOICES, OPTIONS, PRESETS, applies

from ..profile import Preset

_RARE = ("deals", "whitewashed", "direction")  # these come last, as few families change them
ROWS = ("preset", *(option for option in OPTIONS if option not in _RARE), "pace", "hints", *_RARE)

_OFFERED: dict[str, tuple[object, ...]] = CHOICES | {
    "minutes": (None, 10, 20, 30, 45, 60),
    "deals": (None, 4, 8, 12),
    "pace": tuple(PACES),
    "hints": (True, False),
}


def rows(table: TableInfo) -> list[str]:
    """The rows that make a difference under the table's other rules."""
    return [row for row in ROWS if applies(table.rules, row)]


def setting(table: TableInfo, row: str, own: Sequence[Preset]) -> object:
    """`own` are the presets saved on this device. One of those is its own value, and any other is a name."""
    if row == "preset":
        presets = [*PRESETS.items(), *((preset, preset.rules) for preset in own)]
        return next((value for value, rules in presets if rules == table.rules), None)
    return getattr(table.rules if row in OPTIONS else table, row)


def offered(table: TableInfo, row: str, own: Sequence[Preset]) -> tuple[object, ...]:
    if row == "preset":
        return *own, *PRESETS
    if row == "target":
        return (1, 3, 5, 8) if table.rules.scoring == "kots" else (3, 5, 8)
    return _OFFERED[row]


def neighbour(table: TableInfo, row: str, step: int, own: Sequence[Preset]) -> object:
    values, now = offered(table, row, own), setting(table, row, own)
    return values[(values.index(now) + step) % len(values)] if now in values else values[0]
