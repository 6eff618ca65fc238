"""The finished rounds of the match and the night's standings, fetched as they fall due and kept."""

import time

from mendikot_protocol import requests
from mendikot_protocol.replies import FinishedRound, Refused, Reply, Rounds, Standings, State, TableInfo

from .link import Link, Route
from .storage import Bookmark


class Ledger:
    def __init__(self, route: Route, place: str | None) -> None:
        self.rounds: list[FinishedRound] = []
        self.standings: Standings | None = None
        self._route, self._place = route, place  # with no place, nothing is kept
        self._match: int | None = None
        self._finished = 0
        self._stage: object = None
        self._standings_due = False

    @property
    def up_to_date(self) -> bool:
        return len(self.rounds) >= self._finished and not self._standings_due

    def ask_again(self) -> None:
        """Answers may have been lost with a connection."""
        self._stage = None

    def follow(self, link: Link, reply: Reply) -> None:
        match reply:
            case State(table=table):
                self._follow_table(link, table)
            case Rounds() if reply.rounds and (reply.match, reply.start) == (self._match, len(self.rounds)):
                self.rounds += reply.rounds
                self._fetch(link)
            case Refused(request="get_rounds" | "get_standings"):
                self._finished, self._standings_due = len(self.rounds), False
            case Standings():
                self.standings, self._standings_due = reply, False
                if self._place and reply.rows:
                    self._route.storage.keep_night(self._route.server, reply)

    def _follow_table(self, link: Link, table: TableInfo) -> None:
        match = table.match
        stage = table.id, table.phase, link.seat, match and (match.id, match.round)
        if stage == self._stage:
            return
        self._stage = stage
        if (match.id if match else None) != self._match:
            self._match, self.rounds = match.id if match else None, []
        self._finished = match.round - (match.result is None) if match else 0
        self._fetch(link)
        if table.phase != "playing" or self.standings is None:
            self._standings_due = link.send(requests.GetStandings())
        if self._place and not link.watch:
            bookmark = None
            if match and match.winner is None and link.seat is not None:
                bookmark = Bookmark(
                    self._place, link.given_name, time.time(), match.round, match.score, table.id
                )
            self._route.storage.keep_bookmark(self._route.server, bookmark)

    def _fetch(self, link: Link) -> None:
        if len(self.rounds) < self._finished:
            link.send(requests.GetRounds(len(self.rounds)))
