"""Playing batches forward, with any policy."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from .batch import Batch
from .bits import ASK_RANK, Array

Policy: TypeAlias = Callable[[Batch], Array]  # a move for each deal

# Of a draw, a win, a mendikot and a whitewash. People count the rounds that they win as well as the score,
# so a plain win is worth somewhat more than the score sheet says.
_WORTH = {"points": np.array([0, 1, 1.5, 2], np.float32), "kots": np.array([0, 0.5, 2, 2], np.float32)}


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


def worth(batch: Batch) -> Array:
    """What the bots play for: the value of each finished round to team 0."""
    points = batch.points()
    values: Array = np.sign(points) * _WORTH[batch.rules.scoring][np.abs(points)]
    return values
