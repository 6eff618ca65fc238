"""Show the coach planted blunders and the expert's own moves, and count its warnings.

    OPENBLAS_NUM_THREADS=1 python -m tests.benchmarks.coach_warnings [--rounds N] [--seed S]

Experts play whole rounds under every set of rules. Each of their moves with a choice is put to the coach,
unless the round is already decided. So is one blunder of each kind that a position offers. Two kinds are
those of `review_blunders`. In the third the seat is not last, and puts a ten under an opponent's card that
is the highest left in its suit, where the expert plays another card and a ten would be taken at once.
"""

import argparse
import statistics
import time
from collections import Counter
from itertools import pairwise
from random import Random

from mendikot_shared.rules import Tally, legal_moves, shuffle, start, view_of
from mendikot_shared.rules.scoring import is_decided
from mendikot_shared.study.coach import judge
from tests.benchmarks.review_blunders import blunders, expert_play
from tests.support.game.bot_rounds import EVERY_RULES
from tests.support.game.facts import Facts, tens


def early_blunders(before, after):
    f = Facts(before, after.moves[-1])
    is_open = 2 * max(before.tens_won) < before.rules.tens
    if not (is_open and f.table and f.later) or f.ours(f.leader) or tens([f.move]):
        return
    if f.is_highest_left(f.best) and f.collects(f.leader):
        yield from (("a ten under the top card", ten) for ten in tens(f.cards) if not f.goes_ahead(ten))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=60)
    parser.add_argument("--seed", type=int, default=77)
    options = parser.parse_args()
    rng, shown, warned, praised, seconds = Random(options.seed), Counter(), Counter(), 0, []
    for rules in rng.sample(EVERY_RULES * (1 + (options.rounds - 1) // len(EVERY_RULES)), options.rounds):
        dealt = start(rules, shuffle(rules, rng.randrange(rules.players), rng))
        for before, after in pairwise(expert_play(dealt, rng)):
            if len(legal_moves(before)) == 1 or is_decided(before, Tally()):
                continue
            began = time.process_time()
            judgement = judge(view_of(before, before.to_move), rng)
            seconds.append(time.process_time() - began)
            planted = [*blunders(before, after), *early_blunders(before, after)]
            moves = dict([*rng.sample(planted, len(planted)), ("expert", after.moves[-1])])
            shown.update(list(moves))
            warned.update(kind for kind, move in moves.items() if move in judgement.warnings)
            praised += after.moves[-1] in judgement.praise
    total, wrongly = shown.pop("expert"), warned.pop("expert", 0)
    for kind in shown:
        print(f"{kind}: warned of {warned[kind]} of {shown[kind]}")
    print(f"blunders warned of: {warned.total()} of {shown.total()} ({warned.total() / shown.total():.1%})")
    print(f"the expert's moves warned of: {wrongly} of {total} ({wrongly / total:.1%}); praised: {praised}")
    print(
        f"a judgement takes {1000 * statistics.median(seconds):.0f} ms, at most {1000 * max(seconds):.0f} ms"
    )


if __name__ == "__main__":
    main()
