"""Who sits out, and where the others sit. No bot plays, so every table has four people."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from random import Random
from typing import TypeAlias

from .. import amending, pairing, schedule
from ..model import SEATS, Evening, Seating, Seats

Party: TypeAlias = tuple[int, ...]  # a person, or a fixed pair: those who sit down or sit out together
Places: TypeAlias = list[Party | None]  # at one table

_EFFORT = 60  # divided by the number of people, this is how many more choices of who sits out are tried


def drawn(evening: Evening, rng: Random) -> Evening:
    """Draw the next game. Those who have missed the fewest games sit out."""
    evening = _paired(evening)
    seating = schedule.draw_with_a_bye(evening.plan, evening.active, evening.past, rng) or _best_draw(
        evening, rng
    )
    return evening.but(upcoming=seating, announced=seating, moved=frozenset())


def amended(evening: Evening) -> Evening:
    """Fill the seats of those who have gone from those who were to sit out.

    If they are too few the last table is broken up, so that no number changes. Four more make a table.
    Anyone else is moved only to spare one of those an old partner.
    """
    evening = _paired(evening)
    parties, size = _parties(evening), _places(evening)
    tables = _kept(evening, parties)[: len(parties) // size]
    seated = {one for table in tables for party in table for one in party or ()}
    waiting = _in_turn(evening, [party for party in parties if party[0] not in seated])
    meetings, missed = schedule.Meetings(evening.past, {}, size == 2), _missed(evening)
    while len(tables) < len(parties) // size:
        tables.append([None] * size)

    def cost(table: Places) -> int:
        return meetings.cost(*schedule.pairs_of(_seats(table)))

    for number, table in enumerate(tables):
        if free := table.count(None):
            ways = permutations(waiting[: 2 * SEATS], free)  # more would only be slower
            chosen = min(ways, key=lambda way: (-sum(missed[one[0]] for one in way), cost(_with(table, way))))
            tables[number], waiting = _with(table, chosen), [one for one in waiting if one not in chosen]
    seating = tuple(map(_seats, tables))
    if evening.plan.format != "pairs":
        seating = amending.with_new_partners(seating, evening.upcoming or (), meetings)
    return evening.but(upcoming=seating)


def _best_draw(evening: Evening, rng: Random) -> Seating:
    """In a small room, who sits out decides who can meet, so a few choices among equals are tried."""
    parties, past = _parties(evening), evening.past
    spare = len(parties) % _places(evening)
    choices = set()
    for _ in range(1 + _EFFORT // (len(evening.active) + 1)):
        in_turn = _in_turn(evening, rng.sample(parties, len(parties)))
        choices.add(tuple(sorted(one for party in in_turn[: len(parties) - spare] for one in party)))
    rooms = ([one for one in evening.active if one.id in playing] for playing in choices)
    draws = [schedule.draw(evening.plan, people, past, rng) for people in rooms]
    return min(draws, key=schedule.Meetings(past, {}, evening.plan.format == "pairs").total_cost)


def _paired(evening: Evening) -> Evening:
    return pairing.all_paired(evening) if evening.plan.format == "pairs" else evening


def _places(evening: Evening) -> int:
    """Count the parties at a table."""
    return 2 if evening.plan.format == "pairs" else SEATS


def _parties(evening: Evening) -> list[Party]:
    """In `pairs`, someone who has no partner is in none."""
    if evening.plan.format != "pairs":
        return [(one.id,) for one in evening.active]
    here = {one.id for one in evening.active}
    pairs = ((one.id, one.partner or 0) for one in evening.active)
    return [(one, partner) for one, partner in pairs if partner in here and one < partner]


def _missed(evening: Evening) -> Counter[int]:
    """Count the games that each person has not played, so that a latecomer is not the next to sit out."""
    played = Counter(one for game in evening.games for s in game.sheets if s.entries for one in s.seats)
    return Counter({one.id: len(evening.games) - played[one.id] for one in evening.active})


def _in_turn(evening: Evening, parties: Sequence[Party]) -> list[Party]:
    """Put first those with the best claim to a seat."""
    missed = _missed(evening)
    return sorted(parties, key=lambda party: -max(missed[one] for one in party))


def _kept(evening: Evening, parties: Sequence[Party]) -> list[Places]:
    """Return the announced tables, less whoever has gone. A new partner joins the one who has a seat."""
    party_of, size = {one: party for party in parties for one in party}, _places(evening)
    tables: list[Places] = []
    for seats in evening.upcoming or ():
        table: Places = [None] * size
        tables.append(table)
        for seat, person in enumerate(seats):
            if table[seat % size] is None and (party := party_of.get(person or 0)):
                table[seat % size] = party if party.index(person) == seat // size else party[::-1]
                party_of = {one: theirs for one, theirs in party_of.items() if one not in party}
    return tables


def _with(table: Places, newcomers: Sequence[Party]) -> Places:
    rest = iter(newcomers)
    return [party or next(rest) for party in table]


def _seats(table: Places) -> Seats:
    """Partners sit opposite each other."""
    return tuple(person for row in zip(*filter(None, table), strict=True) for person in row)
