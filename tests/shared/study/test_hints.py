from random import Random

import pytest

from mendikot_shared.rules import legal_moves, view_of
from mendikot_shared.study.hints import suggest
from mendikot_shared.study.reasons import reason_for
from tests.shared.bots.rounds import EVERY_RULES, random_round
from tests.shared.study.facts import CLAIMS, is_true
from tests.shared.study.positions import positions, question


def test_a_thousand_hints_are_legal_and_true_and_most_say_why():
    rng, explained = Random(1), 0
    for round_ in positions(1000, seed=1):
        idea = suggest(view_of(round_, round_.to_move), rng, out_of_time=lambda: True)
        assert idea.move in legal_moves(round_)
        assert not idea.reason or is_true(round_, idea.move, idea.reason, idea.values), (round_, idea)
        explained += bool(idea.reason)
    assert explained >= 800


def test_whatever_move_a_bot_may_come_to_prefer_its_reason_is_true():
    rng, seen = Random(1), set()
    for rules in EVERY_RULES * 3:
        for round_ in random_round(rules, rng)[:-1]:
            view = view_of(round_, round_.to_move)
            for move in view.legal:
                reason = reason_for(view, move)
                assert not reason.code or is_true(round_, move, reason.code, reason.values), (
                    round_,
                    move,
                    reason,
                )
                seen.add(reason.code)
    assert seen == {"", *CLAIMS}


@pytest.mark.parametrize(
    ("step", "move", "code", "values"),
    [
        ("follow", "3S", "only_move", {}),
        ("partners", "2H", "partner_winning", {"seat": 2, "card": "AH"}),
        ("tens", "AD", "fight_for_ten", {"ten": "TD"}),
        ("scoring", "4S", "win_ten", {"ten": "TD"}),
        ("hide", "hide 3H", "long_trump", {"suit": "H", "count": 5}),
        ("protect", "6H", "keep_ten", {"ten": "TH"}),
        ("protect", "TH", "", {}),
        ("feed", "TD", "feed_sure", {"seat": 2, "card": "KD"}),
        ("aces", "AC", "hunt_ten", {"ten": "TC"}),
        ("strong_suit", "TH", "cut_with_ten", {"suit": "H"}),
        ("count", "3H", "deciding_trick", {"count": 7}),
    ],
)
def test_the_reason_is_the_one_that_a_teacher_would_give(step, move, code, values):
    reason = reason_for(view_of(question(step), 0), move)
    assert (reason.code, reason.values) == (code, values)


def test_beside_another_move_the_reason_is_one_that_tells_them_apart():
    view = view_of(question("tens"), 0)
    assert reason_for(view, "AD", unlike="8D").code == "fight_for_ten"
    assert reason_for(view, "AD", unlike="JD").code == "top_card"


@pytest.mark.parametrize(
    ("step", "move", "code", "values"),
    [
        ("tens", "JD", "win_ten", {"ten": "TD"}),
        ("protect", "TH", "feed_sure", {"seat": 3, "card": "AH"}),
        ("partners", "KH", "partner_winning", {"seat": 2, "card": "AH"}),
        ("hide", "hide 3C", "long_trump", {"suit": "C", "count": 4}),
        ("voids", "TH", "ten_home", {}),
    ],
)
def test_the_checker_catches_a_false_reason(step, move, code, values):
    assert not is_true(question(step), move, code, values)
