"""One-time links for the owner.

A link is seen by others, on a browser's command line or on a screen, so it holds a ticket and not the owner's
key. A ticket is an empty file in the data folder, so only the owner can make one, whichever process does.
"""

import hashlib
import secrets
import time
from pathlib import Path

from ..store.database import explained

TICKET_SECONDS = 300

_FOLDER = ".tickets"  # the dot keeps it out of a copy, which would bring a used ticket back


def issue(data_dir: Path) -> str:
    """Raises StoreError."""
    ticket = secrets.token_urlsafe(16)
    file = _file(data_dir, ticket)
    with explained(file):
        file.parent.mkdir(mode=0o700, exist_ok=True)
        for unused in filter(_is_late, list(file.parent.iterdir())):
            unused.unlink(missing_ok=True)
        file.touch(0o600)
    return ticket


def spend(data_dir: Path, ticket: str) -> bool:
    """Return whether the ticket was good."""
    file = _file(data_dir, ticket)
    is_late = _is_late(file)
    try:
        file.unlink()
    except OSError:
        return False
    return not is_late


def _file(data_dir: Path, ticket: str) -> Path:
    return data_dir / _FOLDER / hashlib.sha256(ticket.encode()).hexdigest()


def _is_late(file: Path) -> bool:
    try:
        return abs(time.time() - file.stat().st_mtime) > TICKET_SECONDS
    except OSError:
        return True
