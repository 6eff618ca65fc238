"""Options, packs, and cards as people type them."""

from collections import Counter

import pytest

from mendikot_shared.rules import RulesError, make_rules, parse_card, parse_move
from mendikot_shared.rules.options import change_rule


@pytest.mark.parametrize(
    ("players", "packs", "cards", "each", "tens"),
    [(4, 1, 52, 13, 4), (6, 2, 78, 13, 8), (8, 2, 104, 13, 8), (6, 1, 48, 8, 4), (8, 1, 48, 6, 4)],
)
def test_the_packs(players, packs, cards, each, tens):
    rules = make_rules(players=players, packs=packs)
    assert (len(rules.pack), rules.tricks, rules.tens) == (cards, each, tens)
    assert sum(card[0] == "T" for card in rules.pack) == tens


def test_the_cards_left_out():
    six = Counter(make_rules(players=6).pack)
    assert [six[card] for card in ("4S", "5S", "5H", "5C", "5D")] == [0, 2, 2, 1, 1]
    assert not any(card[0] == "2" for card in make_rules(players=8, packs=1).pack)


def test_defaults_follow_the_options_that_they_hang_on():
    assert (make_rules().packs, make_rules(players=6).packs) == (1, 2)
    assert (make_rules().target, make_rules(scoring="kots").target) == (5, 1)
    assert change_rule(make_rules(players=6), "players", 4).packs == 1
    assert change_rule(make_rules(players=6, packs=1), "players", 8).packs == 1
    assert change_rule(make_rules(target=8), "scoring", "kots").target == 1


def test_options_are_read_as_people_write_them():
    assert make_rules(game=" Dehla Pakad ", trump="BAND_ASK", players="6", target=3.0) == make_rules(
        game="dehla-pakad", trump="band-ask", players=6, target=3
    )


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({"players": 5}, "4, 6 or 8"),
        ({"packs": 2}, "four players use one pack"),
        ({"packs": True}, "1 or 2"),
        ({"trump": ["cut"]}, "call or cut-five"),
        ({"target": 100}, "from 1 to 99"),
        ({"minutes": 0}, "from 1 to 1440"),
        ({"minutes": 1.5}, "a whole number"),
    ],
)
def test_an_impossible_option_is_told_what_is_possible(options, advice):
    with pytest.raises(RulesError, match=advice):
        make_rules(options)


@pytest.mark.parametrize("typed", ["TH", "th", "10h", "h10", "10♥", "♡ 10", "10❤️", "Ten of Hearts", "１０Ｈ"])
def test_a_card_however_it_is_typed(typed):
    assert parse_card(typed) == parse_move(typed) == "TH"


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("Hide 7♣", "hide 7C"),
        (" ASK ", "ask"),
        ("call spades", "call S"),
        ("1H", None),
        ("hide", None),
        ("", None),
    ],
)
def test_a_move_however_it_is_typed(typed, move):
    assert parse_move(typed) == move
