"""--standings: the latest evening or night, as a spreadsheet."""

import sqlite3
from pathlib import Path

from mendikot_player.spreadsheet import evening_csv, night_csv
from mendikot_player.text import msg
from mendikot_protocol.evening import EveningResult

from . import evenings
from .database import HOSTED_FILE, LOCAL_FILE, StoreError, reading
from .nights import past_nights


def write_standings(folder: Path, file: Path) -> None:
    found = []
    for path in (folder / HOSTED_FILE, folder / LOCAL_FILE):
        if path.exists():
            with reading(path) as sql:
                found += _latest(sql)
    if not found:
        nothing = msg("There are no standings in {folder} yet. Check --data-dir, or play a round first.")
        raise StoreError(nothing.fill(folder=str(folder)))
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(max(found)[1].encode())
    except OSError as error:
        failed = msg("Cannot write {file} ({cause}). If it is open in a spreadsheet, close it there first.")
        raise StoreError(failed.fill(file=str(file), cause=str(error.strerror))) from error


def _latest(sql: sqlite3.Connection) -> list[tuple[int, str]]:
    """Return the latest night's date and its sheet, if there is a night. An evening stands for its night."""
    saved = evenings.open_evening(sql) if evenings.has_evenings(sql) else None
    for night in past_nights(sql, 1):
        if saved and evenings.last_played(sql, saved.evening) >= night.since:
            result = evenings.result_of(saved.evening, evenings.results_of(sql, saved.evening))
            return [(night.since, evening_csv(result or EveningResult(saved.evening.plan, ())))]
        return [(night.since, evening_csv(night.evenings[-1]) if night.evenings else night_csv(night))]
    return []
