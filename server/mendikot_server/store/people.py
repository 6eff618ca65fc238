"""People and their tokens. A person is an ID; the name is only what others see."""

import hashlib
import hmac
import secrets
from typing import NamedTuple

from .database import Database, explained


class Person(NamedTuple):
    id: int
    name: str
    token: str
    last_table: int | None


class People:
    def __init__(self, database: Database) -> None:
        self._sql, self._path = database.sql, database.path

    def recognise(self, token: str | None) -> Person | None:
        # The ID finds the row, so that the secret itself is only ever compared in constant time.
        number, _, secret = (token or "").partition(".")
        if token is None or not (number.isascii() and number.isdigit() and len(number) < 16):
            return None
        with explained(self._path):
            query = "SELECT name, token_hash, last_table FROM people WHERE id = ?"
            row = self._sql.execute(query, (int(number),)).fetchone()
        if row and hmac.compare_digest(row[1], _hash(secret)):
            return Person(int(number), row[0], token, row[2])
        return None

    def enrol(self, name: str) -> Person:
        secret = secrets.token_urlsafe(24)
        with explained(self._path), self._sql:
            insert = "INSERT INTO people (name, token_hash) VALUES (?, ?)"
            number = self._sql.execute(insert, (name, _hash(secret))).lastrowid
        assert number is not None
        return Person(number, name, f"{number}.{secret}", None)


def _hash(secret: str) -> bytes:
    return hashlib.sha256(secret.encode()).digest()
