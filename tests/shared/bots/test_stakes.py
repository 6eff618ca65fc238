"""What a round's results are worth as the match stands, and what the bots make of it."""

from random import Random

import numpy as np
import pytest

from mendikot_shared.bots import MatchState, choose
from mendikot_shared.bots.playout import TERMS, term_weights
from mendikot_shared.bots.stakes import RESULTS, _after, _game, stakes_for, usual_stakes
from mendikot_shared.rules import Tally, make_rules, shuffle, start, view_of
from mendikot_shared.rules.scoring import result_of
from tests.support.game.bot_rounds import random_round

KOTS = make_rules(scoring="kots")
CLOCK = make_rules(minutes=30)


def stakes(rules, score=(0, 0), run=(0, 0), rounds=0, seconds=0, seat=0):
    view = view_of(start(rules, shuffle(rules, 0, Random(1))), seat)
    return dict(zip(RESULTS, stakes_for(view, MatchState(Tally(score, run), rounds, seconds)), strict=True))


def appetite(worth):
    """What a mendikot adds to a win, against what a win adds to a loss."""
    return (worth[2] - worth[1]) / (worth[1] - worth[-1])


@pytest.mark.parametrize(
    ("rules", "standing"),
    [
        (make_rules(), {"score": (4, 3)}),
        (make_rules(), {"score": (3, 4), "seat": 1}),
        (make_rules(deals=4), {"score": (2, 2), "rounds": 3}),
        (KOTS, {"run": (6, 0)}),
        (CLOCK, {"score": (3, 3), "rounds": 6, "seconds": 1790}),
    ],
)
def test_a_mendikot_is_worth_little_when_a_win_is_enough(rules, standing):
    assert 0 < appetite(stakes(rules, **standing)) < appetite(stakes(rules)) / 4


def test_a_mendikot_is_worth_every_risk_when_nothing_else_will_do():
    rules, behind = CLOCK, (2, 4)
    assert appetite(stakes(rules, behind, rounds=6, seconds=1790)) > 4
    assert appetite(stakes(rules, behind, rounds=1, seconds=200)) < 4


@pytest.mark.parametrize("score", [(0, 0), (0, 4), (98, 0), (0, 98), (120, 7)])
@pytest.mark.parametrize("rules", [make_rules(target=99), KOTS, CLOCK, make_rules(players=8)])
def test_a_better_result_is_never_worth_less(rules, score):
    worth = list(stakes(rules, score).values())
    assert worth == sorted(worth)
    assert worth[3] > worth[2]


@pytest.mark.parametrize("rules", [make_rules(), KOTS])
def test_the_weighted_terms_give_back_the_stakes(rules):
    assert term_weights(rules, usual_stakes(rules)) == pytest.approx([1, 0, 0, 0, 0], abs=1e-6)
    wanted = np.array([-5, -1, -0.5, 0, 0.1, 7])
    found = TERMS[rules.scoring][np.add(RESULTS, 3)] @ term_weights(rules, tuple(wanted))
    assert np.diff(found) == pytest.approx(np.diff(wanted), abs=1e-5)


@pytest.mark.parametrize("run", [-6, -2, 0, 3, 6])
@pytest.mark.parametrize("rules", [make_rules(), KOTS])
def test_the_look_ahead_scores_a_round_as_the_rules_do(rules, run):
    run *= rules.scoring == "kots"
    for result, tens, tricks in zip(RESULTS, (0, 0, 1, 3, 4, 4), (0, 5, 5, 5, 5, 13), strict=True):
        before = Tally((1, 2), (max(run, 0), max(-run, 0)))
        after = result_of(rules, 0, (tens, 4 - tens), (tricks, 13 - tricks), before).tally
        assert _after(_game(rules), 1, 2, run, result) == (*after.score, after.run[0] - after.run[1])


def test_a_bot_plays_some_cards_differently_when_only_a_mendikot_will_do():
    rules, changed = make_rules(deals=4), 0
    for round_ in (round_ for seed in range(3) for round_ in random_round(rules, Random(seed))[:12]):
        view = view_of(round_, round_.to_move)
        behind = MatchState(Tally((0, 2) if view.seat % 2 == 0 else (2, 0)), rounds=3)
        changed += choose(view, "club", Random(1), match=behind) != choose(view, "club", Random(1))
    assert changed
