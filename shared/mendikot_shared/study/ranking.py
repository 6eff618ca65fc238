"""Every legal move of one position, ranked, with the fault of each. Only the mover's view is read."""

from collections.abc import Callable
from random import Random
from statistics import fmean

import numpy as np

from ..bots.bits import Array
from ..bots.counting import Count
from ..bots.search import appraise
from ..rules import Move, Tally, View
from ..rules.cards import ASK
from ..rules.scoring import is_decided
from .contrasts import deciding_reason
from .estimates import LEVEL
from .findings import RankedMove, Ranking
from .manners import fault_in, mannerly_moves
from .reasons import Reason, because, reason_for

CARDS_PLAYED = 30_000  # in each sample
MOST_DEALS = 200
SAMPLES = 6


def rank_moves(view: View, out_of_time: Callable[[], bool] = lambda: False) -> Ranking:
    """All the moves are played out on the same deals. It must be the turn of the seat whose view this is."""
    rng = Random(" ".join(view.hand))  # so that a second ranking finds the same
    cards = (len(view.rules.pack) - view.played) * len(view.legal)
    deals = max(16, min(MOST_DEALS, CARDS_PLAYED // cards))
    samples = [appraise(view, rng, deals)]
    while len(samples) < SAMPLES and not out_of_time():
        samples.append(appraise(view, rng, deals))
    wins = np.hstack([sample.wins for sample in samples])
    worths = np.hstack([sample.worth for sample in samples])
    chances = dict(zip(view.legal, wins.mean(axis=1).tolist(), strict=True))
    # Legal moves run from the ace down, so of equal cards the lowest comes first.
    rows = dict(reversed(list(zip(view.legal, worths, strict=True))))
    moves = sorted(rows, key=lambda move: -rows[move].mean())
    level = [move for move in moves if _is_level(rows[moves[0]] - rows[move])]
    count = Count(view)
    mannerly = mannerly_moves(count)
    level.sort(key=lambda move: move not in mannerly)
    # The level moves share one chance, since any difference between them is sampling noise.
    best, shared = level[0], fmean(chances[move] for move in level)
    worse = [
        RankedMove(move, chances[move], False, deciding_reason(count, best, move), fault_in(view, move, best))
        for move in sorted((move for move in moves if move not in level), key=lambda move: -chances[move])
    ]
    reason = _why_best(view, level, worse)
    return *(RankedMove(move, shared, True, reason) for move in level), *worse


def _is_level(gaps: Array) -> bool:
    return bool(gaps.mean() < max(LEVEL / 2, 2 * gaps.std() / len(gaps) ** 0.5))


def _why_best(view: View, level: list[Move], worse: list[RankedMove]) -> Reason:
    if len(view.legal) > 1 and is_decided(view, Tally()):
        return because("decided")
    if not worse and len(level) > 1 and ASK not in level:
        return because("level", rival=level[1])
    return next((one.reason for one in worse if one.reason.code), reason_for(view, level[0]))
