"""The draw, for every size of room."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mendikot_protocol.evening import Plan
from mendikot_server.evening import machine
from mendikot_server.evening.model import Entrant, Evening, GameTable
from mendikot_server.table.model import new_table
from mendikot_shared.rules import Rules
from tests.support.draws import drawn, oppositions, partnerships

SIZES = range(4, 41)


def after_a_game(evening, luck):
    check_seats(evening)
    evening = machine.open_game(evening, [GameTable(n, n, seats) for n, seats in enumerate(evening.upcoming)])
    return machine.finish_game(evening, [one.id for one in evening.active], {}, luck)


def check_seats(evening):
    seated = [person for seats in evening.upcoming for person in seats if person]
    assert sorted(seated) == sorted(one.id for one in evening.active)
    assert all(len(seats) == 4 and any(seats) for seats in evening.upcoming)


def whole_evening(plan, people):
    """Every table of every game."""
    luck = Random(people)
    evening = drawn(plan, people, luck)
    while not evening.over:
        assert len(evening.upcoming) == -(-people // 4)
        evening = after_a_game(evening, luck)
    return [table.seats for game in evening.games for table in game.tables]


def with_a_bot_partner(tables):
    return Counter(seats[n] for seats in tables for n in range(4) if seats[n] and not seats[n - 2])


def spread(counts, people):
    return max(counts[n] for n in range(1, people + 1)) - min(counts[n] for n in range(1, people + 1))


@pytest.mark.parametrize("people", SIZES)
def test_a_usual_evening_repeats_no_partner_and_shares_out_the_bots(people):
    tables = whole_evening(Plan("progressive", games=min(4, people - 1)), people)
    assert set(partnerships(tables).values()) == {1}
    assert spread(with_a_bot_partner(tables), people) <= 1
    at_bots_tables = Counter(person for seats in tables if None in seats for person in seats)
    assert spread(at_bots_tables, people) <= (1 if people >= 12 else 2)
    assert max(oppositions(tables).values()) <= (1 if people >= 16 else 2 if people >= 7 else 3)


@pytest.mark.parametrize("people", [4, 5, 6, 7, 8, 9, 12, 13, 14, 16, 20, 24])
def test_everyone_partners_everyone_once_before_anyone_twice(people):
    tables = whole_evening(Plan("progressive", games=people - 1 + people % 2), people)
    assert partnerships(tables) == Counter(map(frozenset, combinations(range(1, people + 1), 2)))
    assert spread(with_a_bot_partner(tables), people) == 0
    if people in (4, 8, 12, 16, 20):
        assert set(oppositions(tables).values()) == {2}


@pytest.mark.parametrize("people", SIZES)
@pytest.mark.parametrize("long", [False, True])
def test_pairs_stay_together_and_meet_each_other_once_before_twice(people, long):
    all_meet = 2 * -(-people // 4) - 1
    games = all_meet if long else min(4, all_meet)
    tables = whole_evening(Plan("pairs", games), people)
    assert list(partnerships(tables).values()) == [games] * (people // 2)
    assert set(Counter(map(frozenset, tables)).values()) == {1}


@pytest.mark.parametrize("format_", ["progressive", "pairs"])
def test_the_largest_room_repeats_no_opponent_or_changing_partner(format_):
    luck, people = Random(0), tuple(Entrant(person, "Guest") for person in range(1, 129))
    evening = Evening(id=1, plan=Plan(format_, games=12), room=1, entrants=people)
    evening = machine.start(evening, new_table(1, Rules(), "easy", "instant"), luck)
    while not evening.over:
        evening = after_a_game(evening, luck)
    tables = [seats for seating in evening.past for seats in seating]
    assert set(partnerships(tables).values()) == {12 if format_ == "pairs" else 1}
    assert set(oppositions(tables).values()) == {1}


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.sampled_from(["progressive", "pairs"]),
    st.sampled_from(SIZES),
    st.lists(st.tuples(st.integers(0, 2), st.integers(0, 2)), min_size=3, max_size=4),
    st.integers(),
)
def test_people_come_late_and_go_home(format_, people, comings_and_goings, seed):
    luck, newcomers = Random(seed), iter(range(100, 200))
    evening = drawn(Plan(format_, games=len(comings_and_goings)), people, luck)
    smallest = people
    for coming, going in comings_and_goings:
        assert sum(seats.count(None) for seats in evening.upcoming) < 4
        for one in luck.sample(evening.active, min(going, len(evening.active) - 1)):
            evening = machine.leave(evening, one.id)
        for _ in range(coming):
            evening = machine.enter(evening, Entrant(next(newcomers), "Guest"))
        assert len(evening.active) <= 40
        smallest = min(smallest, len(evening.active))
        evening = after_a_game(evening, luck)
    assert len({one.name for one in evening.entrants}) == len(evening.entrants)
    tables = [table.seats for game in evening.games for table in game.tables]
    if format_ == "progressive" and smallest >= 8:
        assert set(partnerships(tables).values()) == {1}
        assert set(with_a_bot_partner(tables).values()) <= {1}


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from(["progressive", "pairs"]), st.lists(st.integers(1, 4), min_size=1, max_size=6))
def test_people_who_share_a_device_share_a_table(format_, parties):
    devices, luck = [f"device {n}" for n, size in enumerate(parties) for _ in range(size)], Random(0)
    evening = drawn(Plan(format_, games=2), len(devices), luck, devices)
    while not evening.over:
        at = {(devices[p - 1], number) for number, seats in enumerate(evening.upcoming) for p in seats if p}
        assert len(at) == len(parties)
        evening = after_a_game(evening, luck)
