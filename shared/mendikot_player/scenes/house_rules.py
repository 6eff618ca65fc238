"""The rows of choices in the lobby: what each is set to, and what it offers."""

from mendikot_protocol.pace import PACES
from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules.options import CHOICES, OPTIONS, PRESETS

ROWS = ("preset", *OPTIONS, "pace", "hints")

_OFFERED: dict[str, tuple[object, ...]] = CHOICES | {
    "preset": tuple(PRESETS),
    "minutes": (None, 10, 20, 30, 45, 60),
    "pace": tuple(PACES),
    "hints": (True, False),
}


def setting(table: TableInfo, row: str) -> object:
    if row == "preset":
        return next((name for name, rules in PRESETS.items() if rules == table.rules), None)
    return getattr(table.rules if row in OPTIONS else table, row)


def offered(table: TableInfo, row: str) -> tuple[object, ...]:
    if row == "target":
        return (1, 3, 5, 8) if table.rules.scoring == "kots" else (3, 5, 8)
    return _OFFERED[row]


def neighbour(table: TableInfo, row: str, step: int) -> object:
    values, now = offered(table, row), setting(table, row)
    return values[(values.index(now) + step) % len(values)] if now in values else values[0]
