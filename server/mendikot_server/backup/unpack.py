"""Unpacking a copy into a scratch folder, and refusing any that is not whole, ours and of a sane size."""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Mapping, Sequence
from contextlib import closing
from pathlib import Path, PurePosixPath, PureWindowsPath
from typing import TypeAlias
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from msgspec import DecodeError, Struct, json

from mendikot_player.core.errors import PlayerError
from mendikot_player.text import Message, msg, sentences

from ..store.database import APPLICATION_ID, check_pages, version_of
from .archive import FORMAT, MANIFEST, MOST_BYTES, Manifest, is_copied, is_too_large

# The migrations that this release has for each database, by its file's name.
Schemas: TypeAlias = Mapping[str, Sequence[str]]

# Translators: {cause} is a technical detail, which stays in English.
_UNREADABLE = msg("Cannot read {file} ({cause}).")
_NOT_OURS = msg("{file} is not a copy that Mendikot saved.")
_DAMAGED = msg("{file} is damaged or cut short. Fetch it again, or use another copy.")
_NEWER = msg("{file} was saved by a newer Mendikot. Update Mendikot to restore it.")
_TOO_LARGE = msg("{file} is far too large to be a copy of Mendikot's games.")
_OUTSIDE = msg("{file} names a path outside the data folder, so it is not safe to restore.")
_NO_ROOM = msg("The disk has no room to unpack {file}. Free some space.")

_ZIP_BEGINS = b"PK\x03\x04"
_ENCRYPTED = 1
_MOST_MANIFEST_BYTES = 16 * 2**20
# Saved games shrink about four times, and a file of zeros a thousand. A small one may shrink as it likes.
_MOST_SHRINKING, _SMALL_BYTES = 100, 32 * 2**20
_BROKEN = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, DecodeError, sqlite3.DatabaseError)


class _RefusedError(Exception):
    def __init__(self, why: Message) -> None:
        self.why = why


class _Format(Struct):
    """The one field that every release's manifest has."""

    format: int


def unpack(file: Path, scratch: Path, schemas: Schemas) -> Manifest:
    """Raises PlayerError if the copy is refused, and OSError if `scratch` cannot be written."""
    try:
        with _opened(file) as archive:
            _check_entries(archive.infolist(), shutil.disk_usage(scratch).free)
            root, manifest = _manifest(archive)
            for name in manifest.files:
                _extract(archive, str(root / name), scratch / name)
        for database in scratch.glob("*.sqlite"):
            _check_database(database, schemas.get(database.name))
    except _RefusedError as error:
        raise _refusal(error.why, file) from error
    except (*_BROKEN, NotImplementedError, FileExistsError, NotADirectoryError) as error:
        raise _refusal(_DAMAGED, file) from error
    return manifest


def _refusal(why: Message, file: Path) -> PlayerError:
    return PlayerError(sentences(why.fill(file=str(file)), msg("Nothing was changed.")))


def _opened(file: Path) -> ZipFile:
    try:
        if file.stat().st_size > MOST_BYTES:
            raise _RefusedError(_TOO_LARGE)
        if not file.is_file():
            raise _RefusedError(_NOT_OURS)
        with file.open("rb") as stream:
            if not _ZIP_BEGINS.startswith(stream.read(len(_ZIP_BEGINS))):
                raise _RefusedError(_NOT_OURS)
        return ZipFile(file)
    except OSError as error:
        raise _RefusedError(_UNREADABLE.fill(cause=str(error.strerror))) from error


def _check_entries(entries: Sequence[ZipInfo], room: int) -> None:
    """The sizes can be trusted, since zipfile gives no more of an entry than it declares."""
    sizes, packed = [entry.file_size for entry in entries], sum(entry.compress_size for entry in entries)
    if is_too_large(sizes) or sum(sizes) > max(_SMALL_BYTES, _MOST_SHRINKING * packed):
        raise _RefusedError(_TOO_LARGE)
    for entry in entries:
        _check_inside(entry.filename)
        if entry.flag_bits & _ENCRYPTED or entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
            raise _RefusedError(_NOT_OURS)
        if entry.header_offset < 0:  # bytes are missing before it
            raise _RefusedError(_DAMAGED)
    if sum(sizes) > room:
        raise _RefusedError(_NO_ROOM)


def _check_inside(name: str) -> None:
    path = PureWindowsPath(name)  # which knows both kinds of slash, and drives
    if path.anchor or not all(part.strip(". ") for part in path.parts):
        raise _RefusedError(_OUTSIDE)


def _manifest(archive: ZipFile) -> tuple[PurePosixPath, Manifest]:
    """A copy that Safari has unpacked, and its owner has zipped again, has everything in one folder."""
    found = [entry for entry in archive.infolist() if PurePosixPath(entry.filename).name == MANIFEST]
    if not found:
        raise _RefusedError(_NOT_OURS)
    entry = min(found, key=lambda entry: len(entry.filename))
    if entry.file_size > _MOST_MANIFEST_BYTES:
        raise _RefusedError(_TOO_LARGE)
    data = archive.read(entry)
    if json.decode(data, type=_Format).format > FORMAT:
        raise _RefusedError(_NEWER)
    manifest = json.decode(data, type=Manifest)
    for name in manifest.files:
        _check_inside(name)
        if not is_copied(name.partition("/")[0]):
            raise _RefusedError(_NOT_OURS)
    if not any(name.endswith(".sqlite") and "/" not in name for name in manifest.files):
        raise _RefusedError(_NOT_OURS)
    return PurePosixPath(entry.filename).parent, manifest


def _extract(archive: ZipFile, name: str, file: Path) -> None:
    for folder in reversed(file.parents):
        if not folder.is_dir():
            folder.mkdir(mode=0o700)
    file.touch(0o600, exist_ok=False)
    with archive.open(name) as packed, file.open("wb") as unpacked:
        shutil.copyfileobj(packed, unpacked)
        unpacked.flush()
        os.fsync(unpacked.fileno())


def _check_database(file: Path, steps: Sequence[str] | None) -> None:
    with closing(sqlite3.connect(file)) as sql:
        if steps is not None and sql.execute("SELECT 1 FROM sqlite_master").fetchone():
            if sql.execute("PRAGMA application_id").fetchone()[0] != APPLICATION_ID:
                raise _RefusedError(_NOT_OURS)
            if version_of(sql) > len(steps):
                raise _RefusedError(_NEWER)
        check_pages(sql)
