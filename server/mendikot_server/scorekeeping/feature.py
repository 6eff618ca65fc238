"""Keeping score, as the server is handed it. The rest is loaded only once a table has a score sheet."""

import logging
from functools import cached_property
from random import Random, SystemRandom
from typing import TYPE_CHECKING

from mendikot_protocol import requests

from ..live.runner import Runner
from ..live.tables import LiveTables
from ..net.context import Feature
from ..net.peer import Peer
from ..store.database import StoreError, explained
from ..store.people import Roster

if TYPE_CHECKING:
    from .sheets import ScoreSheets

log = logging.getLogger(__name__)

_AT_A_SHEET = (
    requests.SetDealer,
    requests.EnterRound,
    requests.CorrectRound,
    requests.StartGame,
    requests.StopScoring,
)


class ScorekeepingFeature(Feature):
    def __init__(self, tables: LiveTables, roster: Roster, rng: Random | None) -> None:
        self._tables, self._roster, self._rng = tables, roster, rng or SystemRandom()

    def handle(self, peer: Peer, runner: Runner, person: int, request: requests.Request) -> bool:
        is_own = isinstance(request, requests.KeepScore) or (isinstance(request, _AT_A_SHEET) and self._any())
        return is_own and self._sheets.answer(runner, person, request)

    def arrived(self, person: int, runner: Runner) -> None:
        try:
            if self._any():
                self._sheets.welcome(person, runner)
        except StoreError as error:
            log.error("%s", error)  # they are still let in

    @cached_property
    def _sheets(self) -> "ScoreSheets":
        from .sheets import ScoreSheets

        return ScoreSheets(self._tables, self._roster, self._rng)

    def _any(self) -> bool:
        journal = self._tables.journal
        with explained(journal.path):
            return journal.sql.execute("SELECT 1 FROM score_sheets").fetchone() is not None
