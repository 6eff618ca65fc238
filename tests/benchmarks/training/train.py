"""Train the bots' networks by self-play. docs/bots.md explains the method.

python -m tests.benchmarks.training.train FOLDER --minutes 45
"""

import argparse
import copy
import os
import time
from collections import deque
from pathlib import Path

import numpy as np
import torch

from mendikot_shared.bots.features import history_inputs, open_inputs, option_inputs, seat_inputs
from mendikot_shared.bots.moves import distinct_moves, list_options
from mendikot_shared.bots.playout import finish_round
from mendikot_shared.rules import Rules, make_rules
from mendikot_shared.rules.options import CHOICES

from .models import Judge, Player, Reader, arrays
from .muon import Muon
from .selfplay import Table, deal, joined

ROUNDS = 2048  # of standard Mendikot in each pass
OTHER_WORK = 6144  # rounds of other rules in each pass, times the square of their players
REUSE = 1.5  # how often a lesson from those is studied
MINIBATCH = 2048
AVERAGING = 0.1  # the weights that are kept follow the trained ones by this much a pass
# Which seats follow the tips, and in what share of standard rounds.
LINE_UPS = {(0, 0, 0, 0): 0.34, (0, 1, 0, 1): 0.44, (0, 1, 1, 1): 0.16, (0, 0, 1, 0): 0.06}


def other_rules(rng):
    players = int(rng.choice((4, 6, 8), p=(0.6, 0.22, 0.18)))
    chosen = {option: str(rng.choice(CHOICES[option])) for option in ("game", "trump", "tie")}
    chosen["scoring"] = "kots" if rng.random() < 0.35 else "points"
    return make_rules(chosen, players=players, packs=1 if players == 4 else int(rng.choice((1, 2, 2))))


def line_ups(size, rng):
    seats = np.array(list(LINE_UPS), bool)[rng.choice(len(LINE_UPS), size, p=list(LINE_UPS.values()))]
    return seats[np.arange(size), (np.arange(4)[:, None] + rng.integers(4, size=size)) % 4]


def new_models(rng):
    """Untrained networks, each input scaled by how large it gets in random play."""
    seen = [[] for _ in range(7)]

    def at_random(batch):
        options = list_options(distinct_moves(batch))
        inputs = [
            *seat_inputs(batch),
            option_inputs(batch, options),
            *open_inputs(batch, np.ones((8, 64), bool)),
            *history_inputs(batch),
        ]
        for kind, values in zip(seen, inputs, strict=True):
            kind.append(values.reshape(len(values), -1).max(axis=1))
        return options.move[np.searchsorted(options.deal, np.arange(len(batch)))]

    finish_round(deal(Rules(), 64, rng), at_random)
    spreads = [torch.tensor(np.max(kind, axis=0) / 3).clamp(min=1).float() for kind in seen]
    return torch.nn.ModuleDict(
        {"player": Player(*spreads[:3]), "judge": Judge(*spreads[3:5]), "reader": Reader(*spreads[5:])}
    )


def move_loss(player, suits, table, moves, suit, tried, values):
    """Only the differences between the moves of one decision count."""
    decision = torch.arange(len(table)).repeat_interleave(tried.shape[1])
    scores = player(suits.transpose(0, 1), table, moves.flatten(0, 1), decision, suit.flatten())
    error = (scores.view_as(values) - values) * tried
    error = (error - error.sum(1, keepdim=True) / tried.sum(1, keepdim=True)) * tried
    return error.square().sum(1).mean()


def value_loss(judge, suits, table, values):
    return (judge(suits.transpose(0, 1), table) - values).square().mean()


def reading_loss(reader, suits, table, room, held, by_tips):
    """The reader's odds count on top of each place's room, and against 1 for anywhere else."""
    cards, habits = reader(suits.transpose(0, 1), table)
    logits = torch.nn.functional.pad(cards, (0, 1)) + (room + 1e-3).log()[:, :, None]
    surprise = -(logits.movedim(3, 0).contiguous().log_softmax(0) * held.movedim(3, 0)).sum() / held.sum()
    return surprise + 0.03 * torch.nn.functional.binary_cross_entropy_with_logits(habits, by_tips.float())


LOSSES = (move_loss, value_loss, reading_loss)


def play(models, rules, by_tips, rng):
    return Table(models.player, models.judge, by_tips, rng).lessons(deal(rules, by_tips.shape[1], rng))


def study(model, optimizer, loss_of, lessons, rng):
    order, losses = rng.permutation(len(lessons.table)), []
    for rows in order[: len(order) // MINIBATCH * MINIBATCH].reshape(-1, MINIBATCH):
        loss = loss_of(model, *(torch.from_numpy(column[rows]) for column in lessons))
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()
        losses.append(loss.item())
    return np.mean(losses)


def share_of(lessons, share, rng):
    rows = np.flatnonzero(rng.random(len(lessons.table)) < share)
    return type(lessons)(*(column[rows] for column in lessons))


@torch.inference_mode()
def against_tips(models, rounds=8192):
    """The share of rounds won, always on the same deals."""
    rng, team = np.random.default_rng(0), np.arange(rounds) % 2
    table = Table(models.player, models.judge, np.arange(4)[:, None] % 2 != team, rng)
    batch = deal(Rules(), rounds // 2, rng).take(np.arange(rounds) // 2)
    batch.deal = np.arange(rounds)
    finish_round(batch, table.policy)
    return np.mean(batch.points() * (1 - 2 * team) > 0)


def save(models, folder):
    torch.save(models.state_dict(), folder / "checkpoint.pt")
    weights = {key: array for name, model in models.items() for key, array in arrays(name, model)}
    np.savez(folder / "weights.npz", **{key: array.astype(np.float16) for key, array in weights.items()})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for weights.npz and a checkpoint")
    parser.add_argument("--minutes", type=float, default=45)
    parser.add_argument("--rate", type=float, default=2.5e-3, help="it falls to nothing by the end")
    parser.add_argument("--resume", type=Path, help="a checkpoint to go on from")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    # torch compiles a kernel for each shape, and by default keeps too few of them.
    os.environ["ONEDNN_PRIMITIVE_CACHE_CAPACITY"] = os.environ["LRU_CACHE_CAPACITY"] = "8192"
    torch.set_num_threads(1)
    torch.manual_seed(args.seed)
    rng = np.random.default_rng(args.seed)
    models = new_models(rng)
    if args.resume:
        models.load_state_dict(torch.load(args.resume))
    kept = copy.deepcopy(models)
    optimizers = [Muon(model) for model in models.values()]
    # One pass sees one set of other rules, so their lessons are spread over the passes that follow.
    recent = deque(maxlen=24)
    start, passes, progress = time.monotonic(), 0, 0
    while progress < 1:
        rules = other_rules(rng)
        recent.append(
            play(models, rules, np.zeros((rules.players, OTHER_WORK // rules.players**2), bool), rng)
        )
        standard, losses = play(models, Rules(), line_ups(ROUNDS, rng), rng), []
        for kind, model in enumerate(models.values()):
            optimizers[kind].param_groups[0]["lr"] = args.rate * (1 - progress)
            others = [share_of(old[kind], REUSE / len(recent), rng) for old in recent]
            losses.append(
                study(model, optimizers[kind], LOSSES[kind], joined([standard[kind], *others]), rng)
            )
        for average, trained in zip(kept.parameters(), models.parameters(), strict=True):
            average.data.lerp_(trained.data, max(AVERAGING, 1 / (1 + passes / 4)))
        passes, progress = passes + 1, (time.monotonic() - start) / (60 * args.minutes)
        if passes % 40 == 0 or progress >= 1:
            save(kept, args.folder)
            print(
                f"{progress * args.minutes:5.1f} min, {passes} passes, losses {np.round(losses, 4)},"
                f" {against_tips(kept):.1%} against tips",
                flush=True,
            )


if __name__ == "__main__":
    main()
