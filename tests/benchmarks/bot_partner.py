"""How good a partner each bot is: it plays beside the arena's tips, against two more of them.

python -m tests.benchmarks.bot_partner [--deals N] [--seed S] [--think-ms N]
"""

import argparse
import random

from . import arena
from .pipe_bot import answer, interval, use_one_thread


def wins(level, deals, seed, think_ms):
    """The percentage won of each deal's two rounds. Every level gets the same deals."""

    def mixed_team(line):
        return answer(line, level, think_ms) if line["seat"] < 2 else arena.tips(line)

    rng = random.Random(seed)
    for number in range(deals):
        cards = rng.sample(arena.PACK, 52)
        deal = [cards[seat::4] for seat in range(4)]
        first = arena.play_round(deal, number % 4, [mixed_team, arena.tips]) > 0
        second = arena.play_round(deal, number % 4, [arena.tips, mixed_team]) < 0
        yield 50 * (first + second)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--think-ms", type=float, default=100)
    args = parser.parse_args()
    use_one_thread()
    won = {}
    for level in ("club", "expert"):
        won[level] = list(wins(level, args.deals, args.seed, args.think_ms))
        print(f"{level} with tips wins {interval(won[level])} % of rounds", flush=True)
    gains = [expert - club for expert, club in zip(won["expert"], won["club"], strict=True)]
    print(f"expert less club, deal by deal: {interval(gains)}")


if __name__ == "__main__":
    main()
