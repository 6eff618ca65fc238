from random import Random

import pytest

from mendikot_shared.rules import view_of
from mendikot_shared.study.coach import judge
from mendikot_shared.study.manners import exposed_ten
from tests.support.game.bot_rounds import view_after
from tests.support.game.positions import positions, question
from tests.support.game.rivals import holds


def test_a_ten_under_an_ace_is_warned_of_by_name_and_the_small_card_is_not():
    view = view_after("AH 2H 4H", "TH 5H QC 7C 6C 5C 3C AS KS 4S 9D 7D 3D", 3)
    ((move, warning),) = judge(view, Random(1)).warnings.items()
    assert (move, warning.code, warning.values) == ("TH", "loses_ten", {"seat": 0, "card": "AH", "ten": "TH"})


def test_leaving_a_ten_is_warned_of_and_taking_it_is_praised():
    judgement = judge(view_of(question("scoring"), 0), Random(1))
    assert (judgement.warnings["7C"].code, judgement.praise["4S"].code) == ("leaves_ten", "win_ten")


def test_under_any_rules_some_move_goes_unwarned_and_all_praise_is_true():
    for round_ in positions(120, seed=3, each_round=2):
        view = view_of(round_, round_.to_move)
        judgement = judge(view, Random(1))
        assert set(judgement.warnings) < set(view.legal)
        for move, reason in judgement.praise.items():
            assert move not in judgement.warnings
            assert any(holds(round_, move, reason, rival) for rival in view.legal)


@pytest.mark.parametrize(
    ("moves", "hearts", "code"),
    [
        ("", "TH 5H", "risked_ten"),
        ("4H", "TH 5H", "risked_ten"),
        ("JH", "TH 5H", "gave_ten"),
        ("4H", "TH", ""),  # there is no other card to play
        ("", "AH KH QH JH TH", ""),  # no higher card is out
        ("4H 2H", "TH 5H", ""),  # the third seat is left to the coach's own judgement
    ],
)
def test_a_ten_is_exposed_if_led_or_played_second_under_unseen_cards(moves, hearts, code):
    hand = f"{hearts} QC 7C 6C 5C 3C AS KS 4S 9D 7D 3D 2D".split()[:13]
    view = view_after(moves, " ".join(hand), len(moves.split()))
    assert {move: exposed_ten(view, move).code for move in view.legal} == dict.fromkeys(view.legal, "") | {
        "TH": code
    }
