"""Blend freshly trained weights with those that they went on from, which evens out training's noise.

python -m training.blend OLD.npz NEW.npz OUT.npz

Only the forecast of a round's worth survives blending well, since it is the one that both sets had long
agreed on. The other terms' outputs are fitted again, by least squares on the last hidden layer.
"""

import argparse
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from mendikot_shared.bots.bits import Array
from mendikot_shared.bots.features import Inputs, open_inputs
from mendikot_shared.bots.neural import Networks
from mendikot_shared.bots.playout import advance, from_side, is_decided, outcome, play_trick, side

from .schedule import COURSE, passes
from .selfplay import MoveExamples, SelfPlay, deal

NEW_SHARE = 2 / 3
JUDGE_ROUNDS, PLAYER_ROUNDS = 500, 200  # of each set of rules in the course


class _LastLayers(Networks):
    """Gives the last hidden layer of the player and the judge, in place of their outputs."""

    def of_judge(self, inputs: Inputs) -> Array:
        return self._hidden("judge", self._trunk("judge", inputs)[1])

    def of_player(self, examples: MoveExamples, tried: int) -> Array:
        each, whole = self._trunk("player", Inputs(examples.suits.T, examples.table.T))
        own = self._layer("player.move_suit", each[examples.suit[:, tried], np.arange(len(whole))])
        move = self._layer("player.move", examples.moves[:, tried].astype(np.float32))
        return self._hidden("player", own + move + whole)

    def _hidden(self, name: str, x: Array) -> Array:
        return self._layer(f"{name}.last", x.clip(0)).clip(0)


def judge_rows(networks: _LastLayers, rng: np.random.Generator) -> Iterator[tuple[Array, Array]]:
    """Positions between tricks, with a column for the bias, and how their rounds ended."""
    for rules, by_tips in islice(passes(rng), len(COURSE)):
        batch, policy, seen = deal(rules, JUDGE_ROUNDS, rng), SelfPlay(networks, by_tips, rng).policy, []
        if batch.opening:
            advance(batch, policy(batch), policy)
        while not batch.is_over:
            seen.append((networks.of_judge(open_inputs(batch, by_tips)), side(batch), ~is_decided(batch)))
            play_trick(batch, policy)
        for hidden, sides, is_open in seen:
            rows = np.column_stack([hidden, np.ones(len(hidden), np.float32)])
            yield rows[is_open], from_side(outcome(batch), sides)[is_open]


def player_rows(networks: _LastLayers, rng: np.random.Generator) -> Iterator[tuple[Array, Array]]:
    """The difference between two moves of each decision, and between their outcomes."""
    for rules, by_tips in islice(passes(rng), len(COURSE)):
        moves, _, _ = SelfPlay(networks, by_tips, rng).examples(deal(rules, PLAYER_ROUNDS, rng))
        hidden = networks.of_player(moves, 0) - networks.of_player(moves, 1)
        yield hidden, moves.outcomes[:, 0] - moves.outcomes[:, 1]


def fitted(rows: Iterator[tuple[Array, Array]]) -> Array:
    """Ridge regression, as [input, term], for every term but the first."""
    x, y = (np.concatenate(parts).astype(float) for parts in zip(*rows, strict=True))
    gram = x.T @ x
    ridge = 1e-3 * np.trace(gram) / len(gram) * np.eye(len(gram))
    return np.linalg.solve(gram + ridge, x.T @ y[:, 1:])


def blend(old: dict[str, Array], new: dict[str, Array], rng: np.random.Generator) -> dict[str, Array]:
    weights = {}
    for name, array in new.items():
        before = np.zeros(array.shape, np.float32)
        before[..., : old[name].shape[-1]] = old[name]  # it may have had fewer outputs
        weights[name] = (1 - NEW_SHARE) * before + NEW_SHARE * array.astype(np.float32)
    judge = fitted(judge_rows(_LastLayers(weights), rng))
    weights["judge.out"][:, 1:], weights["judge.out.bias"][1:] = judge[:-1], judge[-1]
    weights["player.out"][:, 1:] = fitted(player_rows(_LastLayers(weights), rng))
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("old", "new", "out"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    weights = blend(dict(np.load(args.old)), dict(np.load(args.new)), np.random.default_rng(1))
    halves: dict[str, Any] = {name: array.astype(np.float16) for name, array in weights.items()}
    np.savez(args.out, **halves)


if __name__ == "__main__":
    main()
