"""The ranking. A deal counts once every table has finished it, so a fast table gains nothing by its speed."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from fractions import Fraction

from mendikot_protocol.evening import Placing
from mendikot_shared.rules import Result
from mendikot_shared.rules.position import team_of

from .model import Evening, Game, Played, Results

_BETTER, _SAME = 2, 1


def counted(game: Game, results: Results) -> int:
    """Count the game's deals that every table has finished."""
    return min((len(results.get(table.match, ())) for table in game.tables), default=game.entered_everywhere)


def compare(results: Sequence[Result]) -> list[tuple[int, int]]:
    """Score one duplicate deal: what each table's two teams win against the others who held their cards."""

    def won(result: Result, team: int) -> int:
        own, rivals = _merit(result, team), [_merit(other, team) for other in results]
        return sum(_BETTER * (own > rival) + _SAME * (own == rival) for rival in rivals) - _SAME

    return [(won(result, 0), won(result, 1)) for result in results]


def ranking(evening: Evening, results: Results, faces: Mapping[int, str]) -> tuple[Placing, ...]:
    """Rank the people, the best first. It is empty until a deal counts for somebody."""
    deals = list(_deals(evening, results))
    totals = _totals(deals, evening.plan.duplicate)
    people = [one for one in evening.entrants if one.id in totals or (totals and not one.gone)]

    def merit(person: int) -> tuple[Fraction | int, ...]:
        total = totals[person]
        if evening.plan.duplicate:
            return 2 * total["deals"] >= len(deals), Fraction(total["won"], total["possible"] or 1)
        return True, total["points"], total["tens"], total["tricks"]

    people.sort(key=lambda entrant: merit(entrant.id), reverse=True)
    merits = [merit(entrant.id) for entrant in people]
    return tuple(
        Placing(
            one.id,
            one.name,
            merits.index(own) + 1 if own[0] else None,
            face=faces.get(one.id, ""),
            **totals[one.id],
        )
        for one, own in zip(people, merits, strict=True)
    )


def one_row_each(
    evening: Evening, results: Results, merged: Mapping[int, int], ranked: Container[int]
) -> tuple[Evening, Results]:
    """Count all of a person's IDs as the one that is still playing, and keep only the `ranked` people."""
    person_of = {one.id: merged.get(one.id, one.id) for one in evening.entrants}
    rows = {person_of[one.id]: one.id for one in sorted(evening.entrants, key=lambda one: not one.gone)}
    row_of = {id_: rows[person] for id_, person in person_of.items()}
    entrants = (one for one in evening.entrants if row_of[one.id] == one.id and person_of[one.id] in ranked)

    def credited(played: Played) -> Played:
        seats = (tuple({row_of.get(id_, id_) for id_ in seat}) for seat in played.counts_for)
        return played._replace(counts_for=tuple(seats))

    return evening.but(entrants=tuple(entrants)), {
        match: list(map(credited, deals)) for match, deals in results.items()
    }


def _deals(evening: Evening, results: Results) -> Iterator[list[Played]]:
    """Yield each deal that counts, as every table played it."""
    for game in evening.games:
        for number in range(counted(game, results)):
            yield [results[table.match][number] for table in game.tables]


def _totals(deals: list[list[Played]], duplicate: bool) -> defaultdict[int, Counter[str]]:
    totals: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for tables in deals:
        won = compare([played.result for played in tables]) if duplicate else [(0, 0)] * len(tables)
        # A deal counts once for a person, even if two of their IDs had a seat.
        seats = {
            person: (result, by_team, team_of(seat))
            for (result, counts_for), by_team in zip(tables, won, strict=True)
            for seat, people in enumerate(counts_for)
            for person in people
        }
        for person, (result, by_team, team) in seats.items():
            totals[person].update(
                deals=1,
                points=result.points * (result.winner == team),
                tens=result.tens[team],
                tricks=result.tricks[team],
                won=by_team[team],
                possible=_BETTER * (len(tables) - 1) * duplicate,
            )
    return totals


def _merit(result: Result, team: int) -> tuple[int, int, int]:
    return result.points if result.winner == team else -result.points, result.tens[team], result.tricks[team]
