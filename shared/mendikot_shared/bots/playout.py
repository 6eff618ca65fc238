"""A batch's moves, playing batches forward with any policy, and how their rounds end."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np

from ..rules import Move, Rules
from .batch import Batch
from .bits import ALL_RANKS, ASK_RANK, EACH_SUIT, TEN_BIT, Array, bit_of, code_of, ranks_in
from .stakes import RESULTS, WORTH, Stakes

Policy: TypeAlias = Callable[[Batch], Array]  # a move for each deal

# An outcome has five terms: the round's worth; a mendikot and a whitewash, as 1 for us and -1 against us;
# and the same two as 1 for either team. Whatever a result is worth in a match is a weighted sum of these.
OTHER_SIDE = np.array([-1, -1, -1, 1, 1], np.float32)
# A forecast's last four terms err, so they count only this much. A higher share wins no more matches.
FORECAST_TRUST = {"points": 0.6, "kots": 0.3}


class Options(NamedTuple):
    """Pairs of a deal and a move code, sorted by deal."""

    deal: Array
    move: Array


def distinct_moves(batch: Batch) -> Array:
    """The legal moves, keeping only the lowest of cards that would win and lose the same tricks."""
    legal = batch.legal()
    if batch.opening == "call":
        return legal
    on_top = bit_of(batch.best_rank) * (batch.best_suit == EACH_SUIT) if batch.turn else 0
    dividers = ranks_in(batch.unseen | batch.hidden) | on_top | legal & TEN_BIT
    plain: Array = legal & ~dividers & ALL_RANKS
    gaps: Array = ~(legal | dividers) & ALL_RANKS
    # Adding carries each plain card's bit up through the gap above it, onto the next card that matters.
    repeats: Array = gaps + (plain << 1) & plain
    return legal & ~repeats


def list_options(moves: Array) -> Options:
    """The options in `moves`, which holds a set of ranks for each suit and deal."""
    codes = np.unpackbits(moves.T.astype("<u2", order="C").view(np.uint8), bitorder="little")
    found = np.flatnonzero(codes.view(np.bool_))
    return Options(found >> 6, found & 63)


def equivalent_codes(position: Batch, moves: Sequence[Move]) -> Array:
    """Return, for each move, the code of the distinct move that is equivalent to it."""
    distinct = list_options(distinct_moves(position)).move
    codes = [code_of(move, int(position.led[0])) for move in moves]
    return distinct[np.searchsorted(distinct, codes, side="right") - 1]


def _terms(worth: tuple[float, ...]) -> Array:
    points = np.arange(-3, 4)
    sign, size = np.sign(points), abs(points)
    columns = [sign * np.take(worth, size), sign * (size > 1), sign * (size > 2), size > 1, size > 2]
    return np.array(columns, np.float32).T


# By scoring, the terms of each result from -3 points to 3.
TERMS = {scoring: _terms(worth) for scoring, worth in WORTH.items()}


def advance(batch: Batch, moves: Array, policy: Policy) -> None:
    """Make a move in each deal. Where it is to ask, the policy plays the card that follows."""
    asking = moves & 15 == ASK_RANK
    if asking.any():
        batch.ask(asking)
        moves = moves.copy()
        moves[asking] = policy(batch.take(np.flatnonzero(asking)))
    batch.play(moves)


def branch(batch: Batch, moves: Array, policy: Policy) -> Batch:
    """A new batch with each of the moves made in every deal, move after move."""
    branches = batch.take(np.tile(np.arange(len(batch)), len(moves)))
    advance(branches, np.repeat(moves, len(batch)), policy)
    return branches


def finish_trick(batch: Batch, policy: Policy) -> None:
    while batch.turn:
        advance(batch, policy(batch), policy)


def play_trick(batch: Batch, policy: Policy) -> None:
    advance(batch, policy(batch), policy)
    finish_trick(batch, policy)


def finish_round(batch: Batch, policy: Policy) -> None:
    while not batch.is_over:
        play_trick(batch, policy)


def side(batch: Batch) -> Array:
    """1 where team 0 is to move, and -1 where team 1 is."""
    return np.where(batch.seat % 2, np.float32(-1), np.float32(1))


def is_decided(batch: Batch) -> Array:
    """Where no way of playing on can change the points, so that `Batch.points` already gives them."""
    rules, half = batch.rules, batch.rules.tens // 2
    wins_ties = batch.tricks > rules.tricks // 2 if rules.tie == "tricks" else np.array([[True], [False]])
    has_won = (batch.tens > half) | ((batch.tens == half) & wins_ties)
    decided: Array = has_won.any(axis=0) & batch.tens.all(axis=0)
    return decided


def outcome(batch: Batch) -> Array:
    """How each finished round ended for team 0, as [deal, term]."""
    return TERMS[batch.rules.scoring].take(batch.points() + 3, axis=0)


def term_weights(rules: Rules, stakes: Stakes) -> Array:
    """The weights that turn the terms of an outcome into its worth at these stakes, less a constant."""
    terms = TERMS[rules.scoring][np.add(RESULTS, 3)]
    return np.linalg.solve(np.column_stack([terms, np.ones(len(terms))]), stakes)[:-1].astype(np.float32)


def for_forecasts(rules: Rules, weights: Array) -> Array:
    """The weights to put on a network's forecast, which is surer of the worth than of the other terms."""
    worth_alone = np.eye(len(weights), dtype=np.float32)[0]
    cautious: Array = worth_alone + FORECAST_TRUST[rules.scoring] * (weights - worth_alone)
    return cautious


def from_side(outcomes: Array, sides: Array) -> Array:
    """Convert team 0's outcomes to those of the teams that `side` gave. A second call converts them back."""
    return outcomes * np.where(sides[:, None] < 0, OTHER_SIDE, np.float32(1))
