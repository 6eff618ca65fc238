"""Sampled deals fit the view, and every deal that fits is as likely as its odds say."""

from collections import Counter
from itertools import permutations
from random import Random

import numpy as np
import pytest

from mendikot_shared.bots.batch import Batch
from mendikot_shared.bots.bits import count, ranks_in
from mendikot_shared.bots.features import history_inputs
from mendikot_shared.bots.sampling import DealSampler
from mendikot_shared.rules import view_of
from mendikot_shared.rules.cards import SUITS, rank_of
from tests.support.game.bot_rounds import BLIND_RULES, EVERY_RULES, STANDARD, name_of, random_round


def hand_of(batch: Batch, round_, seat):
    return batch.hands[(seat - round_.trick.leader) % round_.rules.players]


@pytest.mark.parametrize("rules", EVERY_RULES + BLIND_RULES, ids=name_of)
def test_sampled_deals_agree_with_all_that_the_seat_has_seen(rules):
    rng = Random(name_of(rules))
    positions = random_round(rules, rng)[:-1]
    for round_ in (*positions[:2], *rng.sample(positions, 4), positions[-1]):
        view = view_of(round_, round_.to_move)
        sampler = DealSampler(view)
        batch = sampler.deals(sampler.sample(8, np.random.default_rng(1))[0])
        for seat, hand in enumerate(round_.hands):
            assert (count(hand_of(batch, round_, seat)).sum(axis=0) == len(hand)).all()
        for seat, suit in view.voids():
            assert not hand_of(batch, round_, seat)[SUITS.index(suit)].any()
        for card in view.hand:
            assert (
                ranks_in(hand_of(batch, round_, view.seat))[SUITS.index(card[1])] >> rank_of(card) & 1
            ).all()
        assert (count(batch.live).sum(axis=0) == len(rules.pack) - view.played).all()
        assert batch.tens.sum(axis=0).tolist() == [sum(view.tens_won)] * 8
        # The networks that choose are told the same, however the unseen cards lie.
        for sampled, known in zip(history_inputs(batch), history_inputs(sampler.position), strict=True):
            assert (sampled == known).all()


@pytest.mark.parametrize("trump", ["band", "band-ask"])
def test_the_card_turned_up_stays_with_the_eldest(trump):
    rules = next(rules for rules in EVERY_RULES if rules.trump == trump)
    checked = 0
    for round_ in random_round(rules, Random(3))[:-1]:
        if round_.trump and round_.trump.card in round_.hands[round_.eldest]:
            sampler, card = DealSampler(view_of(round_, round_.to_move)), round_.trump.card
            batch = sampler.deals(sampler.sample(8, np.random.default_rng(1))[0])
            assert (hand_of(batch, round_, round_.eldest)[SUITS.index(card[1])] >> rank_of(card) & 1).all()
            checked += 1
    assert checked


@pytest.mark.parametrize("seed", range(4))
def test_weighted_samples_match_a_count_of_every_deal_that_fits(seed):
    round_ = random_round(STANDARD, Random(seed))[44]
    view = view_of(round_, round_.to_move)
    sampler, rng, voids = DealSampler(view), np.random.default_rng(seed), view.voids()
    seats = [(place.seat + view.eldest) % 4 for place in sampler.places]
    odds = rng.uniform(0.3, 3, (6, 3))
    exact = {
        deal: odds[range(6), deal].prod()
        for deal in set(permutations((0, 0, 1, 1, 2, 2)))
        if all((seats[place], card[1]) not in voids for place, card in zip(deal, sampler.cards, strict=True))
    }
    where, log_weights = sampler.sample(20_000, rng, odds)
    found = Counter()
    for deal, weight in zip(where.T.tolist(), np.exp(log_weights), strict=True):
        found[tuple(deal)] += weight
    assert found.keys() == exact.keys()
    for deal, weight in exact.items():
        assert found[deal] / found.total() == pytest.approx(weight / sum(exact.values()), abs=0.01)
