"""Seasons straight from a data folder, whether or not its server is running."""

import sqlite3
from pathlib import Path

from mendikot_player.core.errors import PlayerError
from mendikot_player.evening.csv import season_csv
from mendikot_player.text import Verbatim, listed, msg, sentences
from mendikot_protocol.replies import Season
from mendikot_protocol.season import SeasonInfo

from ..evening.past_nights import write_sheet
from ..store.database import HOSTED_FILE, reading
from ..store.people import links
from . import scoring, store
from .rankings import Rankings, nights_in, season_rows
from .steps import at_once


def write_season(folder: Path, name: str, file: Path) -> None:
    known: list[SeasonInfo] = []
    if (path := folder / HOSTED_FILE).exists():
        with reading(path) as sql:
            sql.execute("BEGIN")  # so that every night is read as of one moment
            if season := store.named(sql, name):
                return write_sheet(file, season_csv(_table(sql, season)))
            known = store.seasons(sql)
    unknown = msg("There is no season called “{name}” in {folder}.", name=name, folder=str(folder))
    names = msg("The seasons are: {names}.", names=listed(Verbatim(season.name) for season in known))
    raise PlayerError(sentences(unknown, names if known else msg("It has no seasons yet.")))


def saved_seasons(folder: Path) -> list[Season]:
    """Raises StoreError."""
    if not (path := folder / HOSTED_FILE).exists():
        return []
    with reading(path) as sql:
        return [_table(sql, season) for season in store.seasons(sql)]


def _table(sql: sqlite3.Connection, season: SeasonInfo) -> Season:
    people = links(sql)
    nights = at_once(Rankings(sql, people).of_all(nights_in(sql, season.id)))
    counted = sum(scoring.counts(night.ranks) for night in nights)
    return Season(season, counted, season_rows(season, nights, people))
