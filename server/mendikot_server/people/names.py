"""Keeping names apart for one night: whoever had a name first keeps it."""

from contextlib import suppress

from mendikot_protocol.replies import Standing
from mendikot_protocol.text import distinct, name_key

from ..live.tables import LiveTables
from ..store.database import StoreError
from .roster import Person


def owner_of(name: str, tables: LiveTables) -> int | None:
    """Find who has this name at a table that people are at, or else in tonight's standings."""
    members = (member for runner in tables.runners.values() for member in runner.table.members)
    named: list[tuple[int | None, str]] = [(one.id, one.name) for one in members if not one.watching]
    named += [(row.person, row.name) for row in _rows(tables)]
    key = name_key(name)
    return next((person for person, theirs in named if name_key(theirs) == key), None)


def name_tonight(person: Person, tables: LiveTables) -> str:
    """Return the name under which a person comes to a table, which agrees with the standings."""
    rows = _rows(tables)
    for row in rows:
        if person.id in (row.person, *(alias.person for alias in row.aliases)):
            return row.name
    return distinct(person.name, [row.name for row in rows])


def _rows(tables: LiveTables) -> list[Standing]:
    with suppress(StoreError):  # standings that cannot be read must not keep anyone out
        return [row for row in tables.standings().rows if not row.bot]
    return []
