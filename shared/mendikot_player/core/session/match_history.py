"""The finished rounds of the match and the night's standings, fetched as they fall due and kept."""

import time

from mendikot_protocol import requests
from mendikot_protocol.replies import FinishedRound, Refused, Reply, Rounds, Standings, State, TableInfo

from ..profile import UnfinishedMatch
from .connection import Connection, Endpoint


class MatchHistory:
    def __init__(self, endpoint: Endpoint, place: str | None) -> None:
        self.rounds: list[FinishedRound] = []
        self.standings: Standings | None = None
        self._endpoint, self._place = endpoint, place  # with no place, nothing is kept
        self._is_address = place == endpoint.transport.address  # which changes if the server moves
        self._match: int | None = None
        self._finished = 0
        self._stage: object = None
        self._standings_due = False

    @property
    def up_to_date(self) -> bool:
        return len(self.rounds) >= self._finished and not self._standings_due

    def ask_again(self) -> None:
        """Fetch afresh at the next state, since answers may have been lost with a connection."""
        self._stage = None

    def follow(self, player: Connection, reply: Reply) -> None:
        match reply:
            case State(table=table):
                self._follow_table(player, table)
            case Rounds() if reply.rounds and (reply.match, reply.start) == (self._match, len(self.rounds)):
                self.rounds += reply.rounds
                self._fetch(player)
            case Refused(request="get_rounds" | "get_standings"):
                self._finished, self._standings_due = len(self.rounds), False
            case Standings() if player.sits:  # a private table has no part in the night
                self.standings, self._standings_due = reply, False
                if self._place and reply.rows:
                    self._endpoint.profile.keep_night(self._endpoint.server, reply)

    def _follow_table(self, player: Connection, table: TableInfo) -> None:
        match = table.match
        stage = table.id, table.phase, player.seat, match and (match.id, match.round)
        if stage == self._stage:
            return
        self._stage = stage
        if (match.id if match else None) != self._match:
            self._match, self.rounds = match.id if match else None, []
        self._finished = match.round - (match.result is None) if match else 0
        self._fetch(player)
        if not table.private and (table.phase != "playing" or self.standings is None):
            self._standings_due = player.send(requests.GetStandings())
        if self._place and not player.watch:
            unfinished = None
            if match and match.winner is None and not table.played_out and player.seat is not None:
                place = self._endpoint.transport.address if self._is_address else self._place
                unfinished = UnfinishedMatch(
                    place, player.given_name, time.time(), match.round, match.score, table.id
                )
            self._endpoint.profile.keep_unfinished_match(self._endpoint.server, unfinished)

    def _fetch(self, player: Connection) -> None:
        if len(self.rounds) < self._finished:
            player.send(requests.GetRounds(len(self.rounds)))
