"""Run one of the product's bots over the line protocol of arena.py."""

import argparse
import json
import os
import statistics
import sys
import time
from random import Random

from mendikot_shared import bots
from mendikot_shared.rules import Deal, Rules, replay, view_of

SPARE_MS = 5  # a bot looks at the clock between steps, so it is told to stop a little early


def view_from(line):
    """The seat's view, got by replaying the round under the real rules."""
    rules, plays = Rules(), line["plays"]
    hands = [[card for who, card in plays if who == seat] for seat in range(rules.players)]
    # The other seats hold just the cards that they have played: a view shows no more of them.
    hands[line["seat"]] += line["hand"]
    deal = Deal(line["dealer"], tuple(map(tuple, hands)))
    return view_of(replay(rules, deal, [card for _, card in plays]), line["seat"])


def deadline(think_ms, clock=time.perf_counter):
    """The `out_of_time` of a move that starts now."""
    if think_ms is None:
        return None
    end = clock() + (think_ms - SPARE_MS) / 1000
    return lambda: clock() >= end


def answer(line, level, think_ms=None):
    out_of_time = deadline(think_ms)
    return bots.choose(view_from(line), level, Random(json.dumps(line)), out_of_time)


def use_one_thread():
    """As the server does. It must come before numpy is imported."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def interval(results, digits=1):
    """The mean of one result a deal, with the half-width of its 95% interval."""
    error = 1.96 * statistics.stdev(results) / len(results) ** 0.5
    return f"{statistics.mean(results):.{digits}f} ± {error:.{digits}f}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("level", choices=bots.LEVELS)
    parser.add_argument("--think-ms", type=float, help="time a move (default: a fixed amount of work)")
    args = parser.parse_args()
    use_one_thread()
    for line in sys.stdin:
        print(answer(json.loads(line), args.level, args.think_ms), flush=True)


if __name__ == "__main__":
    main()
