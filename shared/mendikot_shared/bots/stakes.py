"""What each result of the round in play is worth to a team, given how the match stands."""

from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple, TypeAlias

from msgspec import Struct

from ..rules import Rules, Tally, View
from ..rules.position import team_of
from ..rules.scoring import RUN_FOR_KOT

# The results of a round as `points` scoring counts them, from a whitewash against us to one for us.
RESULTS = (-3, -2, -1, 1, 2, 3)
Stakes: TypeAlias = tuple[float, ...]  # the worth of each of RESULTS

# By scoring, the usual worth of a draw, a win, a mendikot and a whitewash. People count the rounds that they
# win as well as the score, so a plain win is worth somewhat more than the score sheet says.
WORTH = {"points": (0, 1, 1.5, 2), "kots": (0, 0.5, 2, 2)}
USUAL_SHARE = 0.15  # this share of the usual worth always counts, so that a bot still takes free points
HORIZON = 8  # rounds that are looked ahead; after them the team that leads is taken to win
ROUND_SECONDS = 300  # a round is taken to last this long until one has been finished

# How often a round between equal teams is a mendikot or better, by whether tens lie in a pile, and packs.
_MENDIKOTS = {(False, 1): 0.19, (False, 2): 0.04, (True, 1): 0.42, (True, 2): 0.6}
_WHITEWASHES = 0.005


class MatchState(Struct, frozen=True):
    """How the match stands. Everyone at the table knows all of this."""

    tally: Tally = Tally()  # before the round in play
    rounds: int = 0  # finished so far
    seconds: float = 0  # of play so far


class _Game(NamedTuple):
    odds: tuple[float, ...]  # of each of RESULTS
    has_kots: bool
    target: int | None


def stakes_for(view: View, match: MatchState | None) -> Stakes:
    """Value each result mostly by the team's chance of then winning the match, scaled to match WORTH."""
    rules = view.rules
    usual = usual_stakes(rules)
    if match is None or view.seat is None:
        return usual
    us, game = team_of(view.seat), _game(rules)
    score, run = match.tally.score, match.tally.run
    standing = score[us], score[1 - us], run[us] - run[1 - us]
    rounds = min(HORIZON, _rounds_to_come(view, match))
    chances = [_chance(game, *_after(game, *standing, result), rounds) for result in RESULTS]
    spread = _spread(game, chances)
    if spread < 1e-9:
        return usual
    scale = (1 - USUAL_SHARE) * _spread(game, usual) / spread
    return tuple(scale * chance + USUAL_SHARE * worth for chance, worth in zip(chances, usual, strict=True))


def usual_stakes(rules: Rules) -> Stakes:
    return tuple(WORTH[rules.scoring][abs(result)] * (1 if result > 0 else -1) for result in RESULTS)


def _game(rules: Rules) -> _Game:
    mendikots = _MENDIKOTS[rules.has_pile, rules.packs]
    sizes = (1 - mendikots, mendikots - _WHITEWASHES, _WHITEWASHES)
    odds = tuple(sizes[abs(result) - 1] / 2 for result in RESULTS)
    return _Game(odds, rules.scoring == "kots", None if rules.minutes or rules.deals else rules.target)


def _rounds_to_come(view: View, match: MatchState) -> int:
    """How many rounds will follow this one, unless a team reaches the target first."""
    rules = view.rules
    if rules.deals:
        return max(0, rules.deals - match.rounds - 1)
    if not rules.minutes:
        return HORIZON
    part = view.played / len(rules.pack)
    pace = max(1, match.seconds / (match.rounds + part)) if match.rounds else ROUND_SECONDS
    return max(0, ceil((60 * rules.minutes - match.seconds) / pace - (1 - part)))


def _after(game: _Game, ours: int, theirs: int, run: int, result: int) -> tuple[int, int, int]:
    """The scores and the run after a result. The run is below 0 while it is the opponents'."""
    sign, points = 1 if result > 0 else -1, abs(result)
    if game.has_kots:
        run = sign * (max(0, sign * run) + 1)
        points = int(points > 1 or abs(run) == RUN_FOR_KOT)
        run *= not points
    return (ours + points, theirs, run) if result > 0 else (ours, theirs + points, run)


@lru_cache(maxsize=1 << 14)
def _chance(game: _Game, ours: int, theirs: int, run: int, rounds: int) -> float:
    """Our chance of the match with so many rounds to come."""
    if not rounds or (game.target and max(ours, theirs) >= game.target):
        return 0.5 if ours == theirs else float(ours > theirs)
    if game.target is None and (shared := min(ours, theirs)):  # only the lead counts
        return _chance(game, ours - shared, theirs - shared, run, rounds)
    return sum(
        odds * _chance(game, *_after(game, ours, theirs, run, result), rounds - 1)
        for odds, result in zip(game.odds, RESULTS, strict=True)
    )


def _spread(game: _Game, values: Stakes | list[float]) -> float:
    """The standard deviation of a worth over the results of an ordinary round."""
    pairs = list(zip(game.odds, values, strict=True))
    mean = sum(odds * value for odds, value in pairs)
    return sqrt(sum(odds * (value - mean) ** 2 for odds, value in pairs))
