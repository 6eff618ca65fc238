"""The values that a career stores, and adding up a person's rounds and matches."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from math import fsum, sqrt
from typing import NamedTuple

from msgspec import Struct

from ..rules import Move, Result
from ..rules.position import team_of
from ..study.findings import TurningPoint

# A seat's kind is a bot's level, or one of these.
PERSON = "person"
BOT = "bot"  # of a level that was not recorded

MENDIKOT, WHITEWASH = 2, 3  # each scores this many points
FEWEST_FOR_PAR = 3  # rounds; with fewer the margin says nothing
FEWEST_IN_STEP = 5
MOST_STEPS = 12
MOST_PARTNERS = 5


class Partner(Struct, frozen=True, array_like=True):
    kind: str
    name: str = ""  # only a person's name is used


class Played(NamedTuple):
    """One round that counts for a person."""

    match: int
    finished: float
    points: int  # below 0 if the other team won them
    opponents: str  # PERSON, BOT or a bot's level
    partners: tuple[Partner, ...]
    against_par: float | None = None  # None if it has not been worked out
    generation: int | None = None  # of the `expert` that gave par


class Mistake(Struct, frozen=True):
    point: TurningPoint
    answers: tuple[Move, ...]  # the better move, and any that are about as good


def net_points(result: Result, seat: int) -> int:
    """A round's worth to a seat whatever the scoring: 1 for a win, 2 for a mendikot, 3 for a whitewash."""
    if result.winner is None:
        return 0
    size = 3 if 0 in result.tricks else 2 if 0 in result.tens else 1
    return size if result.winner == team_of(seat) else -size


class Totals(NamedTuple):
    matches: int = 0  # played to the end
    matches_won: int = 0
    rounds: int = 0
    rounds_won: int = 0
    mendikots: int = 0
    whitewashes: int = 0


class Estimate(NamedTuple):
    """The mean points a round against par. The true figure is within `margin` of it 19 times in 20."""

    mean: float
    margin: float
    rounds: int


class Step(NamedTuple):
    """A stretch of rounds, for the chart of progress."""

    since: float
    estimate: Estimate


class Summary(NamedTuple):
    totals: Totals
    by_opponents: dict[str, Totals]
    partners: tuple[tuple[Partner, Totals], ...]  # the best first
    par: Estimate | None
    progress: tuple[Step, ...]  # the oldest first
    generations: Counter[int]  # how many rounds each generation of `expert` gave par for


def summarise(rounds: Sequence[Played], won: Mapping[int, bool]) -> Summary:
    """`rounds` come oldest first. `won` has the finished matches that count for this person."""
    by_opponents: dict[str, list[Played]] = defaultdict(list)
    by_partner: dict[Partner, list[Played]] = defaultdict(list)
    for round_ in rounds:
        by_opponents[round_.opponents].append(round_)
        for partner in round_.partners:
            by_partner[partner].append(round_)
    # A match is listed under the opponents of its last round, so that the rows add up.
    last = {round_.match: round_.opponents for round_ in rounds}
    partners = [(partner, totals(theirs, won)) for partner, theirs in by_partner.items()]
    partners.sort(key=lambda pair: -_sure_share(pair[1]))
    measured = [round_ for round_ in rounds if round_.against_par is not None]
    return Summary(
        totals(rounds, won),
        {
            kind: totals(theirs, {match: is_won for match, is_won in won.items() if last.get(match) == kind})
            for kind, theirs in by_opponents.items()
        },
        tuple(partners[:MOST_PARTNERS]),
        estimate([round_.against_par or 0 for round_ in measured]),
        _progress(measured),
        Counter(round_.generation or 0 for round_ in measured),
    )


def totals(rounds: Iterable[Played], won: Mapping[int, bool]) -> Totals:
    points: Counter[int] = Counter()
    matches = set()
    for round_ in rounds:
        points[round_.points] += 1
        matches.add(round_.match)
    matches &= won.keys()
    rounds_won = points[1] + points[MENDIKOT] + points[WHITEWASH]
    matches_won = sum(won[match] for match in matches)
    return Totals(len(matches), matches_won, points.total(), rounds_won, points[MENDIKOT], points[WHITEWASH])


def estimate(values: Sequence[float]) -> Estimate | None:
    if (count := len(values)) < FEWEST_FOR_PAR:
        return None
    mean = fsum(values) / count
    variance = fsum((value - mean) ** 2 for value in values) / (count - 1)
    return Estimate(mean, _students_t(count - 1) * sqrt(variance / count), count)


def _progress(measured: Sequence[Played]) -> tuple[Step, ...]:
    count = min(MOST_STEPS, len(measured) // FEWEST_IN_STEP)
    if count < 2:
        return ()
    parts = (measured[a:b] for a, b in pairwise(len(measured) * n // count for n in range(count + 1)))
    steps = ((part[0].finished, estimate([round_.against_par or 0 for round_ in part])) for part in parts)
    return tuple(Step(since, found) for since, found in steps if found)


def _students_t(freedom: int) -> float:
    """The two-sided 95% point, by its series. It is within 4% from two degrees of freedom up."""
    return 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3


def _sure_share(record: Totals) -> float:
    """The low end of Wilson's interval for the share of rounds won, so that one lucky round tops no list."""
    won, played = record.rounds_won, record.rounds
    return (won + 0.5 - sqrt(won * (played - won) / played + 0.25)) / (played + 1)
