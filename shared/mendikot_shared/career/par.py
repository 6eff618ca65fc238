"""Par: what `expert` would make of the same cards in the same seat, beside the same kind of players.

One replay by `expert` is as lucky as the round itself, so the difference of two results says little. A career
therefore compares move by move. At each of the player's turns `expert` chooses from the same view. Where it
differs, both moves are played to the end on the same sampled deals, and the gaps add up to the round's points
against par. Over many rounds that sum has about the mean of the difference of results, and far less spread.
"""

from collections.abc import Sequence
from random import Random

import numpy as np

from ..bots import choose, neural
from ..bots.batch import Batch
from ..bots.batch_tips import tips_moves
from ..bots.bits import Array
from ..bots.moves import equivalent_codes
from ..bots.playout import Policy, branch, finish_round, side
from ..bots.sampling import DealSampler
from ..bots.search import Belief
from ..rules import Deal, Move, Round, RoundRecord, Rules, Tally, View, play, start, view_of
from ..rules.scoring import is_decided

DEALS = 96  # sampled for each move that differs from the expert's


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
    policy = _policy(np.roll(by_tips, -view.eldest))  # a batch counts its seats from the eldest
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


def _policy(by_tips: Array) -> Policy:
    """The player network plays every seat that does not follow the tips, including people's seats."""
    best_moves = neural.shipped().best_moves

    def policy(batch: Batch) -> Array:
        skilled = np.flatnonzero(~by_tips[batch.seat])
        if len(skilled) == len(batch):
            return best_moves(batch)
        moves = tips_moves(batch)
        if len(skilled):
            moves[skilled] = best_moves(batch.take(skilled))
        return moves

    return policy
