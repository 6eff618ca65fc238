"""Two bots against each other under several rules. Each deal is played twice, with the teams swapped.

python -m tests.benchmarks.bot_duels BOT BOT [--deals N] [--seed S] [--only NAME...] [--release FOLDER]

A bot is a level, `tips`, or `old-` and a level for release 2's, which `git archive 6cd879b shared` puts in
FOLDER. `club+tips` is a team of the two. All times are CPU time, so other work does not weaken a bot.
"""

import argparse
import importlib
import sys
import time
from functools import partial
from operator import call
from pathlib import Path
from random import Random
from types import ModuleType

from mendikot_shared import bots
from mendikot_shared.rules import Tally, make_rules, play, score_round, shuffle, start, view_of
from mendikot_shared.rules.scoring import is_decided
from mendikot_shared.rules.trump import METHODS

from . import arena
from .pipe_bot import deadline, interval, use_one_thread

VARIANTS = {trump: make_rules(trump=trump) for trump in METHODS} | {
    "dehla-pakad": make_rules(game="dehla-pakad"),
    "six": make_rules(players=6),
    "eight": make_rules(players=8),
}


def released_bots(folder):
    """A release's package, under another name so that it can play beside today's in one process."""
    package = sys.modules["released"] = ModuleType("released")
    package.__path__ = [str(Path(folder, "shared", "mendikot_shared"))]
    return importlib.import_module("released.bots")


def arena_tips(view):
    plays = [played for trick in (*view.tricks, view.trick) for played in trick.plays(4)]
    trump = view.trump and view.trump.suit
    return arena.tips({"seat": view.seat, "hand": sorted(view.hand), "plays": plays, "trump": trump})


class Team:
    """One side's bots, and the time that each of their choices took."""

    def __init__(self, names, args):
        self.names, self.args, self.rng, self.seconds = names.split("+"), args, Random(args.seed), []
        self.old = released_bots(args.release) if "old-" in names else None

    def choose(self, view):
        name = self.names[view.seat // 2 % len(self.names)]
        if name == "tips":
            return arena_tips(view)
        package = self.old if name.startswith("old-") else bots
        began, out_of_time = time.process_time(), deadline(self.args.think_ms, time.process_time)
        move = package.choose(view, name.removeprefix("old-"), self.rng, out_of_time)
        self.seconds.append(time.process_time() - began)
        return move

    def times(self):
        ordered = sorted(self.seconds) or [0]
        return ", ".join(
            f"{1000 * ordered[(len(ordered) - 1) * share // 100]:.1f}" for share in (50, 99, 100)
        )


def points(rules, deal, teams):
    """Team 0's points, negative when team 1 scores."""
    round_ = start(rules, deal)
    while not round_.is_over:
        view = view_of(round_, round_.to_move)
        is_moot = len(view.legal) == 1 or is_decided(view, Tally())
        round_ = play(round_, view.legal[0] if is_moot else teams[view.seat % 2].choose(view))
    result = score_round(round_, Tally())
    return -result.points if result.winner else result.points


def duel(name, args):
    """Yield the figures so far, every 50 deals."""
    rules, dealing, teams = (
        VARIANTS[name],
        Random(f"{name} {args.seed}"),
        [Team(bot, args) for bot in args.bots],
    )
    deals = [shuffle(rules, number % rules.players, dealing) for number in range(args.deals)]
    rounds = [partial(points, rules, deal, teams[::side]) for deal in deals for side in (1, -1)]
    if args.together:
        from .together import results  # numpy must wait for use_one_thread
    packages = [bots, *(team.old for team in teams if team.old)]
    scores, won, net = results(rounds, packages) if args.together else map(call, rounds), [], []
    for first, second in zip(scores, scores, strict=True):
        won.append(50 * ((first > 0) + (second < 0)))
        net.append((first - second) / 2)
        if len(won) % 50 == 0 or len(won) == args.deals:
            times = "" if args.together else f"; ms a choice (median, 99%, most): {teams[0].times()}"
            yield f"{name:12} {len(won):4} deals: {interval(won)} % won, {interval(net, 2)} points{times}"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bots", nargs=2)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--think-ms", type=float, help="time a move (default: a fixed amount of work)")
    parser.add_argument("--only", nargs="+", choices=VARIANTS, default=list(VARIANTS))
    parser.add_argument("--together", action="store_true", help="play rounds side by side, and take no times")
    parser.add_argument("--release", metavar="FOLDER", default="release-2")
    args = parser.parse_args()
    use_one_thread()
    for name in args.only:
        for line in duel(name, args):
            print(line, flush=True)


if __name__ == "__main__":
    main()
