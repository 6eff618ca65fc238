"""Every level plays every game, from its own view alone."""

import subprocess
import sys
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from mendikot_shared import bots
from mendikot_shared.rules import IllegalMoveError, play, replay, shuffle, start, view_of
from mendikot_shared.rules.cards import is_card
from tests.support.game.bot_rounds import (
    BLIND_RULES,
    EVERY_RULES,
    STANDARD,
    name_of,
    random_round,
    view_after,
)

OPEN_QUESTION = view_after("", "AS 9S 4S KH JH 7H 2H QC 8C 3C JD 6D 5D", 0)


def clock(looks):
    """Time that runs out after being looked at so often."""
    seen = count()
    return lambda: next(seen) >= looks


@pytest.mark.parametrize("rules", EVERY_RULES + BLIND_RULES, ids=name_of)
def test_each_level_finds_a_legal_move_for_each_kind_of_choice(rules):
    rng = Random(name_of(rules))
    views = [view_of(round_, round_.to_move) for round_ in random_round(rules, rng)[:-1]]
    declaring = [view for view in views if not all(map(is_card, view.legal))]
    for view in views:
        assert bots.choose(view, "easy", rng) in view.legal
    for view in (*declaring[:2], rng.choice([view for view in views if len(view.legal) > 1])):
        assert bots.choose(view, "family", rng) in view.legal
        assert bots.choose(view, "club", rng) in view.legal
        assert bots.choose(view, "expert", rng, clock(rules.players)) in view.legal


def redealt(round_, rng):
    """The same moves from a deal in which the cards that the player to move cannot see lie differently."""
    seen = view_of(round_, round_.to_move)
    deal = round_.deal
    unseen = [
        (seat, place)
        for seat, hand in enumerate(deal.hands)
        for place, card in enumerate(hand)
        if seat != round_.to_move and card in round_.hands[seat]
    ]
    for _ in range(12):
        hands = [list(hand) for hand in deal.hands]
        (one, here), (other, there) = rng.sample(unseen, 2)
        hands[one][here], hands[other][there] = hands[other][there], hands[one][here]
        swapped = replace(deal, hands=tuple(map(tuple, hands)))
        try:
            after = replay(round_.rules, swapped, round_.moves)
        except IllegalMoveError:
            continue
        if after.trump == seen.trump:
            deal = swapped
    return replay(round_.rules, deal, round_.moves)


@pytest.mark.parametrize("level", bots.LEVELS)
@pytest.mark.parametrize("rules", EVERY_RULES[::7], ids=name_of)
def test_dealing_the_unseen_cards_differently_changes_no_choice(rules, level):
    rng = Random(name_of(rules))
    round_ = random_round(rules, rng)[2 * rules.players + bool(rules.method.opening)]
    other = redealt(round_, rng)
    assert other.hands != round_.hands
    first, second = (bots.choose(view_of(r, r.to_move), level, Random(1)) for r in (round_, other))
    assert first == second


@pytest.mark.parametrize("level", bots.LEVELS)
@pytest.mark.parametrize("rules", BLIND_RULES, ids=name_of)
def test_a_different_blind_card_changes_no_choice_of_the_eldests(rules, level):
    deal = shuffle(rules, rules.players - 1, Random(1))
    (blind, *held), (other, *rest), *others = deal.hands
    swapped = replace(deal, hands=((other, *held), (blind, *rest), *others))
    choices = []
    for round_ in (start(rules, deal), start(rules, swapped)):
        round_ = play(round_, bots.choose(view_of(round_, 0), level, Random(1)))
        choices.append((round_.hidden, bots.choose(view_of(round_, 0), level, Random(1))))
    assert choices == [(blind, choices[0][1]), (other, choices[0][1])]


def test_the_expert_stops_at_the_first_look_at_a_clock_that_has_run_out():
    looks = []
    move = bots.choose(OPEN_QUESTION, "expert", Random(1), lambda: looks.append(1) or True)
    assert move in OPEN_QUESTION.legal
    assert len(looks) == 1


def test_an_expert_whose_time_runs_out_early_in_its_full_search_keeps_what_a_quick_one_found():
    views = [view_of(round_, round_.to_move) for round_ in random_round(STANDARD, Random(2))[16:32]]
    unsearched = [bots.choose(view, "expert", Random(1), clock(0)) for view in views]
    # A quick search of these positions looks at the clock at most 10 times.
    assert [bots.choose(view, "expert", Random(1), clock(10)) for view in views] != unsearched


def test_the_club_bot_plays_one_position_one_way_whatever_its_seed_and_clock():
    views = [view_of(round_, round_.to_move) for round_ in random_round(STANDARD, Random(2))[:36:4]]
    first = [bots.choose(view, "club", Random(1)) for view in views]
    assert [bots.choose(view, "club", Random(2), lambda: True) for view in views] == first


@pytest.mark.parametrize(("level", "seat", "words"), [("grandmaster", 0, "no bot"), ("easy", 1, "turn")])
def test_a_wrong_level_or_turn_is_refused(level, seat, words):
    with pytest.raises(ValueError, match=words):
        bots.choose(view_of(start(STANDARD, shuffle(STANDARD, 3, Random(1))), seat), level, Random(1))


def test_the_easy_bot_does_not_import_numpy():
    code = (
        "import random, sys; from mendikot_shared import bots, rules as r;"
        "game, rng = r.Rules(), random.Random();"
        "bots.choose(r.view_of(r.start(game, r.shuffle(game, 3, rng)), 0), 'easy', rng);"
        "sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
