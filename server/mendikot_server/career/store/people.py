"""Which IDs are one person.

Each server has its own IDs. Two are one person if that server has merged them, or if this laptop holds the
seat tokens of both under one name. A name alone never joins anyone.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from ...store.people import Links

# Whether the person with this ID and name at that server plays from this laptop.
Owns: TypeAlias = Callable[[str, int, str], bool]


class Scope(NamedTuple):
    """Whose career it is. With a server, it holds only what they did there."""

    who: str
    server: str | None = None


class Someone(NamedTuple):
    name: str
    ids: list[str]


def at_server(server: str, person: int) -> str:
    return f"{person}@{server}"


def on_laptop(name: str) -> str:
    return f"@{name.casefold()}"


def note(
    sql: sqlite3.Connection, who: str, name: str, merged: str | None = None, owner: str | None = None
) -> None:
    sql.execute(
        """INSERT INTO people VALUES (:who, :name, :merged, :owner)
           ON CONFLICT (who) DO UPDATE SET name = :name, merged = :merged, owner = coalesce(:owner, owner)
           WHERE name != :name OR merged IS NOT :merged OR owner IS NOT coalesce(:owner, owner)""",
        {"who": who, "name": name, "merged": merged, "owner": owner},
    )


def take_in(sql: sqlite3.Connection, server: str, known: Links, owns: Owns | None) -> None:
    """Note everyone in a server's roster."""
    for person, name in known.names.items():
        owner = on_laptop(name) if owns and owns(server, person, name) else None
        merged = at_server(server, known.merged[person]) if person in known.merged else None
        # A guest may be someone who is listed already, and without a name is in no list.
        note(sql, at_server(server, person), "" if person in known.waiting else name, merged, owner)


def everyone(sql: sqlite3.Connection, server: str | None = None) -> dict[str, Someone]:
    """List each person under a key of their own. With a server, only their IDs there are given."""
    rows = sql.execute(
        "SELECT who, name, coalesce(merged, who), owner FROM people ORDER BY merged"
    ).fetchall()
    owners = {row: owner for _, _, row, owner in rows if owner}
    found: dict[str, list[tuple[str, str]]] = defaultdict(list)
    for who, name, row, _ in rows:
        number, _, place = who.partition("@")
        if server is None or (number and place == server):
            found[owners.get(row, row)].append((who, name))
    return {key: Someone(pairs[0][1], [who for who, _ in pairs]) for key, pairs in found.items()}


def ids_of(sql: sqlite3.Connection, scope: Scope) -> list[str]:
    people = everyone(sql, scope.server)
    found = (one.ids for key, one in people.items() if key == scope.who or scope.who in one.ids)
    return next(found, [scope.who])
