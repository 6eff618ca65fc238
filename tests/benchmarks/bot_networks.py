"""The player network alone, without its search, on thousands of deals at once.

python -m tests.benchmarks.bot_networks against WEIGHTS.npz | matches | ten-leads [--deals N] [--seed S]

`against` plays another set of weights under each variant. `matches` plays a team that knows how the match
stands against one that does not. `ten-leads` plays each early ten lead against the best other lead.
"""

import argparse
from functools import cache

import numpy as np

from mendikot_shared.bots import MatchState
from mendikot_shared.bots.bits import ALL_RANKS, TEN, TEN_BIT, ranks_in
from mendikot_shared.bots.conventions import EARLY_TRICKS
from mendikot_shared.bots.neural import Networks, shipped
from mendikot_shared.bots.playout import (
    distinct_moves,
    finish_round,
    for_forecasts,
    list_options,
    outcome,
    play_trick,
    side,
    term_weights,
)
from mendikot_shared.bots.stakes import stakes_for
from mendikot_shared.rules import Rules, Tally, View, make_rules
from mendikot_shared.rules.position import Trick
from mendikot_shared.rules.scoring import match_winner, result_of
from training.selfplay import deal

from .bot_duels import VARIANTS
from .pipe_bot import interval

ROUND_SECONDS = 300
# The rules, and the score and the rounds played from which the matches go on.
MATCHES = {
    "first to 5": (Rules(), (0, 0), 0),
    "4 deals": (make_rules(deals=4), (0, 0), 0),
    "last deal, 2 behind": (make_rules(deals=4), (1, 3), 3),
    "first to 5, at 4 all": (Rules(), (4, 4), 7),
    "last deal, a kot behind": (make_rules(deals=4, scoring="kots"), (0, 1), 3),
}


def chosen_deals(batch, deals):
    part = batch.take(deals)
    part.deal = np.arange(len(part))
    return part


def two_teams(team, ours, theirs):
    """A policy in which `team[deal]` plays by `ours`."""

    def policy(batch):
        is_ours, moves = batch.seat % 2 == team[batch.deal], np.empty(len(batch), int)
        for where, player in ((is_ours, ours), (~is_ours, theirs)):
            if where.any():
                moves[where] = player(batch.take(np.flatnonzero(where)))
        return moves

    return policy


def against(args, rng):
    other, twice = Networks(np.load(args.weights)), np.arange(2 * args.deals)
    for name, rules in VARIANTS.items():
        batch = chosen_deals(deal(rules, args.deals, rng), twice // 2)
        finish_round(batch, two_teams(twice % 2, shipped().best_moves, other.best_moves))
        won = batch.points() * (1 - 2 * (twice % 2)) > 0
        print(f"{name:12} wins {interval(50.0 * won.reshape(-1, 2).sum(axis=1))} % of rounds", flush=True)


@cache
def weights_for(rules, team, match):
    view = View(rules=rules, dealer=0, to_move=team, trick=Trick(team), seat=team)
    return for_forecasts(rules, term_weights(rules, stakes_for(view, match)))


def weighing(weights):
    """The network as a policy, with the terms weighed by `weights[deal]`."""

    def policy(batch):
        options, table = list_options(distinct_moves(batch)), np.full((len(batch), 64), -np.inf)
        table[options] = (shipped().forecasts(batch, options) * weights[batch.deal[options.deal]]).sum(axis=1)
        return table.argmax(axis=1)

    return policy


def matches_won(rules, score, rounds, pairs, rng):
    """Two matches have the same deals: team 0 knows the score in one, and team 1 in the other."""
    tallies, dealers = [Tally(score)] * (2 * pairs), [0] * (2 * pairs)
    won, playing = np.zeros(2 * pairs), np.arange(2 * pairs)
    while len(playing):
        batch = chosen_deals(deal(rules, pairs, rng), playing // 2)
        states = [MatchState(tallies[match], rounds, rounds * ROUND_SECONDS) for match in playing]
        weights = np.array(
            [weights_for(rules, m % 2, s) for m, s in zip(playing.tolist(), states, strict=True)]
        )
        eldest = (np.take(dealers, playing) + 1) % 2  # the team that is team 0 in the batch
        finish_round(batch, two_teams((playing + eldest) % 2, weighing(weights), shipped().best_moves))
        rounds, unfinished = rounds + 1, []
        for row, match in enumerate(playing):
            tens, tricks = (
                tuple(np.roll(n[:, row], eldest[row]).tolist()) for n in (batch.tens, batch.tricks)
            )
            result = result_of(rules, dealers[match], tens, tricks, tallies[match])
            tallies[match], dealers[match] = result.tally, result.next_dealer
            if (winner := match_winner(rules, result.tally.score, rounds * ROUND_SECONDS, rounds)) is None:
                unfinished.append(match)
            won[match] = winner == match % 2
        playing = np.array(unfinished, int)
    return 50 * won.reshape(-1, 2).sum(axis=1)


def matches(args, rng):
    for name, start in MATCHES.items():
        print(f"{name:24} wins {interval(matches_won(*start, args.deals, rng))} % of matches", flush=True)


def ten_leads(args, rng):
    batch, best, margins, gains = deal(Rules(), args.deals, rng), shipped().best_moves, [], []
    for _ in range(EARLY_TRICKS):
        scores = shipped().score_table(batch, distinct_moves(batch))
        others = scores.copy()
        others[:, TEN::16][(ranks_in(batch.unseen) & ALL_RANKS >= 2 * TEN_BIT).T] = -np.inf
        margin = scores.max(axis=1) - others.max(axis=1)
        leads = np.flatnonzero((margin > 0) & np.isfinite(margin))
        lines = batch.take(np.tile(leads, 2))
        sides = side(lines)
        lines.play(np.concatenate([scores[leads].argmax(axis=1), others[leads].argmax(axis=1)]))
        finish_round(lines, best)
        gains.append(np.subtract(*(outcome(lines)[:, 0] * sides).reshape(2, -1)))
        margins.append(margin[leads])
        play_trick(batch, best)
    margin, gain = np.concatenate(margins), np.concatenate(gains).astype(float)
    for low, high in ((0, 0.05), (0.05, 0.1), (0.1, 0.2), (0.2, np.inf)):
        found = gain[(low < margin) & (margin <= high)]
        print(f"expected gain {low} to {high}: {len(found)} leads, real gain {interval(found, 3)}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    measures = {"against": against, "matches": matches, "ten-leads": ten_leads}
    parser.add_argument("measure", choices=measures)
    parser.add_argument("weights", nargs="?")
    parser.add_argument("--deals", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    measures[args.measure](args, np.random.default_rng(args.seed))


if __name__ == "__main__":
    main()
