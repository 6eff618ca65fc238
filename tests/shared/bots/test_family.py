"""The `family` level errs by forgetting, and never with a ten."""

from random import Random

from mendikot_shared import bots
from mendikot_shared.bots.bits import count
from mendikot_shared.bots.conventions import conventional_moves, is_early_ten_lead, risks_ten
from mendikot_shared.bots.counting import Count, unseen_cards
from mendikot_shared.bots.levels import forget, remembered
from mendikot_shared.bots.sampling import DealSampler
from mendikot_shared.rules import Tally, make_rules, view_of
from mendikot_shared.rules.scoring import is_decided
from tests.support.game.bot_rounds import STANDARD, random_round, view_after


def test_it_forgets_for_good_but_never_a_ten_or_the_last_trick():
    forgotten = set()
    for round_ in random_round(STANDARD, Random(1))[:-1]:
        view = view_of(round_, 0)
        now = set(unseen_cards(remembered(view)) - unseen_cards(view))
        assert forgotten <= now
        assert not any(card[0] == "T" or card in view.tricks[-1].cards for card in now)
        forgotten = now
    assert len(forgotten) >= 8


def test_the_network_is_told_that_forgotten_cards_are_still_out():
    for rules in (STANDARD, make_rules(players=8)):
        round_ = random_round(rules, Random(2))[10 * rules.players]
        view = view_of(round_, round_.to_move)
        position, memory = DealSampler(view).position, remembered(view)
        forget(position, view, memory)
        assert count(position.unseen).sum() == unseen_cards(memory).total() > unseen_cards(view).total()


def test_it_risks_no_ten_that_it_could_keep():
    chances = 0
    for round_ in (round_ for seed in range(6) for round_ in random_round(STANDARD, Random(seed))[:-1]):
        view = view_of(round_, round_.to_move)
        known = Count(view)
        risky = [risks_ten(known, move) for move in conventional_moves(known)]
        if any(risky) and not all(risky) and not is_decided(view, Tally()):
            chances += 1
            assert not risks_ten(known, bots.choose(view, "family", Random(1)))
    assert chances > 15


def test_a_ten_is_at_risk_only_while_a_higher_card_is_out():
    known = Count(view_after("", "AS KS QS JS TS TH 9H 3H QC 7C JD 9D 6D", 0))
    assert [risks_ten(known, card) for card in ("TS", "TH", "9H")] == [False, True, False]
    assert [is_early_ten_lead(known, card) for card in ("TS", "TH", "9H")] == [False, True, False]
