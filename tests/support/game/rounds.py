"""Rounds for tests: written out in a line, or played at random."""

from itertools import product

from mendikot_shared.rules import Deal, legal_moves, make_rules, play, replay, shuffle, start
from mendikot_shared.rules.cards import HIDE_BLIND
from mendikot_shared.rules.options import OPTIONS

OF_A_ROUND = ("game", "players", "packs", "trump", "tie", "scoring")
EVERY_RULES = [
    make_rules(options, hide=hide)
    for values in product(*map(OPTIONS.get, OF_A_ROUND))
    if ((options := dict(zip(OF_A_ROUND, values, strict=True)))["players"], options["packs"]) != (4, 2)
    for hide in (OPTIONS["hide"] if options["trump"].startswith("band") else ["chosen"])
]


def round_of(hands, moves="", drawn=None, **options):
    """Hands are split by "/", moves by ",". The last seat deals, so seat 0 leads. Hands may be short."""
    dealt = tuple(tuple(hand.split()) for hand in hands.split("/"))
    rules = make_rules(options, players=len(dealt))
    return replay(rules, Deal(len(dealt) - 1, dealt, drawn), filter(None, map(str.strip, moves.split(","))))


def random_play(rules, rng):
    """Every position of one round, from the deal to the end."""
    round_ = start(rules, shuffle(rules, rng.randrange(rules.players), rng))
    if rules.is_blind:
        round_ = play(round_, HIDE_BLIND)
    yield round_
    while not round_.is_over:
        round_ = play(round_, rng.choice(legal_moves(round_)))
        yield round_


def random_round(rules, rng):
    *_, finished = random_play(rules, rng)
    return finished
