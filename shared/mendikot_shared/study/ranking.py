"""Every legal move of one position, ranked, with what speaks against each. Only the mover's view is read."""

from collections.abc import Callable
from random import Random

import numpy as np

from ..bots.counting import Count
from ..bots.search import appraise
from ..rules import Move, Tally, View
from ..rules.scoring import is_decided
from .contrasts import deciding_reason
from .estimates import LEVEL
from .faults import fault_in
from .findings import CHANCE_STEP, RankedMove, Ranking
from .manners import mannerly_moves
from .reasons import Reason, because, reason_for

CARDS_PLAYED = 30_000  # in each sample
MOST_DEALS = 200
SAMPLES = 6


def rank_moves(view: View, rng: Random, out_of_time: Callable[[], bool] = lambda: False) -> Ranking:
    """All the moves are played out on the same deals. It must be the turn of the seat whose view this is."""
    cards = (len(view.rules.pack) - view.played) * len(view.legal)
    deals = max(16, min(MOST_DEALS, CARDS_PLAYED // cards))
    samples = [appraise(view, rng, deals)]
    while len(samples) < SAMPLES and not out_of_time():
        samples.append(appraise(view, rng, deals))
    wins = np.hstack([sample.wins for sample in samples])
    outcomes = wins - 0.5 + np.hstack([sample.points for sample in samples]) / 2
    chances = dict(zip(view.legal, wins.mean(axis=1).tolist(), strict=True))
    rows, count = dict(zip(view.legal, outcomes, strict=True)), Count(view)
    mannerly = mannerly_moves(count)

    def merit(move: Move) -> tuple[int, float]:
        """Moves go by the chance that is shown. Good manners win a near tie."""
        return round(chances[move] / CHANCE_STEP), float(rows[move].mean()) + LEVEL / 4 * (move in mannerly)

    best, *others = sorted(view.legal, key=merit)[::-1]  # of equal cards, the lowest comes first
    if is_decided(view, Tally()) and others:
        return tuple(RankedMove(move, chances[move], True, because("decided")) for move in (best, *others))
    ranked = []
    for move in others:
        gaps = rows[best] - rows[move]
        is_level = bool(gaps.mean() < max(LEVEL / 2, 2 * gaps.std() / len(gaps) ** 0.5))
        fault = Reason() if is_level else fault_in(view, move, best)
        ranked.append(RankedMove(move, chances[move], is_level, deciding_reason(count, best, move), fault))
    reason = next(
        (one.reason for one in ranked if one.reason.code and not one.is_level), reason_for(view, best)
    )
    return RankedMove(best, chances[best], True, reason), *ranked
