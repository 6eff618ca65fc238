"""Train the player and the judge by self-play. docs/bots.md explains the method.

python -m training.train OUT.npz --minutes 60 --resume shared/mendikot_shared/bots/weights.npz

No bot can play with OUT until `training.train_reading` has added the reader and the predictor.
"""

import argparse
import copy
import time
from collections import deque
from collections.abc import Callable, Iterator
from multiprocessing import get_context
from multiprocessing.pool import AsyncResult
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from mendikot_shared.bots.batch import Batch
from mendikot_shared.bots.bits import Array, lone_move
from mendikot_shared.bots.features import open_inputs, option_inputs, seat_inputs
from mendikot_shared.bots.playout import distinct_moves, finish_round, list_options
from mendikot_shared.rules import Rules

from .models import Judge, Muon, Player, TorchNetworks, export_weights, import_weights
from .selfplay import COURSE, Examples, SelfPlay, deal, joined, passes

REUSE = 1.6  # how often each example is learnt from, on average
MINIBATCH = 2048
AVERAGING = 0.06  # the weights that are saved follow the trained ones by this much a pass
TERM_WEIGHTS = torch.tensor([1, 0.2, 0.2, 0.2, 0.2])  # the round's worth matters most


class Pass(NamedTuple):
    rounds: int
    examples: tuple[Any, ...]  # for the player and the judge


def new_models(rng: np.random.Generator) -> nn.ModuleDict:
    """Untrained networks, each input scaled by how large it gets in aimless play."""
    seen: list[list[Array]] = [[] for _ in range(5)]

    def aimless(batch: Batch) -> Array:
        moves = distinct_moves(batch)
        inputs = [
            *seat_inputs(batch),
            option_inputs(batch, list_options(moves)),
            *open_inputs(batch, np.ones((8, 64), bool)),
        ]
        for kind, values in zip(seen, inputs, strict=True):
            kind.append(values.reshape(len(values), -1).max(axis=1))
        return lone_move(moves)

    finish_round(deal(Rules(), 64, rng), aimless)
    spreads = [torch.tensor(np.max(kind, axis=0) / 3).clamp(min=1).float() for kind in seen]
    return nn.ModuleDict({"player": Player(*spreads[:3]), "judge": Judge(*spreads[3:])})


def move_loss(
    player: Player, suits: Tensor, table: Tensor, moves: Tensor, suit: Tensor, tried: Tensor, outcomes: Tensor
) -> Tensor:
    """Only the differences between the moves of one decision count."""
    tried = tried[:, :, None]
    error = (player(suits, table, moves, suit) - outcomes) * tried
    error = (error - error.sum(1, keepdim=True) / tried.sum(1, keepdim=True)) * tried
    return error.square().sum(1).mean(0) @ TERM_WEIGHTS


def value_loss(judge: Judge, suits: Tensor, table: Tensor, outcomes: Tensor) -> Tensor:
    return (judge(suits, table) - outcomes).square().mean(0) @ TERM_WEIGHTS


LOSSES: tuple[Callable[..., Tensor], ...] = (move_loss, value_loss)


def minibatches(
    recent: list[Examples], reuse: float, size: int, rng: np.random.Generator
) -> list[list[Tensor]]:
    """A share of the examples of each recent pass, shuffled together so that every step sees all rules."""
    parts = []
    for examples in recent:
        rows = np.flatnonzero(rng.random(len(examples.table)) < reuse / len(recent))
        parts.append(type(examples)(*(column[rows] for column in examples)))
    mixed = joined(parts)
    order = np.array_split(rng.permutation(len(mixed.table)), max(1, len(mixed.table) // size))
    return [[torch.from_numpy(column[rows]) for column in mixed] for rows in order]


def save(weights: dict[str, Array], out: Path) -> None:
    halves: dict[str, Any] = {name: array.astype(np.float16) for name, array in weights.items()}
    np.savez(out, **halves)


def play_pass(weights: dict[str, Array], rules: Rules, by_tips: Array, rng: np.random.Generator) -> Pass:
    size = by_tips.shape[1]
    return Pass(size, SelfPlay(TorchNetworks(weights), by_tips, rng).examples(deal(rules, size, rng)))


def played(models: nn.Module, cores: int, rng: np.random.Generator) -> Iterator[Pass]:
    """Yield passes for ever, from `cores` processes. Each uses the weights from when it was queued."""
    with get_context("spawn").Pool(cores, torch.set_num_threads, (1,)) as pool:
        begun: deque[AsyncResult[Pass]] = deque()
        for rules, by_tips in passes(rng):
            begun.append(pool.apply_async(play_pass, (export_weights(models), rules, by_tips, *rng.spawn(1))))
            if len(begun) > cores:
                yield begun.popleft().get()


def train(
    models: nn.ModuleDict, out: Path, minutes: float, rate: float, cores: int, rng: np.random.Generator
) -> None:
    averaged, optimizers = copy.deepcopy(models), [Muon(model) for model in models.values()]
    recent: deque[tuple[Any, ...]] = deque(maxlen=2 * len(COURSE))
    start, rounds = time.monotonic(), 0
    for number, latest in enumerate(played(models, cores, rng), 1):
        recent.append(latest.examples)
        rounds += latest.rounds
        left = max(0, 1 - (time.monotonic() - start) / (60 * minutes))
        if number < len(COURSE):
            continue  # learning from only some of the rules would make the networks forget the others
        losses = []
        for kind, (model, optimizer) in enumerate(zip(models.values(), optimizers, strict=True)):
            for columns in minibatches([examples[kind] for examples in recent], REUSE, MINIBATCH, rng):
                loss = LOSSES[kind](model, *columns)
                optimizer.step(loss, rate * left)
            losses.append(round(loss.item(), 4))
        for average, trained in zip(averaged.parameters(), models.parameters(), strict=True):
            average.data.lerp_(trained.data, AVERAGING)
        if number % len(COURSE) == 0 or not left:
            save(export_weights(averaged), out)
            print(f"{rounds} rounds, {minutes * (1 - left):.1f} minutes, losses {losses}", flush=True)
        if not left:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("out", type=Path, help="the weights file to write, every few passes")
    parser.add_argument("--minutes", type=float, default=60, help="or longer, to play all the rules once")
    parser.add_argument("--rate", type=float, default=1.5e-3, help="the learning rate, which falls to 0")
    parser.add_argument("--resume", type=Path, help="a weights file to go on from")
    parser.add_argument("--cores", type=int, default=2, help="processes that play rounds")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(args.seed)
    rng = np.random.default_rng(args.seed)
    models = new_models(rng)
    if args.resume:
        import_weights(models, np.load(args.resume))
    train(models, args.out, args.minutes, args.rate, args.cores, rng)


if __name__ == "__main__":
    main()
