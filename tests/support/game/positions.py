"""Seeded positions for hints and reviews."""

from random import Random

from mendikot_shared import bots
from mendikot_shared.rules import legal_moves, play, shuffle, start, view_of
from mendikot_shared.study.lesson import LEARNER, STEPS
from tests.support.game.bot_rounds import EVERY_RULES


def positions(number, seed, each_round=4):
    """Positions with a choice, from every set of rules in turn. One earlier move in five was random."""
    rng, found = Random(seed), []
    while len(found) < number:
        rules = EVERY_RULES[len(found) // each_round % len(EVERY_RULES)]
        round_, choices = start(rules, shuffle(rules, rng.randrange(rules.players), rng)), []
        while not round_.is_over:
            legal = legal_moves(round_)
            if len(legal) > 1:
                choices.append(round_)
            sensible = bots.choose(view_of(round_, round_.to_move), "easy", rng)
            round_ = play(round_, sensible if rng.random() < 0.8 else rng.choice(legal))
        found += rng.sample(choices, each_round)
    return found[:number]


def question(name):
    """The position in which the lesson's step of that name asks for a move."""
    step = next(step for step in STEPS if step.name == name)
    round_ = step.opening()
    while round_.to_move != LEARNER:
        round_ = play(round_, step.scripted(view_of(round_, None)))
    return round_


def played_out(round_):
    while not round_.is_over:
        round_ = play(round_, bots.choose(view_of(round_, round_.to_move), "easy", Random(0)))
    return round_
