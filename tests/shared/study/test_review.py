from random import Random

import pytest
from msgspec.structs import replace

from mendikot_shared.rules import Deal, RoundRecord, make_rules, play, replay, view_of
from mendikot_shared.rules.notation import parse_cards
from mendikot_shared.study.evaluation import Gap, MoveEvaluation
from mendikot_shared.study.manners import fault_in
from mendikot_shared.study.review import review_round
from tests.support.game.bot_rounds import name_of, random_round
from tests.support.game.positions import played_out, question


def review(round_, seat=0):
    *progress, found = review_round(round_.rules, RoundRecord(round_.deal, round_.moves), seat)
    assert progress == sorted(progress)
    assert 0 < progress[0] <= progress[-1] <= 1
    return found


def result(round_, move):
    evaluation = MoveEvaluation(len(round_.moves), view_of(round_, round_.to_move), move, Random(1))
    evaluation.sample()
    while evaluation.priority:
        evaluation.sample()
    return evaluation.result()


def test_throwing_the_ace_that_would_catch_the_last_ten_is_a_turning_point():
    found = review(played_out(play(question("remember"), "AC")))
    point = next(point for point in found.points if point.trick == 11)
    assert (point.good, point.played, point.other, point.number) == (False, "AC", "AH", 47)
    assert point.chances[0] < point.chances[1]
    assert found.chances[-1] == 0


def test_a_fall_that_a_move_causes_is_not_called_luck_and_a_forced_move_is_never_blamed():
    evaluation = MoveEvaluation(47, view_of(question("remember"), 0), "AC", Random(1))
    forced = MoveEvaluation(3, view_of(question("follow"), 0), "3S", Random(1))
    for one in (evaluation, forced):
        one.sample()
    assert evaluation.own_part < -0.15
    assert forced.own_part == 0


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


def test_a_review_that_is_out_of_time_still_finds_a_plain_mistake():
    lost = played_out(play(question("remember"), "AC"))
    *progress, found = review_round(lost.rules, RoundRecord(lost.deal, lost.moves), 0, lambda: True)
    assert len(progress) == 13
    assert "AC" in [point.played for point in found.points if not point.good]


def test_a_forced_move_is_no_turning_point():
    assert result(question("follow"), "3S") is None


def test_a_difference_must_be_both_large_and_beyond_the_noise():
    assert Gap(size=0.3, error=0.05, bar=0.16).is_clear
    assert not Gap(size=0.3, error=0.15, bar=0.16).is_clear
    assert not Gap(size=0.1, error=0.01, bar=0.16).is_clear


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
    positions = random_round(rules, Random(2))
    round_ = positions[-1]
    found = review(round_, round_.eldest)
    assert len(found.chances) == rules.tricks
    assert all(0 <= chance <= 1 for chance in found.chances)
    assert len(found.points) <= 3
    for point in found.points:
        view = view_of(positions[point.number], round_.eldest)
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
    monkeypatch.setattr("mendikot_shared.study.evaluation.LOST_TEN", 4)
    rules = make_rules(game="dehla-pakad", players=6, packs=1, trump="open", tie="non-dealers")
    hands = (
        "6C AS QC 5H TH 6D QS 9D, KD 5D 5S QH 7H JS 9H TC, 4C 6H 8S KS 8C AH 7C QD, "
        "8D 5C 3C AC JD 7S 4H 7D, 3S KH 3D 4D JC TD 6S 9S, 9C 4S JH 8H KC TS AD 3H"
    )
    deal = Deal(3, tuple(tuple(hand.split()) for hand in hands.split(",")), "9H")
    point = result(replay(rules, deal, parse_cards("JC KC 6C TC 4C 3C AD 6D 5D QD 7D")), "TD")
    assert (point.good, point.fault.code, point.in_tens) == (False, "gave_ten", True)
