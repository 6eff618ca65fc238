"""What the client remembers: settings, seat tokens, unfinished matches and nights played elsewhere.

Each thing has a small file of its own, so that several clients can share the folder without locks.
"""

import hashlib
import logging
import os
import tempfile
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from mendikot_protocol.replies import Standings

log = logging.getLogger(__name__)

T = TypeVar("T")


class Preferences(Struct, frozen=True):
    name: str = ""
    address: str = ""
    theme: str = "auto"
    four_colours: bool = False
    ascii: bool = False
    sort: str = "high-first"
    alert: str = "off"
    play_only_card: bool = False
    memory_aid: bool = False


class Ticket(Struct, frozen=True):
    """What lets one person back into their seat at one server."""

    person: int
    token: str
    password: str | None = None
    companions: tuple[str, ...] = ()  # who shared their keyboard


class Bookmark(Struct, frozen=True):
    """A match that was not finished."""

    place: str  # "local", "hosted" or an address
    name: str
    when: float
    round: int
    score: tuple[int, int]
    table: int


class Storage:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.failure: OSError | None = None  # the last thing that could not be saved
        self._own = folder / "client"
        self._tickets: dict[Path, Ticket] = {}  # so that a full disk does not cost a seat tonight
        self.preferences = _read(self._own / "settings.json", Preferences) or Preferences()

    def prefer(self, **changes: object) -> None:
        file = self._own / "settings.json"
        self.preferences = replace(self.preferences, **changes)
        self._write(file, replace(_read(file, Preferences) or self.preferences, **changes))

    def ticket(self, server: str, name: str) -> Ticket | None:
        file = self._file("seats", server, name.casefold())
        return self._tickets.get(file) or _read(file, Ticket)

    def keep_ticket(self, server: str, name: str, ticket: Ticket) -> None:
        file = self._file("seats", server, name.casefold())
        self._tickets[file] = ticket
        self._write(file, ticket)

    def bookmarks(self) -> list[Bookmark]:
        """The newest first."""
        return sorted(self._all("unfinished", Bookmark), key=lambda bookmark: -bookmark.when)

    def bookmark(self, server: str) -> Bookmark | None:
        return _read(self._file("unfinished", server), Bookmark)

    def keep_bookmark(self, server: str, bookmark: Bookmark | None) -> None:
        self._write(self._file("unfinished", server), bookmark)

    def nights(self) -> list[Standings]:
        return self._all("nights", Standings)

    def keep_night(self, server: str, night: Standings) -> None:
        self._write(self._file("nights", server, str(night.since)), night)

    def _file(self, kind: str, *keys: str) -> Path:
        # Hashed, since names and a server's ID are other people's text.
        digest = hashlib.sha256(msgspec.json.encode(keys)).hexdigest()
        return self._own / kind / f"{digest[:32]}.json"

    def _all(self, kind: str, shape: type[T]) -> list[T]:
        return [value for file in (self._own / kind).glob("*.json") if (value := _read(file, shape))]

    def _write(self, file: Path, value: Struct | None) -> None:
        try:
            if value is None:
                file.unlink(missing_ok=True)
            elif value != _read(file, type(value)):
                for folder in (self.folder, self._own, file.parent):
                    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                write_whole(file, msgspec.json.encode(value))
        except OSError as error:
            log.warning("Cannot save %s: %s", file, error)
            self.failure = error


def write_whole(file: Path, data: bytes) -> None:
    """All or nothing, and for this user's eyes only."""
    handle, name = tempfile.mkstemp(dir=file.parent, suffix=".tmp")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


def _read(file: Path, shape: type[T]) -> T | None:
    """A missing or damaged file is nothing remembered."""
    try:
        return msgspec.json.decode(file.read_bytes(), type=shape)
    except (OSError, ValueError, RecursionError, msgspec.DecodeError):
        return None
