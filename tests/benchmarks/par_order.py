"""Whether par puts the bot levels in their true order, and how many rounds that takes.

    OPENBLAS_NUM_THREADS=1 python -m tests.benchmarks.par_order [--deals 60] [--others easy]

Each level plays the same deals in one seat, with bots of another level in the other three. "Rounds" is how
many each of two neighbouring levels needs, on deals of its own, for the better to be ahead 19 times in 20.
"""

import argparse
import time
from itertools import pairwise
from math import ceil
from random import Random
from statistics import fmean, stdev

from mendikot_shared.bots import GENERATION, LEVELS
from mendikot_shared.career.par import against_par, play_out
from mendikot_shared.career.sums import estimate, net_points
from mendikot_shared.rules import RoundRecord, Rules, Tally, score_round, shuffle
from mendikot_shared.study.analysis import analyse
from mendikot_shared.study.review import turns_of

ONE_SIDED_95 = 1.645


def rounds_needed(gap, one, other):
    return max(1, ceil(ONE_SIDED_95**2 * (stdev(one) ** 2 + stdev(other) ** 2) / gap**2)) if gap > 0 else None


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=60)
    parser.add_argument("--others", choices=LEVELS, default="easy")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    rules, rng, seconds = Rules(), Random(args.seed), 0
    points, measured = {level: [] for level in LEVELS}, {level: [] for level in LEVELS}
    for number in range(args.deals):
        deal = shuffle(rules, number % 4, rng)
        for level in LEVELS:
            levels = level, *[args.others] * 3
            end = play_out(rules, deal, levels)
            points[level].append(net_points(score_round(end, Tally()), 0))
            began = time.process_time()
            turns = turns_of(rules, RoundRecord(deal, end.moves), 0)
            measured[level].append(against_par([analyse(turn) for turn in turns]))
            seconds += time.process_time() - began
    print(f"Generation {GENERATION}, {args.deals} deals beside {args.others} bots, in points a round.")
    print(f"Par takes {seconds / args.deals / len(LEVELS):.2f} s of CPU a round.")
    for level in LEVELS:
        found = estimate(measured[level])
        replayed = [ours - par for ours, par in zip(points[level], points["expert"], strict=True)]
        print(
            f"{level:7} against par {found.mean:+.3f} ± {found.margin:.3f},"
            f" spread {stdev(measured[level]):.2f};"
            f" result {fmean(points[level]):+.2f}, spread {stdev(points[level]):.2f};"
            f" less expert's replay {fmean(replayed):+.2f}, spread {stdev(replayed):.2f}"
        )
    gaps = []
    for weaker, stronger in pairwise(LEVELS):
        gaps.append(gap := fmean(measured[stronger]) - fmean(measured[weaker]))
        by_par, by_results = (rounds_needed(gap, of[weaker], of[stronger]) for of in (measured, points))
        print(f"{weaker} < {stronger}: gap {gap:+.3f}; rounds by par {by_par}, by results alone {by_results}")
    print("In the true order." if min(gaps) > 0 else "NOT in the true order.")
    return min(gaps) <= 0


if __name__ == "__main__":
    raise SystemExit(main())
