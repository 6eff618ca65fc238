from random import Random

import pytest
from msgspec.structs import replace

from mendikot_shared.rules import Deal, RoundRecord, make_rules, play, replay, view_of
from mendikot_shared.rules.notation import parse_cards
from mendikot_shared.study.analysis import Loss, analyse
from mendikot_shared.study.findings import Standing, Turn
from mendikot_shared.study.manners import fault_in
from mendikot_shared.study.review import review_of, turns_of
from tests.support.game.bot_rounds import name_of, random_round, view_after
from tests.support.game.positions import played_out, positions, question


def review(round_, seat=0):
    turns = turns_of(round_.rules, RoundRecord(round_.deal, round_.moves), seat)
    return review_of(seat, map(analyse, turns))


def verdict(round_, move, deep=False):
    return analyse(Turn(len(round_.moves), view_of(round_, round_.to_move), move), deep)


def result(round_, move):
    return verdict(round_, move).point


def test_throwing_the_ace_that_would_catch_the_last_ten_is_a_turning_point():
    found = review(played_out(play(question("remember"), "AC")))
    point = next(point for point in found.points if point.trick == 11)
    assert (point.good, point.played, point.other, point.number) == (False, "AC", "AH", 47)
    assert point.chances[0] < point.chances[1]
    assert found.chances[-1] == 0


def test_a_fall_that_a_move_causes_is_not_called_luck_and_a_forced_move_is_never_blamed():
    assert verdict(question("remember"), "AC").own_part < -0.15
    assert verdict(question("follow"), "3S").own_part == 0


def test_taking_the_last_ten_is_praised_with_its_reason():
    point = result(question("scoring"), "4S")
    assert (point.good, point.other, point.reason.code) == (True, "7C", "win_ten")


def test_bad_luck_is_no_mistake():
    """The ten in the suit that everyone has followed is the one to lead, though here it gets trumped."""
    seen = question("voids")
    swap = {"5C": "6D", "6D": "5C"}
    hands = tuple(tuple(swap.get(card, card) for card in hand) for hand in seen.deal.hands)
    unlucky = replay(seen.rules, replace(seen.deal, hands=hands), (*seen.moves, "TC", "6S", "3C", "8C"))
    assert "TC" in unlucky.tens[1]
    assert all(point.good for point in review(played_out(unlucky)).points if point.played == "TC")


def test_a_turn_always_gets_the_same_verdict_and_a_deep_look_agrees_on_a_plain_mistake():
    first, again, deep = (verdict(question("protect"), "TH", deep) for deep in (False, False, True))
    assert first == again
    assert deep.ranking != first.ranking
    assert [(one.is_deep, one.point.other) for one in (first, deep)] == [(False, "6H"), (True, "6H")]


def test_under_any_rules_a_turning_point_has_the_rankings_figures_and_no_equal_figure_is_called_worse():
    rng, points = Random(1), 0
    for round_ in positions(60, seed=4, each_round=1)[::2]:
        legal = view_of(round_, round_.to_move).legal
        found = verdict(round_, rng.choice(legal))
        best, ranked = found.ranking[0], {one.move: one for one in found.ranking}
        assert sorted(ranked) == sorted(legal)
        for one in found.ranking:
            is_level = one.standing is Standing.LEVEL
            assert one.figures == best.figures if is_level else best.figures.lead_over(one.figures)
        point, is_worse = found.point, ranked[found.played].standing is Standing.WORSE
        assert is_worse == bool(point and not point.good)
        if point:
            points += 1
            assert point.chances == (found.chance, ranked[point.other].figures.chance)
    assert points >= 3


def test_of_level_cards_under_an_ace_the_smallest_is_ranked_first():
    view = view_after("AC 2C 4C", "7C 6C 5C 3C AS KS 4S 9H 8H 2H 8D 7D 3D", 3)
    assert analyse(Turn(3, view, "6C")).ranking[0].move == "3C"


def test_a_forced_move_is_no_turning_point():
    assert result(question("follow"), "3S") is None


def test_a_difference_must_be_both_large_and_beyond_the_noise():
    assert Loss(size=0.3, error=0.05, bar=0.16).is_clear
    assert not Loss(size=0.3, error=0.15, bar=0.16).is_clear
    assert not Loss(size=0.1, error=0.01, bar=0.16).is_clear


@pytest.mark.parametrize(
    "rules",
    [
        make_rules(players=6, packs=1, trump="band-ask"),
        make_rules(players=8, packs=1, trump="call", game="dehla-pakad", scoring="kots"),
        make_rules(players=8, packs=1, trump="cut-five", tie="non-dealers"),
    ],
    ids=name_of,
)
def test_a_round_played_at_random_has_at_most_three_points_all_of_them_the_seats_own(rules):
    *before, round_ = random_round(rules, Random(2))
    found = review(round_, round_.eldest)
    assert len(found.chances) == rules.tricks
    assert all(0 <= chance <= 1 for chance in found.chances)
    assert len(found.points) <= 3
    for point in found.points:
        view = view_of(before[point.number], round_.eldest)
        assert round_.moves[point.number] == point.played != point.other
        assert {point.played, point.other} <= set(view.legal)


@pytest.mark.parametrize(
    ("step", "played", "better", "code"),
    [
        ("protect", "TH", "6H", "gave_ten"),
        ("voids", "TH", "4D", "risked_ten"),
        ("scoring", "7C", "4S", "missed_ten"),
        ("count", "5C", "3H", "missed_trick"),
        ("feed", "3D", "TD", "missed_feed"),
        ("strong_suit", "2C", "3H", "short_trump"),
        ("hide", "hide 4D", "hide 3H", "short_trump"),
        ("remember", "AC", "AH", ""),
    ],
)
def test_a_fault_is_named(step, played, better, code):
    assert fault_in(view_of(question(step), 0), played, better).code == code


def test_a_ten_thrown_into_the_pile_is_a_mistake_even_when_the_chances_barely_move(monkeypatch):
    # How far the chances move depends on the bots' weights, so here no move of theirs is far enough.
    monkeypatch.setattr("mendikot_shared.study.analysis.LOST_TEN", 4)
    rules = make_rules(game="dehla-pakad", players=6, packs=1, trump="open", tie="non-dealers")
    hands = (
        "6C AS QC 5H TH 6D QS 9D, KD 5D 5S QH 7H JS 9H TC, 4C 6H 8S KS 8C AH 7C QD, "
        "8D 5C 3C AC JD 7S 4H 7D, 3S KH 3D 4D JC TD 6S 9S, 9C 4S JH 8H KC TS AD 3H"
    )
    deal = Deal(3, tuple(tuple(hand.split()) for hand in hands.split(",")), "9H")
    point = result(replay(rules, deal, parse_cards("JC KC 6C TC 4C 3C AD 6D 5D QD 7D")), "TD")
    assert (point.good, point.fault.code) == (False, "gave_ten")
