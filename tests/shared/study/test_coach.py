from random import Random

from mendikot_shared.rules import view_of
from mendikot_shared.study.coach import judge
from mendikot_shared.study.ranking import rank_moves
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


def test_a_ranking_has_every_legal_move_with_the_chances_in_order():
    for round_ in positions(60, seed=4, each_round=1)[::7]:
        view = view_of(round_, round_.to_move)
        ranking = rank_moves(view, lambda: True)
        assert sorted(one.move for one in ranking) == sorted(view.legal)
        level = [one for one in ranking if one.is_level]
        assert list(ranking[: len(level)]) == level
        assert len({one.chance for one in level}) == 1
        worse = [one.chance for one in ranking[len(level) :]]
        assert worse == sorted(worse, reverse=True)


def test_of_level_cards_under_an_ace_the_smallest_is_ranked_first():
    view = view_after("AC 2C 4C", "7C 6C 5C 3C AS KS 4S 9H 8H 2H 8D 7D 3D", 3)
    assert rank_moves(view, lambda: True)[0].move == "3C"
