"""--export: one record file for each match in a data folder."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from mendikot_player.core.errors import PlayerError
from mendikot_player.text import msg
from mendikot_shared.rules import Record, write_record

from .store.database import FILES, StoreError, reading
from .store.rescue import SavedMatch, saved_matches


class Exported(NamedTuple):
    written: list[Path]
    edited: list[Path]  # left alone, because someone has edited them
    damaged: list[tuple[Path, SavedMatch]]  # the matches that are lost, or partly so, and their files
    unreadable: list[StoreError]  # one for each file that could not be opened at all


def export(folder: Path, out: Path, **others: Callable[[Path], Iterable[SavedMatch]]) -> Exported:
    """Write a record of every match that can be read. Each of `others` reads more, and names its files."""
    if not folder.is_dir():
        empty = msg("There are no saved games in {folder}. Check --data-dir, or play a match first.")
        raise PlayerError(empty.fill(folder=str(folder)))
    done, matches = Exported([], [], [], []), []
    for path in map(folder.joinpath, FILES):
        try:
            if path.exists():
                with reading(path) as sql:
                    matches += [(path, match) for match in saved_matches(sql)]
        except StoreError as error:
            done.unreadable.append(error)
    for name, read in others.items():
        try:
            matches += [(folder / name, match) for match in read(folder)]
        except StoreError as error:
            done.unreadable.append(error)
    matches.sort(key=lambda found: _file_name(*found))
    done.damaged.extend((path, match) for path, match in matches if not match.whole)
    try:
        out.mkdir(parents=True, exist_ok=True)
        for path, match in matches:
            _write(out / _file_name(path, match), match, done)
    except OSError as error:
        unwritable = msg("Cannot write to {folder} ({cause}). Choose another folder.")
        raise PlayerError(unwritable.fill(folder=str(out), cause=str(error.strerror))) from error
    return done


def _write(file: Path, match: SavedMatch, done: Exported) -> None:
    if match.record is None:
        return
    if not file.exists() or _is_earlier_export(file.read_bytes(), match.record):
        draft = file.with_suffix(".tmp")
        draft.write_bytes(write_record(match.record))
        done.written.append(draft.replace(file))
    elif match.whole:  # otherwise the file may be an earlier export that holds more than can now be read
        done.edited.append(file)


def _file_name(path: Path, match: SavedMatch) -> str:
    if match.started is None:
        return f"undated_{match.id}_{path.stem}.json"
    # UTC, so that the names sort by time through a change of clocks or country.
    return f"{datetime.fromtimestamp(match.started, UTC):%Y-%m-%d_%H-%M-%S.%fZ}_{path.stem}.json"


def _is_earlier_export(data: bytes, record: Record) -> bool:
    rounds = data.count(b'{"dealer": ')
    return data == write_record(Record(record.rules, record.rounds[:rounds]))
