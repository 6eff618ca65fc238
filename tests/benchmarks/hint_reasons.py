"""Ask for hints across every set of rules, and check each reason against the facts and the manners.

    OPENBLAS_NUM_THREADS=1 python -m tests.benchmarks.hint_reasons [--positions N] [--seed S] [--deals N]

Positions with only one legal move are left out, since their reason comes free. Two moves that are called
level are played out on fresh deals. The claim is false if their chances differ by more than five points
even after two standard errors are allowed for.
"""

import argparse
import time
from collections import Counter
from random import Random

from msgspec.structs import replace

from mendikot_shared.bots.search import appraise
from mendikot_shared.rules import view_of
from mendikot_shared.study.hints import suggest
from tests.support.game.positions import positions
from tests.support.game.rivals import breaks_manners, holds


def measured_gap(view, suggestion, deals, rng):
    first, second = appraise(replace(view, legal=(suggestion.move, suggestion.rival)), rng, deals).wins
    gaps = first - second
    return abs(gaps.mean()), gaps.std() / deals**0.5


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--positions", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=77)
    parser.add_argument("--deals", type=int, default=600)
    options = parser.parse_args()
    rng, reasons, ties, false, rude, slowest = Random(options.seed), Counter(), [], 0, 0, 0
    for round_ in positions(options.positions, options.seed):
        view, began = view_of(round_, round_.to_move), time.process_time()
        suggestion = suggest(view, rng)
        slowest = max(slowest, time.process_time() - began)
        reasons[suggestion.why.code] += 1
        false += bool(suggestion.why.code) and not holds(
            round_, suggestion.move, suggestion.why, suggestion.rival
        )
        rude += breaks_manners(round_, suggestion.move) is not None
        if suggestion.why.code == "level":
            ties.append(measured_gap(view, suggestion, options.deals, rng))
    false += sum(gap - 2 * error > 0.05 for gap, error in ties)
    for reason, times in reasons.most_common():
        print(f"{times:5} {reason or '(no simple reason)'}")
    print(f"with a deciding reason, or level: {1 - reasons[''] / reasons.total():.1%} of {reasons.total()}")
    if gaps := [gap for gap, _ in ties]:
        print(f"moves called level differ by {sum(gaps) / len(gaps):.1%} on average, at most {max(gaps):.1%}")
    print(f"false: {false}; against the manners: {rude}; slowest hint: {slowest:.2f} s")


if __name__ == "__main__":
    main()
