"""The rows of choices in the lobby: what each is set to, what it offers, and the request that changes it."""

from msgspec.structs import asdict

from mendikot_protocol import requests
from mendikot_protocol.pace import PACES
from mendikot_protocol.replies import TableInfo
from mendikot_shared.rules import RulesError
from mendikot_shared.rules.options import CHOICES, OPTIONS, PRESETS, change_rule

from .trouble import TroubleError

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


def change(table: TableInfo, row: str, value: object) -> requests.Request:
    """Raises TroubleError, saying what is possible."""
    if row == "pace":
        return requests.SetTable(pace=str(value))
    if row == "hints":
        return requests.SetTable(hints=bool(value))
    try:
        rules = PRESETS[str(value)] if row == "preset" else change_rule(table.rules, row, value)
    except RulesError as error:
        message = str(error)
        raise TroubleError(f"{message[0].upper()}{message[1:]}.") from None
    return requests.SetRules(asdict(rules))
