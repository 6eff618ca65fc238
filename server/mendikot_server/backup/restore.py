"""Bringing a copy back. It is unpacked and checked first, and whatever it replaces is set aside."""

import secrets
import sqlite3
import time
from collections.abc import Iterable
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp
from typing import NamedTuple

from ..store.database import FILES, HOSTED_FILE, MIGRATIONS, explained, lock
from .archive import SET_ASIDE_FOLDER
from .unpack import Schemas, unpack

_PARTS_OF_A_DATABASE = ("", "-wal", "-shm", "-journal")
_LEAST_LEAP, _MOST_LEAP = 2**24, 2**36


class Restored(NamedTuple):
    made: float  # when the copy was
    set_aside: Path | None  # a data folder of its own, with all that was replaced


def restore(data_dir: Path, file: Path, others: Schemas) -> Restored:
    """`others` are the features' databases. After a PlayerError or a StoreError, the folder is as it was."""
    schemas = {**dict.fromkeys(FILES, MIGRATIONS), **others}
    with explained(data_dir / HOSTED_FILE), ExitStack() as stack:
        # This is on the data folder's disk, and a refusal leaves no new folder behind.
        near = next(folder for folder in (data_dir, *data_dir.absolute().parents) if folder.exists())
        scratch = Path(stack.enter_context(TemporaryDirectory(suffix=".tmp", dir=near)))
        manifest = unpack(file, scratch, schemas)
        for database in scratch.glob("*.sqlite"):
            _skip_ids(database)
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        for name in FILES:
            stack.enter_context(closing(lock(data_dir / name)))
        new = sorted(path.name for path in scratch.iterdir())
        # A database that the copy lacks goes too, since it would not agree with the others.
        databases = {*schemas, *(name for name in new if name.endswith(".sqlite"))}
        replaced = {*new, *(name + part for name in databases for part in _PARTS_OF_A_DATABASE)}
        old = sorted(name for name in replaced if (data_dir / name).exists())
        aside = _new_folder(data_dir / SET_ASIDE_FOLDER) if old else None
        out = [(data_dir / name, aside / name) for name in old] if aside else []
        _move_all([*out, *((scratch / name, data_dir / name) for name in new)])
    return Restored(manifest.made, aside)


def _skip_ids(database: Path) -> None:
    """IDs that count up, as tables' do, leap past any that were given out since the copy was made."""
    with closing(sqlite3.connect(database)) as sql, sql:
        if sql.execute("SELECT 1 FROM sqlite_master WHERE name = 'sqlite_sequence'").fetchone():
            leap = _LEAST_LEAP + secrets.randbelow(_MOST_LEAP)
            sql.execute("UPDATE sqlite_sequence SET seq = seq + ?", (leap,))


def _new_folder(parent: Path) -> Path:
    parent.mkdir(mode=0o700, exist_ok=True)
    return Path(mkdtemp(prefix=time.strftime("%Y-%m-%d_%H-%M-%S_"), dir=parent))


def _move_all(moves: Iterable[tuple[Path, Path]]) -> None:
    """Make every move or none. On Windows one fails if any program has the file open."""
    with ExitStack() as undo:
        for source, target in moves:
            source.rename(target)
            undo.callback(target.rename, source)
        undo.pop_all()
