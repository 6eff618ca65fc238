"""The three trained networks. tests/benchmarks/training makes their weights.

The *player* scores each move from one seat's knowledge. The *reader* guesses, from the same, where the
unseen cards are. The *judge* values a position between tricks with every hand showing, and is shown only
deals that a bot has imagined. Scores and values are in units of `playout.worth`.
"""

from functools import cache
from importlib.resources import files

import numpy as np

from .batch import Batch
from .bits import Array, count, lone_move
from .features import Inputs, history_inputs, open_inputs, option_inputs, seat_inputs
from .moves import Options, distinct_moves, list_options


def scores(batch: Batch, options: Options) -> Array:
    """What each option is worth, give or take a number that is the same for all the options of a deal."""
    each, whole = _trunk("player", seat_inputs(batch))
    own = each.reshape(-1, each.shape[-1]).take((options.move >> 4) * len(batch) + options.deal, axis=0)
    move = _layer("player.move_suit", own)
    move += _layer("player.move", option_inputs(batch, options).astype(np.float32).T)
    move += whole.take(options.deal, axis=0)
    return _head("player", move)


def score_table(batch: Batch, moves: Array) -> Array:
    """Scores as [deal, move code], with minus infinity for what is not among the moves."""
    options = list_options(moves)
    table = np.full((len(batch), 64), -np.inf, np.float32)
    table[options] = scores(batch, options)
    return table


def best_moves(batch: Batch) -> Array:
    """The player network as a policy. It is not asked where there is only one thing to do."""
    distinct = distinct_moves(batch)
    moves = lone_move(distinct)
    deciding = np.flatnonzero(count(distinct).sum(axis=0) > 1)
    if len(deciding):
        moves[deciding] = score_table(batch.take(deciding), distinct[:, deciding]).argmax(axis=1)
    return moves


def values(batch: Batch, by_tips: Array) -> Array:
    """What positions between tricks are worth to the team that is to lead."""
    _, whole = _trunk("judge", open_inputs(batch, by_tips))
    return _head("judge", whole)


def guesses(batch: Batch) -> tuple[Array, Array]:
    """The odds that each neighbour holds a card, and the chance that each follows the beginner's tips.

    They come as [suit, deal, rank, neighbour] and [deal, neighbour], in the order of `features.neighbours`.
    """
    each, whole = _trunk("reader", history_inputs(batch))
    cards = _layer("reader.cards", _relu(_layer("reader.own", each) + whole))
    habits = _layer("reader.habits", _relu(whole))
    return np.exp(cards.clip(-8, 8)).reshape(4, len(batch), -1, 3), (1 + np.tanh(habits / 2)) / 2


def _trunk(name: str, inputs: Inputs) -> tuple[Array, Array]:
    """Read each suit with the same weights, perhaps again in the light of the others, then all four."""
    table = inputs.table.astype(np.float32).T
    suits = inputs.suits.reshape(len(inputs.suits), -1).astype(np.float32).T
    each = _layer(f"{name}.suit", suits).reshape(4, len(table), -1)
    each += _layer(f"{name}.table", table)
    _relu(each)
    if f"{name}.again" in _weights():
        again = _layer(f"{name}.again", each.reshape(len(suits), -1)).reshape(each.shape)
        again += _layer(f"{name}.others", each.sum(axis=0))
        each += _relu(again)
    whole = _layer(f"{name}.pool", each.sum(axis=0))
    whole += _layer(f"{name}.pool_table", table)
    return each, _layer(f"{name}.whole", _relu(whole))


def _head(name: str, x: Array) -> Array:
    return _layer(f"{name}.out", _relu(_layer(f"{name}.last", _relu(x))))[:, 0]


def _layer(name: str, x: Array) -> Array:
    weights = _weights()
    y: Array = x @ weights[name]
    if (bias := weights.get(f"{name}.bias")) is not None:
        y += bias
    return y


def _relu(x: Array) -> Array:
    np.maximum(x, 0, out=x)
    return x


@cache
def _weights() -> dict[str, Array]:
    with (
        files(__package__).joinpath("weights.npz").open("rb") as file,
        np.load(file, allow_pickle=False) as saved,
    ):
        return {name: np.ascontiguousarray(saved[name], np.float32) for name in saved}
