"""The part of training that needs no torch, so that a change to the bots cannot quietly break it."""

from itertools import islice

import numpy as np

from mendikot_shared.bots.neural import shipped
from mendikot_shared.bots.reading import Style
from training.reading_examples import examples
from training.selfplay import COURSE, SelfPlay, deal, passes


def test_self_play_gives_examples_that_the_shipped_judge_agrees_with():
    rng = np.random.default_rng(1)
    for rules, by_tips in islice(passes(rng), 1, len(COURSE), 8):
        moves, values = SelfPlay(shipped(), by_tips[:, :8], rng).examples(deal(rules, 8, rng))
        assert moves.tried[:, :2].all()
        # The first move tried is the network's favourite, and a round is worth 2 at most.
        assert (moves.outcomes[:, 0, 0] - moves.outcomes[:, 1, 0]).mean() > 0
        assert 0.3 < abs(values.outcomes[:, 0]).mean() < 2


def test_the_hands_that_the_predictor_learns_from_could_have_made_the_play():
    rng = np.random.default_rng(1)
    for rules, by_tips in islice(passes(rng), 1, len(COURSE), 5):
        for readings, plays in examples(shipped(), deal(rules, 2, rng), by_tips[:, :2], rng):
            assert (readings.held[..., :3].sum(axis=(1, 2)) <= rules.tricks).all()
            sizes = plays.hands.sum(axis=(1, 3))
            assert (sizes == sizes[:, :1]).all()
            assert (plays.chances[:, :, Style.CASUAL] > 0).all()
