from random import Random

from mendikot_shared.rules import view_of
from mendikot_shared.study.memory import Memory, memory_aid
from tests.support.game.bot_rounds import EVERY_RULES, random_round
from tests.support.game.positions import question


def test_it_lists_the_tens_and_trumps_in_other_hands_and_who_has_run_out():
    round_, voids = question("voids"), ((), ("H",), (), ("S",))
    assert memory_aid(view_of(round_, 0)) == Memory((), ("6S",), voids)
    assert memory_aid(view_of(round_, None)) == Memory(("TH", "TC"), ("6S",), voids)


def test_it_agrees_with_the_real_hands_under_every_set_of_rules():
    rng = Random(1)
    for rules in EVERY_RULES:
        for round_ in random_round(rules, rng)[::3]:
            if rules.method.two_deals and round_.second_deal is None:
                continue
            memory = memory_aid(view_of(round_, round_.eldest))
            others = [
                card for seat, hand in enumerate(round_.hands) if seat != round_.eldest for card in hand
            ]
            trump = round_.trump and round_.trump.suit
            assert sorted(memory.tens) == sorted(card for card in others if card[0] == "T")
            assert sorted(memory.trumps) == sorted(card for card in others if card[1] == trump)
            for hand, voids in zip(round_.hands, memory.voids, strict=True):
                assert not [card for card in hand if card[1] in voids]
