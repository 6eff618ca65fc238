"""The fast copy of the rules does what the real rules do."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from mendikot_shared.bots.bits import NONE, code_of
from mendikot_shared.bots.features import history_inputs
from mendikot_shared.bots.playout import distinct_moves, list_options
from mendikot_shared.bots.sampling import DealSampler
from mendikot_shared.rules import Tally, legal_moves, make_rules, play, score_round, shuffle, view_of
from mendikot_shared.rules.cards import ASK, SUITS
from tests.support.game.batches import batch_of, move_of
from tests.support.game.bot_rounds import BLIND_RULES, EVERY_RULES, begun, name_of


def moves_by_deal(batch, moves):
    found = [set() for _ in range(len(batch))]
    for deal, code in zip(*list_options(moves), strict=True):
        found[deal].add(move_of(code, batch.opening))
    return found


def assert_same(batch, rounds):
    assert moves_by_deal(batch, batch.legal()) == [set(legal_moves(round_)) for round_ in rounds]
    assert batch.seat.tolist() == [round_.to_move for round_ in rounds]
    assert batch.trump.tolist() == [SUITS.index(r.trump.suit) if r.trump else NONE for r in rounds]
    assert batch.tens.T.tolist() == [list(round_.tens_won) for round_ in rounds]
    assert batch.tricks.T.tolist() == [list(round_.tricks_won) for round_ in rounds]
    # A position made from a view must tell the networks all that a replayed one does, and no more.
    if rounds[0].played % 3:
        return
    from_view = DealSampler(view_of(rounds[0], rounds[0].to_move)).position
    for direct, replayed in zip(history_inputs(from_view), history_inputs(batch), strict=True):
        assert direct[..., 0].tolist() == replayed[..., 0].tolist()
    assert from_view.legal()[:, 0].tolist() == batch.legal()[:, 0].tolist()


def assert_rounds_match(rules, deals, rng):
    batch, rounds = batch_of(rules, deals), [begun(rules, deal) for deal in deals]
    while not batch.is_over:
        assert_same(batch, rounds)
        moves = [rng.choice(legal_moves(round_)) for round_ in rounds]
        if ASK in moves:
            batch.ask(np.array(moves) == ASK)
            rounds = [play(r, ASK) if move == ASK else r for r, move in zip(rounds, moves, strict=True)]
            assert_same(batch, rounds)
            moves = [
                rng.choice(legal_moves(r)) if m == ASK else m for r, m in zip(rounds, moves, strict=True)
            ]
        batch.play(np.array([code_of(move) for move in moves]))
        rounds = [play(round_, move) for round_, move in zip(rounds, moves, strict=True)]
    results = [score_round(round_, Tally()) for round_ in rounds]
    assert batch.points().tolist() == [-r.points if r.winner else r.points for r in results]
    return rounds, {result.reason for result in results}


@pytest.mark.parametrize("rules", EVERY_RULES + BLIND_RULES, ids=name_of)
def test_random_rounds_go_as_under_the_real_rules(rules):
    rng = Random(name_of(rules))
    assert_rounds_match(rules, [shuffle(rules, rules.players - 1, rng) for _ in range(10)], rng)


def test_draws_and_whitewashes_score_as_under_the_real_rules():
    rules, rng = make_rules(players=8, packs=1), Random(1)
    _, reasons = assert_rounds_match(rules, [shuffle(rules, 7, rng) for _ in range(200)], rng)
    assert reasons == {"whitewash", "mendikot", "tens", "tricks", "draw"}


def test_the_drawn_card_sets_trump_when_five_tricks_pass_uncut():
    rules = make_rules(trump="cut-five")
    firsts = [
        [rank + suit for suit in SUITS] + [extra + "S"] for rank, extra in zip("2345", "6789", strict=True)
    ]
    rest = [card for card in rules.pack if not any(card in first for first in firsts)]
    hands = tuple((*first, *rest[seat::4]) for seat, first in enumerate(firsts))
    deals = [replace(shuffle(rules, 3, Random(1)), hands=hands, drawn="2" + suit) for suit in SUITS]
    rounds, _ = assert_rounds_match(rules, deals, Random(1))
    assert [(round_.trump.how, round_.trump.suit) for round_ in rounds] == [("drawn", suit) for suit in SUITS]


def test_of_touching_cards_only_the_lowest_is_offered_and_a_ten_stands_alone():
    rules = make_rules()
    hand = ("AS", "KS", "JS", "TS", "9S", "8S", "6S", "4H", "3H", "2H", "QC", "JC", "5D")
    rest = [card for card in rules.pack if card not in hand]
    deal = replace(shuffle(rules, 3, Random(1)), hands=(hand, *(tuple(rest[seat::3]) for seat in range(3))))
    batch = batch_of(rules, [deal])
    assert moves_by_deal(batch, distinct_moves(batch)) == [{"KS", "JS", "TS", "8S", "6S", "2H", "JC", "5D"}]
