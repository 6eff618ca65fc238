"""The copies of its databases that a server keeps by itself: of the last few nights, and before upgrades."""

import asyncio
import logging
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from ..store.database import Database, Problem, StoreError, explained
from ..store.nights import NIGHT_GAP_SECONDS
from .archive import KEPT_FOLDER, databases_in, write_archive

log = logging.getLogger(__name__)

MOST_KEPT = 5  # of each kind
LOOK_SECONDS = 5
REST_SECONDS = 15 * 60  # between two copies of one night, to spare a Raspberry Pi's card

_NIGHT, _UPGRADE = "night", "before-upgrade"
_ABANDONED_SECONDS = 60 * 60


class KeptCopy(NamedTuple):
    file: Path
    made: float


async def keep_nightly(database: Database) -> None:
    """Renew tonight's copy as rounds are finished, and once more on being cancelled."""
    if database.path is None:
        return
    folder, copied = database.path.parent, database.standings_version
    try:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            if copied != (version := database.standings_version):
                await asyncio.to_thread(keep_tonight, folder)
                copied = version
                await asyncio.sleep(REST_SECONDS)
    except asyncio.CancelledError:
        if copied != database.standings_version:
            await asyncio.to_thread(keep_tonight, folder)
        raise


def keep_tonight(folder: Path) -> None:
    """A failure stops no game, and costs no earlier copy."""
    night = date.fromtimestamp(time.time() - NIGHT_GAP_SECONDS)  # the small hours belong to the day before
    try:
        _keep(folder, _NIGHT, str(night), databases_in(folder))
    except StoreError as error:
        log.error("%s", error)


def keep_before_upgrade(database: Path) -> None:
    """Raises StoreError, so that no file is upgraded without a copy. Another that is damaged is left out."""
    databases = databases_in(database.parent)
    while True:
        try:
            return _keep(database.parent, _UPGRADE, f"{date.today()}-{database.stem}", databases)
        except StoreError as error:
            if error.problem is not Problem.DAMAGED or error.path == database:
                raise
            databases.remove(error.path)


def latest_copy_of(database: Path) -> KeptCopy | None:
    with suppress(OSError):
        for copy in _latest_first(database.parent / KEPT_FOLDER, "*.zip"):
            with suppress(BadZipFile), ZipFile(copy.file) as archive:
                if database.name in archive.namelist():
                    return copy
    return None


def _keep(folder: Path, kind: str, name: str, databases: Sequence[Path]) -> None:
    file = folder / KEPT_FOLDER / f"{kind}-{name}.zip"
    with explained(file):
        file.parent.mkdir(mode=0o700, exist_ok=True)
        for scratch in _latest_first(file.parent, "*.tmp"):  # left by a server that was killed as it wrote
            if abs(time.time() - scratch.made) > _ABANDONED_SECONDS:
                shutil.rmtree(scratch.file, ignore_errors=True)
        write_archive(file, databases, {})
        for old in _latest_first(file.parent, f"{kind}-*.zip")[MOST_KEPT:]:
            old.file.unlink(missing_ok=True)


def _latest_first(folder: Path, pattern: str) -> list[KeptCopy]:
    """A time far in the future, from a clock that was wrong, is not recent."""
    copies, now = [], time.time()
    for file in folder.glob(pattern):
        with suppress(FileNotFoundError):  # a --local game has just cleared it away
            copies.append(KeptCopy(file, file.stat().st_mtime))
    return sorted(copies, key=lambda copy: abs(now - copy.made))
