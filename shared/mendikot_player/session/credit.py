"""Whom a round or a match counts for. The server decides, and sends its answer with each finished round."""

from collections import Counter
from collections.abc import Sequence

from mendikot_protocol.replies import FinishedRound, Standing, Standings, TableInfo

from .people import people_at


def ids_in(row: Standing) -> set[int]:
    """Everyone who is counted in a row of the standings."""
    return {person for person in (row.person, *(alias.person for alias in row.aliases)) if person is not None}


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
        if round_.counts_for:
            return [self.person(person) for seat in round_.counts_for[team::2] for person in seat]
        # Release 1's server does not say who moved. At least a bot that is still playing earns nobody praise.
        seats = self._table.seats[team::2]
        return [self.person(seat.person) for seat in seats if seat.person is not None and not seat.stand_in]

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
            for number, seat in enumerate(self._table.seats if round_.counts_for else ())
            if seat.person is not None and self.person(seat.person) not in counted
        ]

    def names(self, people: Sequence[int]) -> list[str]:
        movers = (mover for round_ in self._rounds for mover in round_.movers)
        known = {mover.person: mover.name for mover in movers if mover.person is not None}
        names = {self.person(person): name for person, name in (known | people_at(self._table)).items()}
        return [names[person] for person in people if person in names]
