"""What the client keeps in the data folder: its profile, and the files that a player saves.

Each value of the profile has a small file of its own, so that clients can share the folder without locks.
"""

import hashlib
import logging
import os
import sys
import tempfile
import time
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from mendikot_player.core.device import FileKind
from mendikot_player.core.errors import PlayerError
from mendikot_player.text import msg

log = logging.getLogger(__name__)

T = TypeVar("T", bound=Struct)

MAX_VALUE_BYTES = 16 * 2**20  # far more than is ever written, so that a stray file cannot fill the memory
REPLACE_TRIES, REPLACE_SECONDS = 5, 0.02

_SAVED_FILES = {
    "json": ("records", msg("Cannot save the record in {folder} ({cause}).")),
    "csv": ("rankings", msg("Cannot save the ranking in {folder} ({cause}).")),
    "html": ("pages", msg("Cannot save the page in {folder} ({cause}).")),
    "svg": ("pictures", msg("Cannot save the picture in {folder} ({cause}).")),
}


class FileStore:
    def __init__(self, data_folder: Path) -> None:
        self.failure: OSError | None = None
        self._folder = data_folder / "client"

    def read(self, kind: str, keys: tuple[str, ...], shape: type[T]) -> T | None:
        return _read(self._file(kind, keys), shape)

    def read_all(self, kind: str, shape: type[T]) -> list[T]:
        return [value for file in (self._folder / kind).glob("*.json") if (value := _read(file, shape))]

    def write(self, kind: str, keys: tuple[str, ...], value: Struct | None) -> None:
        file = self._file(kind, keys)
        try:
            if value is None:
                file.unlink(missing_ok=True)
            elif value != _read(file, type(value)):
                for folder in (self._folder.parent, self._folder, file.parent):
                    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_whole(file, msgspec.json.encode(value))
        except OSError as error:
            log.warning("Cannot save %s: %s", file, error)
            self.failure = error

    def _file(self, kind: str, keys: tuple[str, ...]) -> Path:
        if not keys:
            return self._folder / f"{kind}.json"
        # The keys are hashed, since names and a server's ID are other people's text.
        digest = hashlib.sha256(msgspec.json.encode(keys)).hexdigest()
        return self._folder / kind / f"{digest[:32]}.json"


def save_file(data_folder: Path, kind: FileKind, text: str) -> str:
    """Returns where the new file is."""
    folder, unsaved = _SAVED_FILES[kind]
    file = data_folder / folder / time.strftime(f"%Y-%m-%d_%H-%M-%S.{kind}")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, text.encode())
    except OSError as error:
        raise PlayerError(unsaved.fill(folder=str(file.parent), cause=str(error.strerror))) from error
    return str(file)


def write_whole(file: Path, data: bytes) -> None:
    """Write all of a file or none of it. Only this user can read it."""
    handle, name = tempfile.mkstemp(dir=file.parent, suffix=".tmp")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        _replace(draft, file)
    finally:
        draft.unlink(missing_ok=True)


def _replace(draft: Path, file: Path) -> None:
    """Windows refuses while the file is open, as it is for a moment when another client reads it."""
    for _ in range(REPLACE_TRIES if sys.platform == "win32" else 0):
        try:
            draft.replace(file)
            return
        except PermissionError:
            time.sleep(REPLACE_SECONDS)
    draft.replace(file)


def _read(file: Path, shape: type[T]) -> T | None:
    """Returns None if the file is missing or damaged."""
    try:
        if file.stat().st_size > MAX_VALUE_BYTES:
            return None
        return msgspec.json.decode(file.read_text("utf-8-sig"), type=shape)  # Notepad may add a mark
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return None
