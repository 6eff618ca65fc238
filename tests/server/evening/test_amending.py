"""People who come and go once the seats are announced."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mendikot_protocol.evening import Plan
from mendikot_server.evening import machine
from mendikot_server.evening.model import Entrant, GameTable
from tests.support.draws import drawn, partnerships

FORMATS = ["progressive", "pairs"]


def in_a_break(format_, people, devices=(), **plan):
    return next_game(drawn(Plan(format_, games=9, **plan), people, Random(people), devices))


def places(evening):
    return {
        one: (n, seat) for n, seats in enumerate(evening.upcoming) for seat, one in enumerate(seats) if one
    }


def moved(before, after):
    return {person for person, place in places(before).items() if places(after).get(person, place) != place}


def pairs(evening):
    return {tuple(sorted(pair)) for pair in partnerships(evening.upcoming)}


def leaving(evening, *people):
    for person in people:
        evening = machine.leave(evening, person)
    return evening


def coming(evening, *people, device=None):
    for person in people:
        evening = machine.enter(evening, Entrant(person, "Guest", device))
    return evening


def next_game(evening, during=lambda evening: evening):
    tables = [GameTable(n, n, seats) for n, seats in enumerate(evening.upcoming)]
    return machine.finish_game(during(machine.open_game(evening, tables)), range(200), {}, Random(0))


@pytest.mark.parametrize("format_", FORMATS)
@pytest.mark.parametrize("people", [2, 5, 8, 9, 14, 40])
def test_leaving_and_returning_moves_nobody(format_, people):
    before = in_a_break(format_, people, duplicate=people == 2)
    for leavers in ((1,), (2, people), tuple(filter(None, before.upcoming[0]))):
        without = leaving(before, *leavers)
        assert not moved(before, without) and places(before).keys() - places(without).keys() == set(leavers)
        assert coming(without, *leavers).upcoming == before.upcoming


@pytest.mark.parametrize("format_", FORMATS)
def test_newcomers_take_bots_seats_and_then_share_a_new_table(format_):
    before = in_a_break(format_, 7)
    after = coming(before, 8, 9, 10)
    assert not moved(before, after) and [seats.count(None) for seats in after.upcoming] == [0, 0, 2]
    assert (9, 10) in pairs(after)


@pytest.mark.parametrize("format_", FORMATS)
def test_when_half_the_room_goes_home_only_the_last_tables_are_closed(format_):
    before = in_a_break(format_, 40)
    after = leaving(before, *range(21, 41))
    assert len(after.upcoming) == 6
    at_closed_tables = {person for person in places(after) if places(before)[person][0] >= 6}
    assert moved(before, after) == at_closed_tables


def test_someone_who_returns_is_spared_an_old_partner_by_one_move():
    before = next_game(in_a_break("progressive", 8), lambda playing: leaving(playing, 1))
    (beside_a_bot,) = (one for one, (n, seat) in places(before).items() if not before.upcoming[n][seat - 2])
    old = partnerships(seats for seating in before.past for seats in seating)
    # Whoever has the bot changes places with an old partner of the one who went.
    (partner, *_) = (one for pair in old if 1 in pair for one in pair - {1})
    swap = {partner: beside_a_bot, beside_a_bot: partner}
    before = before.but(upcoming=tuple(tuple(swap.get(one, one) for one in t) for t in before.upcoming))
    after = coming(before, 1)
    assert len(moved(before, after)) == 1
    assert not any(1 in pair and pair in old for pair in partnerships(after.upcoming))


@pytest.mark.parametrize("games_away", [0, 1, 2])
def test_two_from_different_pairs_come_back_to_their_own_partners(games_away):
    evening = in_a_break("pairs", 8)
    chosen, evening = pairs(evening), leaving(evening, 2, 4)
    for _ in range(games_away):
        evening = next_game(evening)
        assert (1, 3) in pairs(evening)
    after = coming(evening, 2, 4)
    assert pairs(after) == pairs(next_game(after)) == chosen
    assert len(moved(evening, after)) == min(games_away, 1)


def test_a_pair_outlasts_a_latecomer_in_one_of_its_seats():
    evening = in_a_break("pairs", 8)
    chosen = pairs(evening)
    evening = next_game(leaving(evening, 2), lambda game: machine.seat_latecomers(coming(game, 9), [9], {}))
    assert (1, 9) in pairs(evening)
    assert pairs(coming(evening, 2)) == chosen


def test_someone_who_returns_during_a_game_sits_opposite_their_own_partner():
    for returning in (2, 4, 6):
        evening = leaving(in_a_break("pairs", 8), 2, 4, 6)
        evening = machine.open_game(evening, [GameTable(n, n, t) for n, t in enumerate(evening.upcoming)])
        evening = machine.seat_latecomers(coming(evening, returning), [returning], {})
        assert frozenset((returning - 1, returning)) in partnerships(evening.past[-1])


@settings(max_examples=100, deadline=None, derandomize=True)
@given(
    st.sampled_from(FORMATS),
    st.lists(st.integers(1, 4), min_size=1, max_size=4),
    st.lists(st.tuples(st.integers(0, 16), st.sampled_from([None, "0", "1", "2"])), max_size=12),
)
def test_devices_and_pairs_stay_together_whoever_comes_and_goes(format_, parties, changes):
    devices = [str(n) for n, size in enumerate(parties) for _ in range(size)]
    evening = in_a_break(format_, len(devices), devices)
    for person, device in changes:
        if person == 0 and len(evening.games) < 8:
            evening = next_game(evening)
        elif person in places(evening) and device is None:
            evening = leaving(evening, person)
        elif person:
            evening = coming(evening, person, device=device)
        at, here = places(evening), {one.id: one for one in evening.active}
        assert sorted(filter(None, sum(evening.upcoming, ()))) == sorted(here)
        sharing = {(one.device, at[one.id][0]) for one in here.values() if one.device}
        assert len(sharing) == len(dict(sharing))
        if format_ == "pairs":
            assert pairs(evening) == {
                (n, one.partner) for n, one in here.items() if one.partner in here and n < one.partner
            }
