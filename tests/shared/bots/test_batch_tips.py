"""The expert's picture of a beginner."""

from random import Random

import pytest

from mendikot_shared.bots.batch_tips import tips_moves
from mendikot_shared.bots.bits import code_of
from mendikot_shared.bots.neural import shipped
from mendikot_shared.bots.playout import advance, finish_round
from mendikot_shared.bots.sampling import DealSampler
from mendikot_shared.rules import shuffle, view_of
from tests.benchmarks import arena
from tests.support.game.batches import batch_of
from tests.support.game.bot_rounds import EVERY_RULES, STANDARD, name_of, random_round


def test_it_plays_the_arenas_tips_but_for_ties():
    rng, agreed = Random(1), []
    for round_ in (round_ for _ in range(4) for round_ in random_round(STANDARD, rng)[:40]):
        view = view_of(round_, round_.to_move)
        plays = [play for trick in (*view.tricks, view.trick) for play in trick.plays(4)]
        line = {"seat": view.seat, "hand": view.hand, "plays": plays, "trump": view.trump and view.trump.suit}
        agreed.append(tips_moves(DealSampler(view).position)[0] == code_of(arena.tips(line)))
    assert sum(agreed) > 0.93 * len(agreed)


@pytest.mark.parametrize("rules", EVERY_RULES[::7], ids=name_of)
def test_its_cards_are_legal(rules):
    def checked(batch):
        moves = tips_moves(batch)
        assert (batch.legal()[moves >> 4, batch.deal] >> (moves & 15) & 1).all()
        return moves

    batch = batch_of(rules, [shuffle(rules, rules.players - 1, Random(seed)) for seed in range(20)])
    advance(batch, shipped().best_moves(batch), checked)
    finish_round(batch, checked)
