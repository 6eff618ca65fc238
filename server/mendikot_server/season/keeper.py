"""The requests about seasons: anyone may look, and only the owner may change."""

from mendikot_protocol import limits, requests
from mendikot_protocol.errors import Code
from mendikot_protocol.replies import Seasons
from mendikot_protocol.season import OnTelevision, SeasonInfo
from mendikot_protocol.text import name_key, tidy

from ..evening.feature import EveningFeature
from ..live.tables import LiveTables
from ..net.context import Asker
from ..store.database import Database, explained
from ..table.model import require
from . import store
from .reader import Look, Reader
from .television import Television


class SeasonKeeper:
    def __init__(self, database: Database, tables: LiveTables, evening: EveningFeature) -> None:
        self._path, self._sql, self._tables = database.path, database.sql, tables
        self._store, self._reader = store.SeasonStore(database), Reader(database)
        self._evening, self._television = evening, Television(tables, evening.stage)
        self.has_shown = False  # whether the televisions have ever been asked to show anything

    def seasons(self) -> Seasons:
        with explained(self._path):
            tonight = store.Marks(self._sql).season_of(store.tonight(self._sql))
            known = tuple(store.seasons(self._sql))
        return Seasons(known, tonight, self._television.shown, self._tables.journal.standings_version)

    def play_in(self, name: str) -> None:
        """Open the season of this name, or begin it.

        If it is open already nothing changes, so a restart does not bring back a night that was left out.
        """
        with explained(self._path):
            if (season := store.named(self._sql, name)) is None:
                self._store.begin(name, with_tonight=True)
            elif not season.open:
                self._store.reopen(season.id, with_tonight=True)

    def answer(self, asker: Asker, request: requests.Request) -> None:
        if isinstance(request, Look):
            self._reader.answer_soon(asker, request)
            return
        with explained(self._path):
            if isinstance(request, requests.ShowOnTelevision):
                self._check_may_show(asker)
                self._show(request.what)
            elif not isinstance(request, requests.GetSeasons):
                require(asker.is_owner, Code.NOT_OWNER)
                self._change(request)
                self._tables.changed()
        asker.peer.send(self.seasons())

    def stop(self) -> None:
        self._reader.stop()
        self._television.stop()

    def _check_may_show(self, asker: Asker) -> None:
        """Anyone can open a table and so be a host, which must not let them cover an evening's board."""
        if self._evening.stage() is None:
            require(asker.is_owner or asker.is_host, Code.NOT_HOST)
        else:
            require(asker.is_owner or self._evening.is_organiser(asker.person), Code.NOT_ORGANISER)

    def _show(self, what: OnTelevision | None) -> None:
        if what and what.night is None:
            store.find(self._sql, what.season)
        elif what and what.night is not None:
            require(what.season is None, Code.BAD_VALUE)
            store.nights_since(self._sql, [what.night])
        self.has_shown = True
        self._television.show(what)

    def _change(self, request: requests.Request) -> None:
        sql, known = self._sql, store.seasons(self._sql)
        open_id = next((season.id for season in known if season.open), None)
        match request:
            case requests.BeginSeason():
                name = _free_name(request.name, known)
                require(open_id is None, Code.SEASON_OPEN)
                require(len(known) < limits.MAX_SEASONS, Code.SERVER_FULL)
                self._store.begin(name)
            case requests.RenameSeason():
                season = store.find(sql, request.season)
                others = [other for other in known if other.id != season.id]
                self._store.rename(season.id, _free_name(request.name, others))
            case requests.SetBest():
                self._store.set_best(store.find(sql, request.season).id, request.best)
            case requests.SetSeasonOpen() if store.find(sql, request.season).open != request.on:
                require(not request.on or open_id is None, Code.SEASON_OPEN)
                if request.on:
                    self._store.reopen(request.season)
                else:
                    self._store.end()
            case requests.CountNights():
                into = None if request.season is None else store.find(sql, request.season).id
                self._store.count(store.nights_since(sql, request.nights), into)
            case requests.CountTonight():
                require(open_id or not request.on, Code.NOT_NOW)
                self._store.count([store.tonight(sql)], open_id if request.on else None)


def _free_name(typed: str, others: list[SeasonInfo]) -> str:
    name = tidy(typed)
    require(0 < len(name) <= limits.MAX_NAME_LENGTH, Code.BAD_NAME)
    require(all(name_key(other.name) != name_key(name) for other in others), Code.SEASON_NAME_TAKEN)
    return name
