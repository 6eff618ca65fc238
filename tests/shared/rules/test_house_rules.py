"""The options `hide`, `whitewashed`, `direction` and `deals`."""

import json
from random import Random

import pytest

from mendikot_shared.rules import (
    Record,
    RoundRecord,
    RulesError,
    Tally,
    make_rules,
    play,
    read_record,
    replay,
    shuffle,
    start,
    view_of,
    write_record,
)
from mendikot_shared.rules.options import OPTIONS, change_rule
from mendikot_shared.rules.scoring import match_winner, result_of

BLIND = make_rules(trump="band", hide="blind")


def test_every_option_is_listed_once():
    assert sorted(OPTIONS) == sorted(BLIND.__struct_fields__)


def test_trump_methods_go_by_their_other_names():
    assert (make_rules(trump="Katte").trump, make_rules(trump=" hide ").trump) == ("cut", "band")


@pytest.mark.parametrize(
    ("options", "advice"),
    [({"hide": "blind"}, "band or band-ask"), ({"deals": 4, "minutes": 20}, "minutes or deals")],
)
def test_options_that_exclude_each_other_are_refused(options, advice):
    with pytest.raises(RulesError, match=advice):
        make_rules(options)


def test_changing_one_option_drops_those_that_it_excludes():
    assert change_rule(BLIND, "trump", "band-ask").is_blind
    assert change_rule(BLIND, "trump", "open") == make_rules(trump="open")
    assert change_rule(make_rules(minutes=20), "deals", 4) == make_rules(deals=4)
    assert change_rule(make_rules(deals=4), "minutes", 20) == make_rules(minutes=20)
    assert change_rule(make_rules(deals=4), "minutes", None) == make_rules(deals=4)


def test_a_blind_card_is_in_no_view_and_in_the_record():
    deal = shuffle(BLIND, 3, Random(1))
    card, before = deal.hands[0][0], start(BLIND, deal)
    after = play(before, *view_of(before, 0).legal)
    for round_ in (before, after):
        assert all(card not in repr(view_of(round_, seat)) for seat in (None, *range(4)))
    assert (len(view_of(after, 0).hand), view_of(after, 0).face_down) == (12, True)
    assert after.moves == (f"hide {card}",)


def test_a_record_may_name_any_of_the_eldests_cards_as_the_blind_one():
    deal = shuffle(BLIND, 3, Random(1))
    assert replay(BLIND, deal, [f"hide {deal.hands[0][5]}"]).hidden == deal.hands[0][5]


@pytest.mark.parametrize(
    ("tens", "tricks", "next_dealer"), [((4, 0), (13, 0), 1), ((4, 0), (12, 1), 3), ((0, 4), (0, 13), 0)]
)
def test_only_a_whitewashed_dealer_passes_the_deal_to_a_partner(tens, tricks, next_dealer):
    rules = make_rules(whitewashed="partner-deals")
    assert result_of(rules, 3, tens, tricks, Tally()).next_dealer == next_dealer
    assert result_of(make_rules(), 3, (4, 0), (13, 0), Tally()).next_dealer == 3


@pytest.mark.parametrize(
    ("score", "rounds", "winner"), [((9, 0), 3, None), ((1, 3), 4, 1), ((2, 2), 4, None), ((3, 2), 5, 0)]
)
def test_a_match_of_deals_ends_after_them_unless_it_is_level(score, rounds, winner):
    assert match_winner(make_rules(deals=4), score, rounds_played=rounds) == winner


@pytest.mark.parametrize(
    "options", [{}, {"hide": "blind"}, {"deals": 3, "whitewashed": "partner-deals", "direction": "clockwise"}]
)
def test_a_record_holds_only_the_house_rules_that_it_uses(options):
    rules = make_rules(options, trump="band")
    written = write_record(Record(rules, (RoundRecord(shuffle(rules, 0, Random(1)), ()),)))
    always = ["game", "players", "packs", "trump", "tie", "scoring", "target"]
    assert list(json.loads(written)["rules"]) == [*always, *options]
    assert read_record(written).rules == rules
