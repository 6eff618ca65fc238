"""Plays many rounds side by side through the real `choose`, about twice as fast as one by one.

numpy spends most of a bot's time starting small operations. Here each round runs in a greenlet, and stops
whenever it would call a network or play lines out. The calls from the same card of all the rounds are then
made as one, with torch's matrix product. The arithmetic is the same, so only rounding can change a move.
"""

from copy import copy
from functools import cache
from importlib import import_module

import numpy as np
import torch
from greenlet import getcurrent, greenlet

from training.models import TorchNetworks

AT_ONCE = 20


def joined(batches):
    whole = copy(batches[0])
    for name, value in vars(whole).items():
        if isinstance(value, np.ndarray):
            setattr(whole, name, np.concatenate([getattr(batch, name) for batch in batches], axis=-1))
    return whole


def wait_for(serve, shared, batch, *more):
    """Hand a call to `results`. Those that have the same key are served as one."""
    key = (batch.trick, batch.turn, not batch.opening), serve, shared
    return getcurrent().parent.switch((key, (batch, *more)))


@cache
def gather_calls(package):
    """Make a package of bots wait for the other rounds wherever it scores moves or plays lines out."""
    lookahead, networks = import_module(".lookahead", package), import_module(".neural", package).Networks
    score_table, play_lines = networks.score_table, lookahead.play_lines

    def scores_of_all(self, calls):
        batches, moves, weights = zip(*calls, strict=True)
        return score_table(self, joined(batches), np.hstack(moves), weights[0])[:, None]

    def outcomes_of_all(further_tricks, calls):
        batches, by_tips, moves = zip(*calls, strict=True)
        lines = lookahead.Sample(joined(batches), np.hstack(by_tips))
        lines.batch.deal = np.arange(len(lines.batch))
        outcomes = play_lines(lines, np.concatenate(moves), further_tricks, None)
        return np.split(outcomes, np.cumsum([*map(len, batches)])[:-1])

    def wait_for_scores(self, batch, moves, weights=None):
        if getcurrent().parent is None:
            return score_table(self, batch, moves, weights)
        return wait_for(scores_of_all, self, batch, moves, weights)

    def wait_for_outcomes(lines, moves, further_tricks, out_of_time):
        assert out_of_time is None, "a bot on a clock must play alone"
        return wait_for(
            outcomes_of_all, further_tricks, lines.batch, lines.by_tips[:, lines.batch.deal], moves
        )

    networks._layer = TorchNetworks._layer
    networks.score_table, lookahead.play_lines = wait_for_scores, wait_for_outcomes


def results(rounds, packages):
    """Call each function, and yield what they return, in order."""
    torch.set_num_threads(1)
    for package in packages:
        gather_calls(package.__name__)
    for first in range(0, len(rounds), AT_ONCE):
        players = [greenlet(play) for play in rounds[first : first + AT_ONCE]]
        said = {player: player.switch() for player in players}  # a call while it lives, and then its result
        while waiting := [player for player in players if not player.dead]:
            key = min((said[player][0] for player in waiting), key=lambda key: key[0])
            group = [player for player in waiting if said[player][0] == key]
            _, serve, shared = key
            for player, answer in zip(group, serve(shared, [said[one][1] for one in group]), strict=True):
                said[player] = player.switch(answer)
        yield from said.values()
