"""The appraisal behind hints and reviews."""

from random import Random

import numpy as np
import pytest

from mendikot_shared.bots.search import appraise
from mendikot_shared.rules import Tally, make_rules, play, score_round, view_of
from tests.support.game.bot_rounds import EVERY_RULES, STANDARD, name_of, random_round, view_after


@pytest.mark.parametrize("rules", EVERY_RULES[::7], ids=name_of)
def test_every_legal_move_gets_an_outcome_in_every_deal(rules):
    rng = Random(name_of(rules))
    views = [view_of(round_, round_.to_move) for round_ in random_round(rules, rng)[:-1]]
    for view in (views[0], *[view for view in views if "ask" in view.legal][:1], views[-6]):
        points, wins, tens, net_points = appraise(view, rng, 3)
        assert (np.sign(net_points) == np.sign(points)).all()
        assert tens.shape == points.shape
        assert (2 * tens[wins == 1] >= rules.tens).all()
        assert (2 * tens[wins == 0] <= rules.tens).all()
        assert points.shape == wins.shape == (len(view.legal), 3)
        assert (np.sign(points) == 2 * wins - 1).all()


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("scoring", ["points", "kots"])
def test_the_last_card_is_worth_what_the_rules_score(scoring, seed):
    round_ = random_round(make_rules(scoring=scoring), Random(seed))[-2]
    view = view_of(round_, round_.to_move)
    result = score_round(play(round_, view.legal[0]), Tally())
    sign = 1 if result.winner == view.seat % 2 else -1
    assert appraise(view, Random(1), 2).points.tolist() == [[sign * (result.points or 1 / 7)] * 2]


def test_throwing_a_ten_away_comes_out_worse():
    view = view_after("AS 2S 3S", "TS 9S 4S KH 8H 3H QC 7C 2C JD 9D 6D 4D", 3, STANDARD)
    moves, points = view.legal, appraise(view, Random(1), 200).points
    loss = points[moves.index("4S")] - points[moves.index("TS")]
    assert loss.mean() > 2 * loss.std() / len(loss) ** 0.5


def test_the_same_seed_gives_the_same_appraisal():
    round_ = random_round(STANDARD, Random(1))[28]
    first, second = (appraise(view_of(round_, round_.to_move), Random(2), 20) for _ in range(2))
    assert (first.points == second.points).all()
