"""Seasons at a server. A family that has none, and never looks back, loads no more than this file."""

from functools import cached_property
from typing import TYPE_CHECKING

from mendikot_protocol import requests
from mendikot_protocol.replies import Reply

from ..evening.feature import EveningFeature
from ..live.tables import LiveTables
from ..net.context import Asker, Feature
from ..store.database import Database, explained

if TYPE_CHECKING:
    from .keeper import SeasonKeeper

_REQUESTS = (
    requests.GetSeasons,
    requests.GetSeason,
    requests.GetNights,
    requests.GetNight,
    requests.ShowOnTelevision,
    requests.BeginSeason,
    requests.RenameSeason,
    requests.SetBest,
    requests.SetSeasonOpen,
    requests.CountNights,
    requests.CountTonight,
)


class SeasonFeature(Feature):
    def __init__(self, database: Database, tables: LiveTables, evening: EveningFeature) -> None:
        self._database, self._tables, self._evening = database, tables, evening

    @cached_property
    def keeper(self) -> "SeasonKeeper":
        from .keeper import SeasonKeeper

        return SeasonKeeper(self._database, self._tables, self._evening)

    def has_seasons(self) -> bool:
        with explained(self._database.path):
            return self._database.sql.execute("SELECT 1 FROM seasons").fetchone() is not None

    def answer(self, asker: Asker, request: requests.Request) -> bool:
        if is_ours := isinstance(request, _REQUESTS):
            self.keeper.answer(asker, request)
        return is_ours

    def news(self) -> Reply | None:
        is_used = "keeper" in vars(self) and self.keeper.has_shown
        return self.keeper.seasons() if is_used or self.has_seasons() else None

    def stop(self) -> None:
        if "keeper" in vars(self):
            self.keeper.stop()
