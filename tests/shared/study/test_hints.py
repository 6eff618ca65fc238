from itertools import permutations
from random import Random

import pytest

from mendikot_shared.bots.counting import Count
from mendikot_shared.bots.neural import Networks
from mendikot_shared.rules import legal_moves, view_of
from mendikot_shared.study.contrasts import deciding_reason
from mendikot_shared.study.hints import suggest
from mendikot_shared.study.reasons import reason_for
from tests.support.game.bot_rounds import EVERY_RULES, STANDARD, random_round, view_after
from tests.support.game.facts import CLAIMS, is_true
from tests.support.game.positions import positions, question
from tests.support.game.rivals import CONTRASTS, breaks_manners, holds, is_settled


def hint(moves, hand, seat, rules=STANDARD):
    return suggest(view_after(moves, hand, seat, rules), Random(1))


def test_a_thousand_hints_are_legal_true_and_mannerly_and_most_say_what_decided_them():
    rng, explained = Random(1), 0
    for round_ in positions(1000, seed=1):
        suggestion = suggest(view_of(round_, round_.to_move), rng, out_of_time=lambda: True)
        assert suggestion.move in legal_moves(round_)
        assert not suggestion.why.code or holds(round_, suggestion.move, suggestion.why, suggestion.rival), (
            round_,
            suggestion,
        )
        assert suggestion.general.code in ("", *CLAIMS)
        assert not breaks_manners(round_, suggestion.move), (round_, suggestion)
        explained += bool(suggestion.why.code)
    assert explained >= 920


def test_last_under_an_ace_the_hint_is_the_smallest_card_and_says_why():
    suggestion = hint("AC 2C 4C", "QC 7C 6C 5C 3C AS KS 4S 9H 8H 2H 7D 3D", 3)
    assert (suggestion.move, suggestion.why.code) == ("3C", "cannot_win")


def test_a_ten_is_kept_from_a_trick_that_is_lost():
    suggestion = hint("AH 2H 4H", "TH 5H QC 7C 6C 5C 3C AS KS 4S 9D 7D 3D", 3)
    assert (suggestion.move, suggestion.why.code) == ("5H", "keep_ten")


def test_a_small_card_that_cannot_be_beaten_is_said_to_be_a_trump():
    suggestion = hint("5S 6S 3H", "KS 9S 4S QC 7C 6C 5C 3C 9H 8H 9D 7D 3D", 3)
    assert (suggestion.move, suggestion.why.code, suggestion.why.values["suit"]) == ("4S", "trumped", "H")
    assert suggestion.general.code == "cannot_win"


def test_between_two_suits_of_three_the_reason_is_the_share_of_what_is_left():
    moves = "AC 2C 3C 4C KC 5C 6C 7C AS 2S 3S"
    count = Count(view_after(moves, "4C 7C JC 9C 8C 9H 5H 3H", 3))
    reason = deciding_reason(count, "8C", "3H")
    assert (reason.code, reason.values) == ("trump_share", {"suit": "C", "count": 3, "left": 5})


def test_a_decided_round_is_said_to_be_so():
    rng = Random(1)
    rounds = (round_ for _ in range(20) for round_ in random_round(STANDARD, rng)[:-1])
    settled = next(round_ for round_ in rounds if len(legal_moves(round_)) > 1 and is_settled(round_))
    assert suggest(view_of(settled, settled.to_move), rng).why.code == "decided"


def test_a_hint_stops_testing_two_close_moves_when_its_time_is_up(monkeypatch):
    views = (view_of(round_, round_.to_move) for round_ in positions(150, seed=1))
    view = next(view for view in views if suggest(view, Random(1)).why.code == "level")
    best_moves, cards = Networks.best_moves, []
    monkeypatch.setattr(Networks, "best_moves", lambda *both: cards.append(1) or best_moves(*both))
    assert suggest(view, Random(1), lambda: len(cards) >= 3).move in view.legal
    assert len(cards) == 3


def test_whichever_two_moves_are_compared_the_reason_is_true():
    rng, seen = Random(1), set()
    for rules in EVERY_RULES * 2:
        for round_ in random_round(rules, rng)[:-1]:
            view = view_of(round_, round_.to_move)
            for move, rival in permutations(rng.sample(view.legal, min(2, len(view.legal))), 2):
                reason = deciding_reason(Count(view), move, rival)
                assert not reason.code or holds(round_, move, reason, rival), (round_, move, rival, reason)
                seen.add(reason.code)
    assert set(CONTRASTS) - seen == {"decided", "level"}


@pytest.mark.parametrize(
    ("step", "move"), [("protect", "TH"), ("protect", "QH"), ("feed", "3D"), ("partners", "KH")]
)
def test_the_checker_catches_bad_manners(step, move):
    assert breaks_manners(question(step), move)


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
    assert deciding_reason(Count(view), "AD", "8D").code == "fight_for_ten"
    assert deciding_reason(Count(view), "AD", "JD").code == "top_card"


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
