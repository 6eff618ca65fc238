"""Two levels against each other under the other rules. Each deal is played twice, with the teams swapped.

python -m tests.benchmarks.bot_variants LEVEL LEVEL [--deals N] [--seed S] [--only NAME...]
"""

import argparse
from random import Random

from mendikot_shared import bots
from mendikot_shared.rules import Tally, make_rules, play, score_round, shuffle, start, view_of
from mendikot_shared.rules.trump import METHODS

from .pipe_bot import deadline, interval, use_one_thread

VARIANTS = {trump: make_rules(trump=trump) for trump in METHODS} | {
    "dehla-pakad": make_rules(game="dehla-pakad"),
    "six": make_rules(players=6),
    "eight": make_rules(players=8),
}


def points(rules, deal, levels, think_ms, rng):
    """Team 0's points, negative when team 1 scores."""
    round_ = start(rules, deal)
    while not round_.is_over:
        view = view_of(round_, round_.to_move)
        round_ = play(round_, bots.choose(view, levels[view.seat % 2], rng, deadline(think_ms)))
    result = score_round(round_, Tally())
    return -result.points if result.winner else result.points


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("levels", nargs=2, choices=bots.LEVELS)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--think-ms", type=float, help="time a move (default: a fixed amount of work)")
    parser.add_argument("--only", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    args = parser.parse_args()
    use_one_thread()
    for name in args.only:
        rules, dealing, thinking, pairs = VARIANTS[name], Random(f"{name} {args.seed}"), Random(args.seed), []
        for number in range(args.deals):
            deal = shuffle(rules, number % rules.players, dealing)
            pairs.append(
                [side * points(rules, deal, args.levels[::side], args.think_ms, thinking) for side in (1, -1)]
            )
        won = [50 * sum(score > 0 for score in pair) for pair in pairs]
        scored = [sum(pair) / 2 for pair in pairs]
        print(
            f"{name:12} {args.levels[0]} wins {interval(won)} %, {interval(scored, 2)} points a round",
            flush=True,
        )


if __name__ == "__main__":
    main()
