"""The four trained neural networks, run with numpy. shared/training makes their weights.

The *player* scores each move from one seat's knowledge. The *reader* guesses, from that knowledge, where
the unseen cards are. The *predictor* says how likely another seat's play was, if it held a given hand. The
*judge* values a position between tricks with every hand showing, and is shown only deals that a bot has
sampled. The player and the judge forecast each of the terms of `playout.outcome`.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import NamedTuple

import numpy as np

from .batch import Batch
from .bits import Array, by_rank, count, lone_move
from .features import Inputs, history_inputs, open_inputs, option_inputs, seat_inputs
from .playout import Options, distinct_moves, from_side, is_decided, list_options, outcome, side
from .plays import PlayInputs


class PlayForms(NamedTuple):
    """The predictor's terms for each play. A suit's holding is the sum of `empty` and of its cards."""

    cards: Array  # [play, suit, rank, unit]
    empty: Array  # [play, suit, unit]
    whole: Array  # [play, unit]


class Networks:
    """One set of weights, stored by layer as [inputs, outputs]."""

    def __init__(self, weights: Mapping[str, Array]) -> None:
        self._weights = {name: np.ascontiguousarray(weights[name], np.float32) for name in weights}

    def forecasts(self, batch: Batch, options: Options, inputs: Inputs | None = None) -> Array:
        """What each option leads to, as [option, term]. Only differences within a deal mean anything."""
        each, whole = self._trunk("player", inputs or seat_inputs(batch))
        # The options in one suit of one deal come together, and share all but their own features.
        rows = (options.move >> 4) * len(batch) + options.deal
        is_first = np.ones(len(rows), np.bool_)
        is_first[1:] = rows[1:] != rows[:-1]
        by_suit = self._layer("player.move_suit", each.reshape(-1, each.shape[-1])[rows[is_first]])
        by_suit += whole[options.deal[is_first]]
        move = self._layer("player.move", option_inputs(batch, options).astype(np.float32).T)
        move += by_suit.take(is_first.cumsum() - 1, axis=0)
        return self._head("player", move)

    def score_table(self, batch: Batch, moves: Array, weights: Array | None = None) -> Array:
        """Scores as [deal, move code], with minus infinity for what is not among the moves.

        `weights` are for the terms of the forecast. Without them only the first, the round's worth, counts.
        """
        options = list_options(moves)
        forecasts = self.forecasts(batch, options)
        table = np.full((len(batch), 64), -np.inf, np.float32)
        table[options] = forecasts[:, 0] if weights is None else forecasts @ weights
        return table

    def best_moves(self, batch: Batch) -> Array:
        """The player network as a policy. It is asked only where the choice can change the result."""
        distinct = distinct_moves(batch)
        moves = lone_move(distinct)
        deciding = np.flatnonzero((count(distinct).sum(axis=0) > 1) & ~is_decided(batch))
        if len(deciding):
            moves[deciding] = self.score_table(batch.take(deciding), distinct[:, deciding]).argmax(axis=1)
        return moves

    def outcomes(self, batch: Batch, by_tips: Array) -> Array:
        """What team 0 can expect of positions between tricks, as [deal, term]. The judge sees every hand."""
        expected, undecided = outcome(batch), np.flatnonzero(~is_decided(batch))
        if len(undecided):
            part = batch.take(undecided)
            _, whole = self._trunk("judge", open_inputs(part, by_tips))
            expected[undecided] = from_side(self._head("judge", whole), side(part))
        return expected

    def guesses(self, batch: Batch) -> Array:
        """The odds that each of `features.neighbours` holds a card, as [suit, deal, rank, neighbour]."""
        each, whole = self._trunk("reader", history_inputs(batch))
        cards = self._layer("reader.cards", _relu(self._layer("reader.own", each) + whole))
        odds: Array = np.exp(cards.clip(-8, 8)).reshape(4, len(batch), -1, 3)
        return odds

    def play_forms(self, inputs: PlayInputs) -> PlayForms:
        """The part of the predictor that needs no hand, and so is worked out once for each play."""
        table = inputs.table.astype(np.float32).T
        whole = _relu(self._layer("predictor.whole", _relu(self._layer("predictor.table", table))))
        suits = self._layer("predictor.suit", inputs.suits.astype(np.float32).T)
        suits = _relu(suits + self._layer("predictor.to_suit", whole)[:, None])
        cards = self._layer("predictor.card", inputs.cards.astype(np.float32).T)
        cards = _relu(cards + self._layer("predictor.to_card", suits)[:, :, None])
        return PlayForms(
            self._layer("predictor.held", cards),
            self._layer("predictor.empty", suits),
            self._layer("predictor.to_hand", whole),
        )

    def play_chances(self, forms: PlayForms, hands: Array) -> Array:
        """The chance of each play with each hand, as [hand, play, style]. `hands` is [suit, hand]."""
        plays, units = forms.whole.shape
        summed = np.empty((hands.shape[1], plays, units), np.float32)
        summed[:] = forms.whole
        for suit, cards in enumerate(hands):
            # Thousands of hands have only a few different holdings in any one suit.
            holdings, which = np.unique(cards, return_inverse=True)
            each = by_rank(holdings).astype(np.float32) @ np.concatenate(forms.cards[:, suit], axis=1)
            each += forms.empty[:, suit].ravel()
            each = self._layer("predictor.holding", _relu(each).reshape(len(holdings) * plays, -1))
            summed += each.reshape(-1, plays, units).take(which, axis=0)
        return _chance(self._head("predictor", summed.reshape(-1, units))).reshape(len(summed), plays, -1)

    def _trunk(self, name: str, inputs: Inputs) -> tuple[Array, Array]:
        """Encode each suit with shared weights, then pool all four. The judge first mixes the suits."""
        table = inputs.table.astype(np.float32).T
        suits = inputs.suits.reshape(len(inputs.suits), -1).astype(np.float32).T
        each = self._layer(f"{name}.suit", suits).reshape(4, len(table), -1)
        each += self._layer(f"{name}.table", table)
        _relu(each)
        if f"{name}.again" in self._weights:
            again = self._layer(f"{name}.again", each.reshape(len(suits), -1)).reshape(each.shape)
            again += self._layer(f"{name}.others", each.sum(axis=0))
            each += _relu(again)
        whole = self._layer(f"{name}.pool", each.sum(axis=0))
        whole += self._layer(f"{name}.pool_table", table)
        return each, self._layer(f"{name}.whole", _relu(whole))

    def _head(self, name: str, x: Array) -> Array:
        return self._layer(f"{name}.out", _relu(self._layer(f"{name}.last", _relu(x))))

    def _layer(self, name: str, x: Array) -> Array:
        y: Array = x @ self._weights[name]
        if (bias := self._weights.get(f"{name}.bias")) is not None:
            y += bias
        return y


@cache
def shipped() -> Networks:
    """The networks that come with the package."""
    with (
        files(__package__).joinpath("weights.npz").open("rb") as file,
        np.load(file, allow_pickle=False) as saved,
    ):
        return Networks(saved)


def _relu(x: Array) -> Array:
    x.clip(0, np.inf, out=x)  # with both bounds, this is four times as fast as np.maximum
    return x


def _chance(log_odds: Array) -> Array:
    chance: Array = (1 + np.tanh(log_odds / 2)) / 2
    return chance
