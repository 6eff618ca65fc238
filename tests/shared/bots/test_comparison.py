"""How a bot weighs the network's scores against what its search finds."""

import numpy as np

from mendikot_shared.bots.lookahead import MoveComparison


def comparison_of(*scores, favour=None):
    return MoveComparison(
        np.array(scores), np.array(favour or [0] * len(scores)), doubt=0.05, least_gain=0.002
    )


def test_a_move_far_ahead_needs_no_search():
    comparison = comparison_of(0.5, 0.1, 0.0)
    assert (comparison.is_settled, comparison.leader) == (True, 0)


def test_only_close_rivals_are_searched():
    assert comparison_of(0.5, 0.48, 0.0).running.tolist() == [0, 1]


def test_clear_outcomes_overturn_the_scores_whatever_the_luck_of_the_deals():
    comparison, luck = comparison_of(0.5, 0.48, 0.47), np.random.default_rng(1).normal(size=100)
    comparison.add(np.array([luck, luck - 0.1, luck + 0.2]))
    assert (comparison.is_settled, comparison.leader) == (True, 2)


def test_a_few_wild_outcomes_do_not():
    comparison = comparison_of(0.5, 0.46)
    comparison.add(np.array([[1, -1, -1, 1, -1], [-1, 1, 1, -1, 1]]))
    assert comparison.leader == 0


def test_of_moves_that_come_out_alike_the_expected_one_is_played():
    comparison = comparison_of(0.5, 0.48, favour=[0, 0.006])
    comparison.add(np.ones((2, 200)))
    assert (comparison.is_settled, comparison.leader) == (True, 1)
