"""What holds at every moment of random play, under every combination of options."""

from collections import Counter
from random import Random

import pytest

from mendikot_shared.rules import (
    Record,
    RoundRecord,
    Tally,
    legal_moves,
    read_record,
    replay,
    score_round,
    view_of,
    write_record,
)
from mendikot_shared.rules.cards import of_suit
from mendikot_shared.rules.scoring import is_decided
from mendikot_shared.rules.trump import FIRST_DEAL, METHODS
from tests.support.game.rounds import EVERY_RULES, random_play

ROUNDS_EACH = 2


@pytest.mark.parametrize("trump", METHODS)
def test_random_play_keeps_the_invariants(trump):
    rng = Random(trump)
    for rules in [rules for rules in EVERY_RULES if rules.trump == trump] * ROUNDS_EACH:
        *live, last = random_play(rules, rng)
        for round_ in live:
            no_card_is_lost_or_doubled(round_)
            the_player_to_move_and_nobody_else_has_a_move(round_)
            the_voids_shown_are_true(round_)
        every_trick_and_ten_is_taken(last)
        a_decided_round_stays_decided(live, last, Tally(run=(rng.choice([0, 6]), 0)))
        it_survives_its_record(last)


def no_card_is_lost_or_doubled(round_):
    undealt = round_.rules.method.two_deals and round_.second_deal is None
    places = [
        *round_.hands,
        *(trick.cards for trick in (*round_.tricks, round_.trick)),
        *(hand[FIRST_DEAL:] for hand in round_.deal.hands if undealt),
        [round_.hidden] if round_.hidden else [],
    ]
    assert sorted(card for place in places for card in place) == sorted(round_.rules.pack)


def the_player_to_move_and_nobody_else_has_a_move(round_):
    legal = legal_moves(round_)
    assert legal
    assert len(set(legal)) == len(legal)
    assert view_of(round_, round_.to_move).legal == legal
    assert view_of(round_, (round_.to_move + 1) % round_.rules.players).legal == ()


def the_voids_shown_are_true(round_):
    for seat, suit in view_of(round_, None).voids():
        assert not of_suit(round_.hands[seat], suit)


def every_trick_and_ten_is_taken(round_):
    assert not any(round_.hands)
    assert not legal_moves(round_)
    assert sum(round_.tricks_won) == round_.rules.tricks
    assert Counter(round_.tens[0] + round_.tens[1]) == Counter(c for c in round_.rules.pack if c[0] == "T")


def a_decided_round_stays_decided(live, last, before):
    decided = [is_decided(round_, before) for round_ in (*live, last)]
    assert decided == sorted(decided)
    assert (decided[0], decided[-1]) == (False, True)
    assert score_round(last, before) == score_round(view_of(last, None), before)


def it_survives_its_record(round_):
    names = tuple(f"Player {seat}" for seat in range(round_.rules.players))
    record = Record(round_.rules, (RoundRecord(round_.deal, round_.moves, names),))
    read = read_record(write_record(record))
    assert read == record
    assert replay(read.rules, read.rounds[0].deal, read.rounds[0].moves) == round_


def test_every_combination_is_played():
    assert len(EVERY_RULES) == 2 * 5 * (6 + 2) * 2 * 2
