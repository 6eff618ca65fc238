"""Who is praised for a round or a match. Nobody is praised for what a bot played in their seat."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from mendikot_protocol.replies import FinishedRound, Standings, TableInfo

from ..core.session.people import people_at
from ..core.session.session import Session
from ..text import Text, listed, msg, plural
from .standings import ids_in


class Credit:
    """People who share a row of the standings are one person here too, known by that row's ID."""

    def __init__(
        self, table: TableInfo, rounds: Sequence[FinishedRound], standings: Standings | None
    ) -> None:
        self._table, self._rounds = table, rounds
        rows = standings.rows if standings else ()
        self._rows = {person: row.person for row in rows if row.person for person in ids_in(row)}

    def person(self, person: int) -> int:
        return self._rows.get(person, person)

    def in_round(self, round_: FinishedRound, team: int) -> list[int]:
        return [self.person(person) for seat in round_.counts_for[team::2] for person in seat]

    def in_match(self, team: int) -> list[int]:
        """Those for whom half of the rounds counted, most of them for this team."""
        ours, theirs = (
            Counter(person for round_ in self._rounds for person in self.in_round(round_, side))
            for side in (team, 1 - team)
        )
        return [
            person
            for person, rounds in ours.items()
            if rounds > theirs[person] and 2 * (rounds + theirs[person]) >= len(self._rounds)
        ]

    def left_out(self, round_: FinishedRound) -> list[int]:
        """The seats of people for whom a round does not count."""
        counted = {*self.in_round(round_, 0), *self.in_round(round_, 1)}
        return [
            number
            for number, seat in enumerate(self._table.seats)
            if seat.person is not None and self.person(seat.person) not in counted
        ]

    def names(self, people: Sequence[int]) -> list[str]:
        movers = (mover for round_ in self._rounds for mover in round_.movers)
        known = {mover.person: mover.name for mover in movers if mover.person is not None}
        names = {self.person(person): name for person, name in (known | people_at(self._table)).items()}
        return [names[person] for person in people if person in names]


class Praise(NamedTuple):
    you_won: bool = False  # the match if it is over, or else the round
    well_played: Text | None = None  # to the winners of a match
    not_counted: Text | None = None  # says for whom the round does not count


def praise_of(session: Session, table: TableInfo) -> Praise | None:
    """None until the server has said who played the round that has just ended."""
    match, history = table.match, session.history
    if match is None or match.result is None or len(history.rounds) != match.round:
        return None
    credit, last = Credit(table, history.rounds, history.standings), history.rounds[-1]
    if match.winner is not None:
        winners = credit.in_match(match.winner)
    else:
        winners = [] if match.result.winner is None else credit.in_round(last, match.result.winner)
    # A device that both teams share has no "you".
    here = [credit.person(player.person) for player in session.players.seated if player.person is not None]
    names = credit.names(winners) if match.winner is not None else []
    return Praise(
        you_won=bool(here) and set(here) <= set(winners),
        well_played=msg("Well played, {names}!", names=listed(names)) if names else None,
        not_counted=_not_counted([table.seats[seat].name for seat in credit.left_out(last)]),
    )


def _not_counted(names: list[str]) -> Text | None:
    if not names:
        return None
    return plural(
        "This round does not count for {names}, who played less than half of it.",
        "This round does not count for {names}, who each played less than half of it.",
        len(names),
        names=listed(names),
    )
