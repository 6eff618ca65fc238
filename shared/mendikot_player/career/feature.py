"""Handing each finished round of a session to the careers of the people at this device."""

from msgspec.structs import replace

from mendikot_protocol.replies import FinishedRound

from ..core.session.session import Session
from .careers import Careers, SeenMatch


class RoundKeeper:
    """An observer of a session."""

    def __init__(self, session: Session, careers: Careers) -> None:
        self._session, self._careers = session, careers
        self._kept: object = None

    def __call__(self, _: object) -> None:
        session = self._session
        table, rounds = session.table, session.history.rounds
        if not (table and table.match and rounds):
            return
        match = table.match
        winner = match.winner if len(rounds) == match.round else None
        if (stage := (match.id, len(rounds), winner)) == self._kept:
            return
        self._kept = stage
        people = {one.person: one.given_name for one in session.players.all if one.person and not one.watch}
        if people:
            credited = tuple(map(self._with_credits, rounds))
            self._careers.keep(
                SeenMatch(session.endpoint.server, match.id, table.rules, credited, winner, people)
            )

    def _with_credits(self, round_: FinishedRound) -> FinishedRound:
        """An older server does not say whose round it was, so it counts for whoever held the seat."""
        if round_.counts_for:
            return round_
        holders = (
            (player.person,) if player and player.person and player.name == name else ()
            for seat, name in enumerate(round_.record.names)
            for player in [self._session.players.at(seat)]
        )
        return replace(round_, counts_for=tuple(holders))
