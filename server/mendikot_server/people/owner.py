"""The owner's key. Whoever can read it in the data folder is the owner, from any address."""

import os
import secrets
from contextlib import suppress
from pathlib import Path

from mendikot_protocol.people import OWNER_KEY_FILE

from ..store.database import explained

KEY_BYTES = 24


def owner_key(folder: Path) -> str:
    """Return the folder's key, making one if it has none. Raises StoreError."""
    file = folder / OWNER_KEY_FILE
    with explained(file):
        with suppress(FileNotFoundError):
            if key := file.read_text("ascii", errors="ignore").strip():
                return key
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        key = secrets.token_urlsafe(KEY_BYTES)
        with os.fdopen(os.open(file, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as stream:
            stream.write(key)
        return key
