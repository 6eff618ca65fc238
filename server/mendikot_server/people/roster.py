"""People and their tokens. A person is an ID; the name is only what others see."""

import hashlib
import hmac
import secrets
from typing import NamedTuple

from ..store.database import Database, explained
from ..store.people import _ids_in_row, _row_of, _set_row, merge_rows


class Person(NamedTuple):
    id: int
    name: str
    token: str  # of the device in use; empty if the person was only looked up
    last_table: int | None


class People:
    def __init__(self, database: Database) -> None:
        self._database, self._sql, self._path = database, database.sql, database.path

    def recognise(self, token: str | None) -> Person | None:
        # The ID finds the row, so that the secret itself is only ever compared in constant time.
        number, _, secret = (token or "").partition(".")
        if token is None or not (number.isascii() and number.isdigit() and len(number) < 16):
            return None
        with explained(self._path):
            query = "SELECT CAST(token_hash AS BLOB) FROM people WHERE id = ?"
            row = self._sql.execute(query, (int(number),)).fetchone()
        person = self.find(int(number)) if row and hmac.compare_digest(row[0], _hash(secret)) else None
        return person and person._replace(token=token)

    def find(self, number: int) -> Person | None:
        """Return the person with this ID, or the person whose other device has it."""
        query = """SELECT id, name, last_table FROM people
                   WHERE id = (SELECT coalesce(device_of, id) FROM people WHERE id = ?)"""
        with explained(self._path):
            row = self._sql.execute(query, (number,)).fetchone()
        return Person(row[0], row[1], "", row[2]) if row else None

    def enrol(self, name: str) -> Person:
        secret = secrets.token_urlsafe(24)
        with explained(self._path), self._sql:
            insert = "INSERT INTO people (name, token_hash) VALUES (?, ?)"
            number = self._sql.execute(insert, (name, _hash(secret))).lastrowid
        assert number is not None
        return Person(number, name, f"{number}.{secret}", None)

    def merge(self, person: int, into: int) -> None:
        """Count one person's rounds in another's row of the standings. It opens no seat."""
        with explained(self._path), self._sql:
            merge_rows(self._sql, person, into)
        self._database.standings_version += 1

    def part(self, person: int) -> None:
        """Give an ID its own row again. If it was another's device, its token stops opening their seat."""
        with explained(self._path), self._sql:
            row, devices = _row_of(self._sql, person), "SELECT id FROM people WHERE device_of = ?"
            leaving = {person, *(device for (device,) in self._sql.execute(devices, (person,)))}
            staying = _ids_in_row(self._sql, row) - leaving
            self._sql.execute("UPDATE people SET device_of = NULL WHERE id = ?", (person,))
            _set_row(self._sql, leaving, person)
            _set_row(self._sql, staying, row if row in staying else min(staying, default=row))
        self._database.standings_version += 1


def _hash(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()
