"""The weights belong with the features. Strength is for the benchmarks; these bounds are far below it."""

from importlib.resources import files
from random import Random

import numpy as np
import pytest

from mendikot_shared import bots
from mendikot_shared.bots import neural
from mendikot_shared.bots.playout import finish_round, list_options, outcome, play_trick
from mendikot_shared.rules import make_rules, shuffle
from tests.support.game.batches import batch_of
from tests.support.game.bot_rounds import STANDARD, name_of

NORTH_INDIAN = make_rules(game="dehla-pakad", trump="cut-five")


def dealt(rules, size):
    rng = Random(1)
    return batch_of(rules, [shuffle(rules, rules.players - 1, rng) for _ in range(size)])


@pytest.mark.parametrize(
    "rules", [STANDARD, NORTH_INDIAN, make_rules(players=6, trump="band-ask")], ids=name_of
)
def test_the_player_beats_a_team_that_plays_its_first_legal_card(rules):
    def policy(batch):
        options = list_options(batch.legal())
        first = options.move[np.searchsorted(options.deal, np.arange(len(batch)))]
        return np.where(batch.seat % 2, neural.shipped().best_moves(batch), first)

    batch = dealt(rules, 200)
    finish_round(batch, policy)
    assert (batch.points() < 0).mean() > 0.7


def test_the_judge_foresees_how_rounds_end():
    batch = dealt(STANDARD, 200)
    for _ in range(5):
        play_trick(batch, neural.shipped().best_moves)
    foreseen = neural.shipped().outcomes(batch, np.zeros((4, len(batch)), bool))[:, 0]
    finish_round(batch, neural.shipped().best_moves)
    assert np.corrcoef(foreseen, outcome(batch)[:, 0])[0, 1] > 0.7


def test_the_weights_are_under_two_megabytes():
    assert len(files(bots).joinpath("weights.npz").read_bytes()) < 2_000_000
