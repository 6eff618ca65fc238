"""The seats of an evening with real cards, as people come and go."""

from collections import Counter
from random import Random

import pytest

from mendikot_protocol import requests as ask
from mendikot_protocol.evening import Plan
from mendikot_server.evening import machine, sheets
from mendikot_server.evening.model import Entrant, Evening
from mendikot_server.table.model import new_table
from mendikot_shared.rules import Rules
from tests.support.draws import oppositions, partnerships
from tests.support.real_cards import THREE_TENS


def drawn(count, format_, games, luck):
    evening = Evening(id=1, plan=Plan(format_, games, 1, real_cards=True), room=1)
    for person in range(1, count + 1):
        evening = machine.enter(evening, Entrant(person, f"Guest {person}", device="one laptop"))
    return machine.start(evening, new_table(1, Rules(), "easy", "instant"), luck)


def played(evening, luck):
    game = len(evening.games) + 1
    evening = sheets.start_game(evening, game)
    for table in range(len(evening.games[-1].sheets)):
        evening = sheets.enter_round(evening, ask.EnterRound(game, table + 1, 1, THREE_TENS), "", 1, luck)
    return evening


def places(evening):
    return {one: (t, s) for t, seats in enumerate(evening.upcoming) for s, one in enumerate(seats)}


@pytest.mark.parametrize(
    ("count", "format_", "games"),
    [
        (5, "progressive", 7),
        (7, "progressive", 5),
        (13, "progressive", 4),
        (10, "pairs", 6),
        (127, "progressive", 2),
    ],
)
def test_people_sit_out_in_turn(count, format_, games):
    luck, out = Random(count), Counter()
    evening = drawn(count, format_, games, luck)
    while not evening.over:
        assert len(evening.sitting_out) == count % 4
        assert len(places(evening)) == 4 * len(evening.upcoming) == count - count % 4
        out.update(evening.sitting_out)
        assert max(out.values()) - min(out[one.id] for one in evening.entrants) <= 1
        evening = played(evening, luck)


@pytest.mark.parametrize(
    ("count", "format_", "games"),
    [
        (6, "progressive", 5),
        (9, "progressive", 9),
        (13, "progressive", 13),
        (14, "pairs", 7),
        (15, "pairs", 7),
    ],
)
def test_sitting_out_brings_no_early_repeat(count, format_, games):
    for seed in range(6):
        luck = Random(seed)
        evening = drawn(count, format_, games, luck)
        while not evening.over:
            evening = played(evening, luck)
        tables = [seats for seating in evening.past for seats in seating]
        assert set((oppositions if format_ == "pairs" else partnerships)(tables).values()) == {1}


def test_a_latecomer_is_not_the_next_to_sit_out():
    for seed in range(10):
        luck = Random(seed)
        evening = sheets.start_game(drawn(6, "progressive", 2, luck), 1)
        evening = machine.enter(evening, Entrant(99, "Late"))
        evening = sheets.enter_round(evening, ask.EnterRound(1, 1, 1, THREE_TENS), "", 1, luck)
        assert 99 in places(evening)


@pytest.mark.parametrize("format_", ["progressive", "pairs"])
@pytest.mark.parametrize("seed", range(5))
def test_coming_and_going_in_a_break_moves_only_those_at_a_table_that_is_broken_up(format_, seed):
    luck = Random(seed)
    evening = played(drawn(13, format_, 3, luck), luck)
    for _ in range(60):
        before, person = evening, luck.randrange(1, 19)
        is_here = any(one.id == person for one in evening.active)
        evening = (
            machine.leave(evening, person) if is_here else machine.enter(evening, Entrant(person, "New"))
        )
        old, new, tables = places(before), places(evening), len(evening.upcoming)
        assert len(new) == 4 * tables == len(evening.active) - len(evening.active) % 4
        assert new.keys() | set(evening.sitting_out) == {one.id for one in evening.active}
        moved = {one for one in old if one != person and new.get(one) != old[one] and old[one][0] < tables}
        if format_ == "progressive":
            # Each who is given a seat may change places with one other, to be spared an old partner.
            given = {one for one in new if old.get(one, (tables, 0))[0] >= tables}
            assert len(moved) <= len(given) and moved <= evening.moved
            assert not partnerships(evening.upcoming) & partnerships(evening.past[0]) or tables < 2
            continue
        # Only those whose partner has changed may have to move, or give way to them.
        partners = [{one.id: one.partner for one in it.active} for it in (before, evening)]
        assert all(partners[0][one] != partners[1][one] or partners[0][one] == person for one in moved)
        assert all(partners[1][seats[s]] == seats[s - 2] for seats in evening.upcoming for s in range(4))
