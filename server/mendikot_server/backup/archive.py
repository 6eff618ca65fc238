"""What a copy holds, and writing one while games go on.

The files of a copy must agree: a career may not count a round that no database has, nor a client hold a token
that no database knows. So the plain files are read first. Then a read is begun on every database, the career
file first, and each is copied as it stood at that moment. A reader holds up no move.
"""

import errno
import os
import sqlite3
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from fnmatch import fnmatch
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec import Meta, Struct, json

from ..store.database import (
    FILES,
    HOSTED_FILE,
    Problem,
    StoreError,
    check_pages,
    explained,
    uri_of,
)
from ..store.rows import LATEST_TIME

MANIFEST = "mendikot-copy.json"
FORMAT = 1
KEPT_FOLDER, SET_ASIDE_FOLDER = "copies", "set-aside"
MOST_BYTES, MOST_FILES = 2 * 2**30, 100_000  # eight times what 10,000 matches take

_BUSY_SECONDS = 20
_CHUNK_BYTES = 4 * 2**20
_NEVER_COPIED = (
    KEPT_FOLDER, SET_ASIDE_FOLDER, "*.zip", "*.tmp", "*.lock", "*.log", "*.log.[0-9]", "*.sqlite-*", ".*",
)  # fmt: skip


class Manifest(Struct, frozen=True):
    format: int
    made: Annotated[float, Meta(ge=0, lt=LATEST_TIME)]
    files: tuple[str, ...]


def is_copied(name: str) -> bool:
    """Whether a file or folder of this name belongs in a copy."""
    return not any(fnmatch(name, pattern) for pattern in _NEVER_COPIED)


def databases_in(folder: Path) -> list[Path]:
    """Those that hold the games come last, since the others are worked out from them."""
    return sorted(folder.glob("*.sqlite"), key=lambda path: (path.name in FILES, path))


def plain_files_in(folder: Path) -> dict[str, Path]:
    """List all else that a copy holds, by its name in the copy."""
    with explained(folder / HOSTED_FILE):
        tops = [top for top in folder.iterdir() if is_copied(top.name) and top.suffix != ".sqlite"]
        files = (file for top in tops for file in (top, *top.rglob("*")) if file.is_file())
        return {file.relative_to(folder).as_posix(): file for file in files if is_copied(file.name)}


def write_archive(file: Path, databases: Sequence[Path], plain_files: dict[str, Path]) -> None:
    """Write all of `file` or none of it, for this user's eyes only.

    Raises StoreError if the saved data cannot be read, and OSError if `file` cannot be written.
    """
    with TemporaryDirectory(suffix=".tmp", dir=file.parent) as scratch:
        draft = Path(scratch, "copy")
        draft.touch(0o600)
        with draft.open("r+b") as stream:
            with ZipFile(stream, "w", ZIP_DEFLATED, compresslevel=1) as archive:
                for name, data in _contents(plain_files):
                    archive.writestr(name, data)
                _pack_checked(archive, stream, _snapshots(databases, Path(scratch)))
                manifest = Manifest(FORMAT, time.time(), tuple(archive.namelist()))
                archive.writestr(MANIFEST, json.encode(manifest))
                _check_size([entry.file_size for entry in archive.infolist()])
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)


def is_too_large(sizes: Collection[int]) -> bool:
    return len(sizes) > MOST_FILES or sum(sizes) > MOST_BYTES


def _check_size(sizes: Collection[int]) -> None:
    """A copy that could not be restored must not be written."""
    if is_too_large(sizes):
        raise _os_error(errno.EFBIG)


def _contents(files: dict[str, Path]) -> Iterator[tuple[str, bytes]]:
    for name, file in files.items():
        with explained(file), suppress(FileNotFoundError):  # a client has just deleted it
            yield name, file.read_bytes()


def _snapshots(databases: Iterable[Path], scratch: Path) -> dict[Path, Path]:
    """Only SQLite may open these files. On POSIX, closing one in any other way drops the server's locks."""
    with ExitStack() as stack:
        readers = {path: stack.enter_context(closing(_begin_reading(path))) for path in databases}
        for path, reader in readers.items():
            with closing(reader):  # whoever writes careers is waiting for this
                _copy(reader, path, scratch / path.name)
    return {path: scratch / path.name for path in readers}


def _pack_checked(archive: ZipFile, stream: BinaryIO, snapshots: dict[Path, Path]) -> None:
    """A damaged database must not pass for a copy. Each is checked on another thread while it is packed."""
    with ThreadPoolExecutor(1) as thread:
        for path, snapshot in snapshots.items():
            check = thread.submit(_check, path, snapshot)
            with snapshot.open("rb") as source, archive.open(path.name, "w", force_zip64=True) as entry:
                while chunk := source.read(_CHUNK_BYTES):
                    entry.write(chunk)
                    os.fsync(stream.fileno())  # a move's commit would wait behind one large write at the end
            check.result()


def _check(path: Path, snapshot: Path) -> None:
    with explained(path), closing(sqlite3.connect(f"{uri_of(snapshot)}?immutable=1", uri=True)) as sql:
        check_pages(sql)


def _begin_reading(path: Path) -> sqlite3.Connection:
    with explained(path), ExitStack() as stack:
        uri = f"{uri_of(path)}?mode=rw"  # a connection that may write leaves no log behind it
        sql = stack.enter_context(closing(sqlite3.connect(uri, uri=True, timeout=_BUSY_SECONDS)))
        sql.execute("BEGIN")
        sql.execute("SELECT count(*) FROM sqlite_master")
        stack.pop_all()
    return sql


def _copy(reader: sqlite3.Connection, path: Path, file: Path) -> None:
    file.touch(0o600)
    try:
        with explained(path), closing(sqlite3.connect(file)) as snapshot:
            snapshot.execute("PRAGMA synchronous = OFF")  # or else a move's commit would wait behind this one
            reader.backup(snapshot)
    except StoreError as error:
        if error.problem is Problem.FULL:  # of the two disks, only the copy's is written to
            raise _os_error(errno.ENOSPC) from error
        raise


def _os_error(code: int) -> OSError:
    return OSError(code, os.strerror(code))
