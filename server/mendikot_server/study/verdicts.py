"""The verdicts that have been worked out. A server and any number of clients may share the file.

A turn always gets the same verdict, so nothing here is precious: what is missing is worked out again.
"""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from hashlib import blake2b
from pathlib import Path

from msgspec import msgpack

from mendikot_shared.bots import GENERATION
from mendikot_shared.study.findings import METHOD, Turn, Verdict

from ..store.database import check_version, explained, migrate
from ..store.rows import decoded, encoded

REVIEWS_FILE = Path(".cache", "reviews.sqlite")  # hidden, and so left out of copies
MOST_KEPT = 26_000  # the turns of one seat in 2,000 rounds
BUSY_SECONDS = 1

MIGRATIONS = (
    "CREATE TABLE verdicts (id INTEGER PRIMARY KEY, turn BLOB NOT NULL UNIQUE, verdict TEXT NOT NULL)",
)


def read(folder: Path, turn: Turn) -> Verdict | None:
    """Raises StoreError."""
    with _opened(folder) as sql:
        row = sql.execute("SELECT verdict FROM verdicts WHERE turn = ?", (_key(turn),)).fetchone()
        return decoded(row[0], Verdict) if row else None


def keep(folder: Path, turn: Turn, verdict: Verdict) -> None:
    """A deep verdict is never replaced by an ordinary one. The oldest make room. Raises StoreError."""
    insert = f"INSERT OR {'REPLACE' if verdict.is_deep else 'IGNORE'} INTO verdicts VALUES (NULL, ?, ?)"
    with _opened(folder) as sql:
        sql.execute(insert, (_key(turn), encoded(verdict)))
        sql.execute("DELETE FROM verdicts WHERE id <= (SELECT max(id) FROM verdicts) - ?", (MOST_KEPT,))


def discard(folder: Path) -> None:
    with suppress(OSError):
        (folder / REVIEWS_FILE).unlink()


def _key(turn: Turn) -> bytes:
    return blake2b(msgpack.encode((GENERATION, METHOD, turn)), digest_size=16).digest()


@contextmanager
def _opened(folder: Path) -> Iterator[sqlite3.Connection]:
    path = folder / REVIEWS_FILE
    with explained(path):
        if not path.exists():
            for parent in (folder, path.parent):
                parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
        with closing(sqlite3.connect(path, timeout=BUSY_SECONDS)) as sql, sql:
            check_version(sql, MIGRATIONS, path)
            migrate(sql, MIGRATIONS)
            yield sql
