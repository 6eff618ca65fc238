"""Ask for hints across every set of rules, and check each reason against the facts.

    OPENBLAS_NUM_THREADS=1 python -m tests.benchmarks.hint_reasons [--positions N] [--seed S]

Positions with only one legal move are left out, since their reason comes free.
"""

import argparse
import time
from collections import Counter
from random import Random

from mendikot_shared.rules import view_of
from mendikot_shared.study.hints import suggest
from tests.shared.study.facts import is_true
from tests.shared.study.positions import positions


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--positions", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    rng, reasons, false, slowest = Random(options.seed), Counter(), 0, 0
    for round_ in positions(options.positions, options.seed):
        began = time.process_time()
        idea = suggest(view_of(round_, round_.to_move), rng)
        slowest = max(slowest, time.process_time() - began)
        reasons[idea.reason] += 1
        false += bool(idea.reason) and not is_true(round_, idea.move, idea.reason, idea.values)
    for reason, times in reasons.most_common():
        print(f"{times:5} {reason or '(no simple reason)'}")
    print(f"with a specific reason: {1 - reasons[''] / reasons.total():.1%} of {reasons.total()}")
    print(f"false reasons: {false}; slowest hint: {slowest:.2f} s")


if __name__ == "__main__":
    main()
