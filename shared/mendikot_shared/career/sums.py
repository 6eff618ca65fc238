"""The values that a career stores, and adding up a person's rounds and matches."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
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


class Stint(NamedTuple):
    """The rounds of one match that a person played for one team, in the same company."""

    team: int
    opponents: str  # PERSON, BOT or a bot's level
    partners: tuple[Partner, ...]
    rounds: int
    rounds_won: int
    mendikots: int
    whitewashes: int


class MatchPlayed(NamedTuple):
    """A person's part in a match. A long career has many that are alike."""

    stints: tuple[Stint, ...]  # the latest last
    winner: int | None  # a team, or LEVEL; None unless it was played to the end
    length: int  # in rounds

    @property
    def is_won(self) -> bool | None:
        """None unless it was played to the end, and the person played at least half of it."""
        if self.winner is None or 2 * sum(stint.rounds for stint in self.stints) < self.length:
            return None
        return sum(stint.rounds if stint.team == self.winner else -stint.rounds for stint in self.stints) > 0


class Measured(NamedTuple):
    """A round whose par has been worked out."""

    finished: float
    against_par: float
    generation: int  # of the `expert` that gave par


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


def summarise(matches: Mapping[MatchPlayed, int], measured: Sequence[Measured]) -> Summary:
    """`matches` says how many of each there were. The measured rounds come oldest first."""
    by_opponents: dict[str, list[_Share]] = defaultdict(list)
    by_partner: dict[Partner, list[_Share]] = defaultdict(list)
    for match, times in matches.items():
        stints, is_won = match.stints, match.is_won
        for kind in dict.fromkeys(stint.opponents for stint in stints):
            # A match is listed under the opponents of its last round, so that the rows add up.
            result = is_won if kind == stints[-1].opponents else None
            by_opponents[kind].append(_Share([one for one in stints if one.opponents == kind], result, times))
        for partner in dict.fromkeys(partner for stint in stints for partner in stint.partners):
            by_partner[partner].append(
                _Share([one for one in stints if partner in one.partners], is_won, times)
            )
    partners = [(partner, _totals(shares)) for partner, shares in by_partner.items()]
    partners.sort(key=lambda pair: (-_sure_share(pair[1]), pair[0].name, pair[0].kind))
    return Summary(
        _totals([share for shares in by_opponents.values() for share in shares]),
        {kind: _totals(shares) for kind, shares in by_opponents.items()},
        tuple(partners[:MOST_PARTNERS]),
        estimate([round_.against_par for round_ in measured]),
        _progress(measured),
        Counter(round_.generation for round_ in measured),
    )


class _Share(NamedTuple):
    """The part of a match that belongs in one row of a summary."""

    stints: Sequence[Stint]
    is_won: bool | None
    times: int


def _totals(shares: Sequence[_Share]) -> Totals:
    stints = [(stint, share.times) for share in shares for stint in share.stints]
    return Totals(
        matches=sum(share.times for share in shares if share.is_won is not None),
        matches_won=sum(share.times for share in shares if share.is_won),
        rounds=sum(stint.rounds * times for stint, times in stints),
        rounds_won=sum(stint.rounds_won * times for stint, times in stints),
        mendikots=sum(stint.mendikots * times for stint, times in stints),
        whitewashes=sum(stint.whitewashes * times for stint, times in stints),
    )


def estimate(values: Sequence[float]) -> Estimate | None:
    if (count := len(values)) < FEWEST_FOR_PAR:
        return None
    mean = fsum(values) / count
    variance = fsum((value - mean) ** 2 for value in values) / (count - 1)
    return Estimate(mean, _students_t(count - 1) * sqrt(variance / count), count)


def _progress(measured: Sequence[Measured]) -> tuple[Step, ...]:
    count = min(MOST_STEPS, len(measured) // FEWEST_IN_STEP)
    if count < 2:
        return ()
    parts = (measured[a:b] for a, b in pairwise(len(measured) * n // count for n in range(count + 1)))
    steps = ((part[0].finished, estimate([round_.against_par for round_ in part])) for part in parts)
    return tuple(Step(since, found) for since, found in steps if found)


def _students_t(freedom: int) -> float:
    """The two-sided 95% point, by its series. It is within 4% from two degrees of freedom up."""
    return 1.96 + 2.372 / freedom + 2.823 / freedom**2 + 2.556 / freedom**3


def _sure_share(record: Totals) -> float:
    """The low end of Wilson's interval for the share of rounds won, so that one lucky round tops no list."""
    won, played = record.rounds_won, record.rounds
    return (won + 0.5 - sqrt(won * (played - won) / played + 0.25)) / (played + 1)
