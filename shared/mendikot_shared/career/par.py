"""Par: what `expert` would make of the same cards in the same seat, beside the same kind of players.

One replay by `expert` is as lucky as the round itself, so the difference of two results says little. A career
therefore compares move by move. At each of the player's turns `expert` chooses from the same view. Where it
differs, both moves are played to the end on the same sampled deals, and the gaps add up to the round's points
against par. Over many rounds that sum has about the mean of the difference of results, and far less spread.
The same comparison turns the mistakes that a review finds into puzzles.
"""

from collections.abc import Sequence
from random import Random

import numpy as np

from ..bots import choose
from ..bots.playout import branch, equivalent_codes, finish_round, side
from ..bots.sampling import DealSampler
from ..bots.search import Belief, mixed_policy
from ..rules import Deal, Move, Round, RoundRecord, Rules, Tally, View, play, replay, start, view_of
from ..rules.scoring import is_decided
from ..study.findings import Review
from .sums import Mistake

DEALS = 96  # sampled for each move that differs from the expert's

PUZZLE_DEALS = 192
CLOSE_ENOUGH = 1 / 3  # a move that loses less than this share of the mistake's cost is a right answer too


def against_par(rules: Rules, record: RoundRecord, seat: int, levels: Sequence[str]) -> float:
    """The points that a seat's moves gained on `expert`'s. `levels` says who was in each seat."""
    rng, round_, total = Random(" ".join(record.moves)), start(rules, record.deal), 0.0
    by_tips = [level == "easy" and place != seat for place, level in enumerate(levels)]
    for move in record.moves:
        if is_decided(round_, Tally()):
            break
        has_choice = round_.to_move == seat and len((view := view_of(round_, seat)).legal) > 1
        if has_choice and (best := choose(view, "expert", rng)) != move:
            ours, experts = expected_points(view, (move, best), by_tips, rng, DEALS)
            total += ours - experts
        round_ = play(round_, move)
    return total


def expected_points(
    view: View, moves: Sequence[Move], by_tips: Sequence[bool], rng: Random, deals: int
) -> list[float]:
    """The net points that each move can expect. `by_tips` marks the seats that play like `easy`."""
    sampler = DealSampler(view)
    codes, rows = np.unique(equivalent_codes(sampler.position, moves), return_inverse=True)
    if len(codes) == 1:
        return [0.0] * len(moves)  # the moves are equivalent, and callers use only their differences
    # A batch counts its seats from the eldest.
    policy = mixed_policy(np.roll(by_tips, -view.eldest)[:, None].repeat(deals, axis=1))
    sample = Belief(sampler).sample(deals, np.random.default_rng(rng.getrandbits(64)))
    batch = branch(sample.batch, codes, policy)
    finish_round(batch, policy)
    means = (batch.points() * side(sampler.position)).reshape(len(codes), deals).mean(axis=1)
    return [float(means[row]) for row in rows]


def play_out(rules: Rules, deal: Deal, levels: Sequence[str]) -> Round:
    """Have bots of these levels play a deal. The deal is the seed, so the result is repeatable."""
    rng, round_ = Random(" ".join(deal.hands[0])), start(rules, deal)
    while round_.to_move is not None:
        round_ = play(round_, choose(view_of(round_, round_.to_move), levels[round_.to_move], rng))
    return round_


def mistakes_in(rules: Rules, record: RoundRecord, review: Review) -> tuple[Mistake, ...]:
    """Return the review's mistakes that also lose points on freshly sampled deals."""
    found, rng = [], Random(" ".join(record.moves))
    for point in review.points:
        if point.good:
            continue
        view = view_of(replay(rules, record.deal, record.moves[: point.number]), review.seat)
        points = expected_points(view, view.legal, [False] * rules.players, rng, PUZZLE_DEALS)
        worth = dict(zip(view.legal, points, strict=True))
        if (cost := worth[point.other] - worth[point.played]) > 0:
            enough = worth[point.other] - CLOSE_ENOUGH * cost
            found.append(Mistake(point, tuple(move for move in view.legal if worth[move] >= enough)))
    return tuple(found)
