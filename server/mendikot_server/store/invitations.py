"""The invitations that the owner has made, and has not withdrawn."""

import hashlib
import secrets
import time
from typing import NamedTuple

from .database import Database, explained

KEY_BYTES = 16


class Invitation(NamedTuple):
    key: str
    person: int | None  # with None, it is for anyone


class Invitations:
    """They are all held in memory, so that a stranger's guess costs no look at the disk."""

    def __init__(self, database: Database) -> None:
        self._database = database
        query = """SELECT key, person FROM invitations WHERE typeof(key) = 'text' AND length(key) = 22
                   AND typeof(person) IN ('integer', 'null') ORDER BY made"""
        with explained(database.path):
            rows = database.sql.execute(query).fetchall()
        self._by_digest = {_digest(key): Invitation(key, person) for key, person in rows}

    def all(self) -> list[Invitation]:
        """The oldest comes first."""
        return list(self._by_digest.values())

    def find(self, key: str | None) -> Invitation | None:
        return self._by_digest.get(_digest(key or ""))

    def make(self, person: int | None) -> Invitation:
        invitation = Invitation(secrets.token_urlsafe(KEY_BYTES), person)
        with explained(self._database.path), self._database.sql as sql:
            sql.execute("INSERT INTO invitations VALUES (?, ?, ?)", (*invitation, time.time()))
        self._by_digest[_digest(invitation.key)] = invitation
        return invitation

    def withdraw(self, key: str) -> None:
        with explained(self._database.path), self._database.sql as sql:
            sql.execute("DELETE FROM invitations WHERE key = ?", (key,))
        self._by_digest.pop(_digest(key), None)


def _digest(key: str) -> bytes:
    """Keys are found by their digests, so that the time that it takes says nothing of them."""
    return hashlib.sha256(key.encode(errors="replace")).digest()
