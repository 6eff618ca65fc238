"""Past nights with their evenings: for the standings, the home screen's list and --standings."""

import sqlite3
from pathlib import Path

from mendikot_player.core.errors import PlayerError
from mendikot_player.evening.csv import evening_csv, night_csv
from mendikot_player.text import msg
from mendikot_protocol.evening import EveningResult
from mendikot_protocol.replies import Standings

from ..store.database import HOSTED_FILE, LOCAL_FILE, reading
from ..store.nights import past_nights
from . import store


def write_standings(folder: Path, file: Path) -> None:
    found = []
    for path in (folder / HOSTED_FILE, folder / LOCAL_FILE):
        if path.exists():
            with reading(path) as sql:
                found += _latest(sql)
    if not found:
        nothing = msg("There are no standings in {folder} yet. Check --data-dir, or play a round first.")
        raise PlayerError(nothing.fill(folder=str(folder)))
    write_sheet(file, max(found)[1])


def write_sheet(file: Path, text: str) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(text.encode())
    except OSError as error:
        failed = msg("Cannot write {file} ({cause}). If it is open in a spreadsheet, close it there first.")
        raise PlayerError(failed.fill(file=str(file), cause=str(error.strerror))) from error


def saved_nights(folder: Path, most: int) -> list[Standings]:
    """Read the latest nights of a data folder: `most` hosted, then `most` local. Raises StoreError."""
    nights = []
    for path in (folder / HOSTED_FILE, folder / LOCAL_FILE):
        if path.exists():
            with reading(path) as sql:
                nights += [store.with_evenings(sql, night) for night in past_nights(sql, most)]
    return nights


def _latest(sql: sqlite3.Connection) -> list[tuple[int, str]]:
    """Return the latest night's date and its sheet, if there is a night. An evening stands for its night."""
    saved = store.open_evening(sql) if store.has_evenings(sql) else None
    for night in (store.with_evenings(sql, night) for night in past_nights(sql, 1)):
        if saved and store.last_played(sql, saved.evening) >= night.since:
            result = store.result_of(sql, saved.evening)
            return [(night.since, evening_csv(result or EveningResult(saved.evening.plan, ())))]
        return [(night.since, evening_csv(night.evenings[-1]) if night.evenings else night_csv(night))]
    return []
