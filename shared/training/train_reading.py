"""Train the reader and the predictor on the player network's play. docs/bots.md explains the method.

python -m training.train_reading WEIGHTS.npz OUT.npz --minutes 30

OUT has the player and the judge of WEIGHTS. If WEIGHTS has the other two, training goes on from them.
"""

import argparse
import time
from collections import defaultdict, deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from mendikot_shared.bots.bits import Array
from mendikot_shared.bots.neural import Networks
from mendikot_shared.rules import Rules

from .models import Muon, Predictor, Reader, export_weights, import_weights
from .reading_examples import examples
from .selfplay import COURSE, deal, joined, passes
from .train import minibatches, save

CARDS = 1024  # a pass plays this many rounds, divided by the number of players
STYLE_WEIGHTS = torch.tensor([1, 0.3, 0.2, 0.15])


def reading_loss(reader: Reader, suits: Tensor, table: Tensor, room: Tensor, held: Tensor) -> Tensor:
    """The reader's odds multiply the room in each neighbour's hand. Any other place has odds of 1."""
    logits = nn.functional.pad(reader(suits, table), (0, 1)) + (room + 1e-3).log()[:, :, None]
    return -(logits.movedim(3, 0).contiguous().log_softmax(0) * held.movedim(3, 0)).sum() / held.sum()


def play_loss(predictor: Predictor, *columns: Tensor) -> Tensor:
    *inputs, chances = columns
    return nn.functional.binary_cross_entropy_with_logits(predictor(*inputs), chances, STYLE_WEIGHTS)


# For the reader and the predictor: the loss, how often an example is learnt from, the size of a minibatch,
# and the share of the learning rate.
LEARNING: tuple[tuple[Callable[..., Tensor], float, int, float], ...] = (
    (reading_loss, 1.5, 1024, 0.4),
    (play_loss, 2.0, 512, 1),
)


def play_pass(networks: Networks, rules: Rules, by_tips: Array, rng: np.random.Generator) -> tuple[Any, ...]:
    found = examples(networks, deal(rules, size := CARDS // rules.players, rng), by_tips[:, :size], rng)
    return tuple(map(joined, zip(*found, strict=True)))


def new_models(networks: Networks, rng: np.random.Generator) -> nn.ModuleDict:
    """Untrained networks, each input scaled by how large it gets."""
    readings, plays = play_pass(networks, Rules(), np.zeros((4, CARDS), bool), rng)
    largest = (inputs.reshape(-1, inputs.shape[-1]).max(axis=0) for inputs in (*readings[:2], *plays[:3]))
    spreads = [torch.tensor(most / 3).clamp(min=1).float() for most in largest]
    return nn.ModuleDict({"reader": Reader(*spreads[:2]), "predictor": Predictor(*spreads[2:])})


def train(
    weights: dict[str, Array], out: Path, minutes: float, rate: float, rng: np.random.Generator
) -> None:
    networks = Networks(weights)
    models = new_models(networks, rng)
    if "predictor.out" in weights:
        import_weights(models, weights)
    optimizers = [Muon(model) for model in models.values()]
    recent: deque[tuple[Any, ...]] = deque(maxlen=len(COURSE))
    start, plays, losses = time.process_time(), 0, defaultdict[str, list[float]](list)
    for number, (rules, by_tips) in enumerate(passes(rng), 1):
        recent.append(play_pass(networks, rules, by_tips, rng))
        plays += len(recent[-1][0].table)
        left = max(0, 1 - (time.process_time() - start) / (60 * minutes))
        for kind, (name, model) in enumerate(models.items()):
            loss_of, reuse, size, share = LEARNING[kind]
            for columns in minibatches([one[kind] for one in recent], reuse, size, rng):
                optimizers[kind].step(loss := loss_of(model, *columns), share * rate * left)
                losses[name].append(loss.item())
        if number % len(COURSE) == 0 or not left:
            save(weights | export_weights(models), out)
            means = ", ".join(f"{name} {np.mean(losses.pop(name)):.4f}" for name in models)
            print(f"{plays} plays, {minutes * (1 - left):.1f} minutes, losses: {means}", flush=True)
        if not left:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("weights", type=Path)
    parser.add_argument("out", type=Path, help="the weights file to write, every few passes")
    parser.add_argument("--minutes", type=float, default=30, help="of processor time")
    parser.add_argument("--rate", type=float, default=4e-3, help="the learning rate, which falls to 0")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(args.seed)
    train(dict(np.load(args.weights)), args.out, args.minutes, args.rate, np.random.default_rng(args.seed))


if __name__ == "__main__":
    main()
