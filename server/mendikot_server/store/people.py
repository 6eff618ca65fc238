"""People and their tokens. A person is an ID; the name is only what others see.

Each row of `people` has one token, and so is one device. Two columns tie rows together. `succeeds` is the ID
whose row of the standings this one shares. `device_of` goes further: this token signs in as that person.
"""

import sqlite3


def merge_rows(sql: sqlite3.Connection, person: int, into: int) -> None:
    _set_row(sql, _ids_in_row(sql, _row_of(sql, person)), _row_of(sql, into))


def add_device(sql: sqlite3.Connection, device: int, person: int) -> None:
    merge_rows(sql, device, person)
    sql.execute("UPDATE people SET device_of = ? WHERE ? IN (id, device_of)", (person, device))


def _row_of(sql: sqlite3.Connection, person: int) -> int:
    found = sql.execute("SELECT succeeds FROM people WHERE id = ?", (person,)).fetchone()
    return int(found[0]) if found and found[0] else person


def _ids_in_row(sql: sqlite3.Connection, row: int) -> set[int]:
    return {number for (number,) in sql.execute("SELECT id FROM people WHERE ? IN (id, succeeds)", (row,))}


def _set_row(sql: sqlite3.Connection, ids: set[int], row: int) -> None:
    sql.executemany("UPDATE people SET succeeds = nullif(?, id) WHERE id = ?", [(row, one) for one in ids])
