"""Plant one clear blunder in each round of expert play, and see what the review makes of that seat.

    OPENBLAS_NUM_THREADS=1 python -m tests.benchmarks.review_blunders [--rounds N] [--seed S]

A blunder is defined by the rules alone, and needs no sight of another hand. The seat plays last to a
trick of a round that is still open: neither team has half the tens. The opponents take a ten with that
trick because the seat
  - missed a ten: it could have won the ten for its team, as the expert does, but did not; or
  - threw a ten: it put its own ten on their trick, where the expert throws another card.
The experts then play the round out. Every other move of the seat is the expert's own.
"""

import argparse
import statistics
import time
from collections import Counter
from random import Random

from mendikot_shared import bots
from mendikot_shared.rules import RoundRecord, legal_moves, play, shuffle, start, view_of
from mendikot_shared.study.analysis import analyse
from mendikot_shared.study.review import review_of, turns_of
from tests.support.game.bot_rounds import EVERY_RULES


def expert_play(round_, rng):
    """Each position from this one to the end of the round."""
    yield round_
    while not round_.is_over:
        round_ = play(round_, bots.choose(view_of(round_, round_.to_move), "expert", rng))
        yield round_


def blunders(before, after):
    """The blunders open in a position, as (kind, move), given where the expert's move led."""
    rules, us = before.rules, before.to_move % 2
    is_open = 2 * max(before.tens_won) < rules.tens
    if len(before.trick.cards) + 1 < rules.players or not is_open:
        return
    for move in legal_moves(before):
        other = play(before, move)
        if other.tens_won[1 - us] > after.tens_won[1 - us]:
            if after.tens_won[us] > before.tens_won[us]:
                yield "missed a ten", move
            elif move[0] == "T":
                yield "threw a ten", move


def planted_round(rules, rng):
    """A finished round, and the kind, seat and number of the blunder in it."""
    while True:
        before = None
        for after in expert_play(start(rules, shuffle(rules, rng.randrange(rules.players), rng)), rng):
            if before and (found := list(blunders(before, after))):
                kind, move = rng.choice(found)
                *_, finished = expert_play(play(before, move), rng)
                return finished, kind, before.to_move, len(before.moves)
            if 2 * max(after.tens_won) >= rules.tens:
                break
            before = after


def choices(round_, seat):
    """How many times the seat had more than one legal move."""
    position, total = start(round_.rules, round_.deal), 0
    for move in round_.moves:
        total += position.to_move == seat and len(legal_moves(position)) > 1
        position = play(position, move)
    return total


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--seed", type=int, default=3)
    options = parser.parse_args()
    rng = Random(options.seed)
    planted, found, seconds = Counter(), Counter(), {}
    other_moves = blamed = praised = 0
    for rules in rng.sample(EVERY_RULES * options.rounds, options.rounds):
        round_, kind, seat, number = planted_round(rules, rng)
        began = time.process_time()
        review = review_of(seat, map(analyse, turns_of(rules, RoundRecord(round_.deal, round_.moves), seat)))
        seconds.setdefault(len(rules.pack), []).append(time.process_time() - began)
        mistakes = {point.number for point in review.points if not point.good}
        kind = f"{rules.game}, {kind}"
        planted[kind] += 1
        found[kind] += number in mistakes
        other_moves += choices(round_, seat) - 1
        blamed += len(mistakes - {number})
        praised += sum(point.good for point in review.points)
    for kind in planted:
        print(f"{kind}: found {found[kind]} of {planted[kind]}")
    print(f"blunders found: {found.total()} of {planted.total()} ({found.total() / planted.total():.1%})")
    print(f"other unforced moves called mistakes: {blamed} of {other_moves} ({blamed / other_moves:.1%})")
    print(f"good moves praised: {praised}")
    for cards, times in sorted(seconds.items()):
        print(f"{cards} cards: a review takes {statistics.median(times):.1f} s, at most {max(times):.1f} s")


if __name__ == "__main__":
    main()
