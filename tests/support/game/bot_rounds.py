"""Positions for the bots' tests."""

from itertools import product

from mendikot_shared.rules import Deal, legal_moves, make_rules, play, shuffle, start, view_of
from mendikot_shared.rules.cards import HIDE_BLIND
from mendikot_shared.rules.trump import METHODS

STANDARD = make_rules()
TABLES = ((4, 1), (6, 1), (6, 2), (8, 1), (8, 2))
GAMES = (("mendikot", "tricks"), ("dehla-pakad", "non-dealers"))
EVERY_RULES = [
    make_rules(game=game, tie=tie, players=players, packs=packs, trump=trump)
    for (game, tie), (players, packs), trump in product(GAMES, TABLES, METHODS)
]
BLIND_RULES = [
    make_rules(trump="band", hide="blind"),
    make_rules(trump="band-ask", hide="blind", game="dehla-pakad", players=6),
]


def name_of(rules):
    return f"{rules.game}-{rules.trump}-{rules.players}x{rules.packs}" + "-blind" * rules.is_blind


def begun(rules, deal):
    """The first position in which someone has a choice."""
    round_ = start(rules, deal)
    return play(round_, HIDE_BLIND) if rules.is_blind else round_


def random_round(rules, rng):
    """Every position of a round played at random, the finished one last."""
    positions = [begun(rules, shuffle(rules, rng.randrange(rules.players), rng))]
    while not positions[-1].is_over:
        positions.append(play(positions[-1], rng.choice(legal_moves(positions[-1]))))
    return positions


def view_after(moves, hand, seat, rules=STANDARD):
    """The view of `seat`, who was dealt `hand`, after seat 0 has led to these moves."""
    hands = [()] * rules.players
    hands[seat] = tuple(hand.split())
    round_ = start(rules, Deal(rules.players - 1, tuple(hands)))
    for card in moves.split():
        if round_.to_move != seat:
            round_ = round_.holding(round_.to_move, (card,))
        round_ = play(round_, card)
    assert round_.to_move == seat
    return view_of(round_, seat)
