"""Saving a copy of everything where the owner asks."""

import asyncio
from pathlib import Path
from zipfile import is_zipfile

from mendikot_player.core.errors import PlayerError
from mendikot_player.text import msg

from .archive import databases_in, plain_files_in, write_archive


async def write_copy(data_dir: Path, file: Path) -> None:
    """Write all that the data folder holds as one private zip file, while games go on.

    Raises StoreError if the saved data cannot be read, and otherwise PlayerError.
    """
    await asyncio.to_thread(_write_copy, data_dir, file)


def _write_copy(data_dir: Path, file: Path) -> None:
    try:
        if not (databases := databases_in(data_dir)):
            empty = msg("There are no saved games in {folder}. Check --data-dir, or play a match first.")
            raise PlayerError(empty.fill(folder=str(data_dir)))
        if file.exists() and not _is_zip(file):
            taken = msg("{file} is already there, and is no zip file. Choose another name.")
            raise PlayerError(taken.fill(file=str(file)))
        file.parent.mkdir(parents=True, exist_ok=True)
        write_archive(file, databases, plain_files_in(data_dir))
    except OSError as error:
        unwritable = msg("Cannot write to {folder} ({cause}). Choose another folder.")
        raise PlayerError(unwritable.fill(folder=str(file.parent), cause=str(error.strerror))) from error


def _is_zip(file: Path) -> bool:
    """A damaged copy may be replaced, and so may one with no suffix. A .docx, though zipped, may not."""
    return file.is_file() and (file.suffix.lower() == ".zip" if file.suffix else is_zipfile(file))
