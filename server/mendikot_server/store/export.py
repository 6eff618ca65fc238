"""--export: one record file for each match in a data folder."""

from datetime import UTC, datetime
from pathlib import Path

from mendikot_shared.rules import Record, write_record

from .database import HOSTED_FILE, LOCAL_FILE, StoreError, reading
from .history import records


def export(folder: Path, out: Path) -> tuple[list[Path], list[Path]]:
    """Write the records. Return the files written, and those left alone because someone has edited them."""
    if not folder.is_dir():
        raise StoreError(f"There are no saved games in {folder}. Check --data-dir, or play a match first.")
    written: list[Path] = []
    edited: list[Path] = []
    files = {}
    for path in (folder / HOSTED_FILE, folder / LOCAL_FILE):
        if path.exists():
            with reading(path) as sql:
                # UTC, so that the names sort by time through a change of clocks or country.
                for started, record in records(sql):
                    stamp = datetime.fromtimestamp(started, UTC).strftime("%Y-%m-%d_%H-%M-%S.%fZ")
                    files[out / f"{stamp}_{path.stem}.json"] = record
    try:
        out.mkdir(parents=True, exist_ok=True)
        for file, record in sorted(files.items()):
            if file.exists() and not _is_earlier_export(file.read_bytes(), record):
                edited.append(file)
                continue
            draft = file.with_suffix(".tmp")
            draft.write_bytes(write_record(record))
            written.append(draft.replace(file))
    except OSError as error:
        raise StoreError(f"Cannot write to {out} ({error.strerror}). Choose another folder.") from error
    return written, edited


def _is_earlier_export(data: bytes, record: Record) -> bool:
    rounds = data.count(b'{"dealer": ')
    return data == write_record(Record(record.rules, record.rounds[:rounds]))
