"""Turning the mistakes that a review finds into puzzles."""

from random import Random

from ..rules import RoundRecord, Rules, replay, view_of
from ..study.findings import Review
from .par import expected_points
from .values import Mistake

DEALS = 192
CLOSE_ENOUGH = 1 / 3  # a move that loses less than this share of the mistake's cost is a right answer too


def mistakes_in(rules: Rules, record: RoundRecord, review: Review) -> tuple[Mistake, ...]:
    """Return the review's mistakes that also lose points on freshly sampled deals."""
    found, rng = [], Random(" ".join(record.moves))
    for point in review.points:
        if point.good:
            continue
        view = view_of(replay(rules, record.deal, record.moves[: point.number]), review.seat)
        points = expected_points(view, view.legal, [False] * rules.players, rng, DEALS)
        worth = dict(zip(view.legal, points, strict=True))
        if (cost := worth[point.other] - worth[point.played]) > 0:
            enough = worth[point.other] - CLOSE_ENOUGH * cost
            found.append(Mistake(point, tuple(move for move in view.legal if worth[move] >= enough)))
    return tuple(found)
