"""What a night's places are worth, and a season's table. Nothing is rounded until the ranks are settled."""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Mapping, Sequence
from fractions import Fraction
from math import floor, lcm
from typing import NamedTuple, TypeAlias

from mendikot_protocol.season import FEWEST_RANKED

FIRST_EARNS = 100

Ranks: TypeAlias = Mapping[int, int]  # the rank of each of a night's ranked people


class Total(NamedTuple):
    person: int
    rank: int
    points: Fraction
    nights: int
    won: int


def counts(night: Ranks) -> bool:
    return len(night) >= FEWEST_RANKED


def worth(night: Ranks) -> dict[int, Fraction]:
    """Say what each rank of a night earns."""
    steps = 2 * (len(night) - 1)
    return {rank: Fraction(FIRST_EARNS * own, steps) for rank, own in _half_steps(night.values()).items()}


def table(nights: Sequence[Ranks], best: int | None, unranked: Container[int] = ()) -> list[Total]:
    """Rank everyone but the `unranked`, the best first."""
    nights = list(filter(counts, nights))
    # Whole numbers over one denominator are as exact as fractions, and many times quicker to sort and add.
    whole = lcm(*(2 * (len(night) - 1) for night in nights))
    earned, won = defaultdict(list), Counter[int]()
    for night in nights:
        steps, step = _half_steps(night.values()), whole // (2 * (len(night) - 1))
        first = min(steps)
        for person, rank in night.items():
            earned[person].append(steps[rank] * step)
            won[person] += rank == first
    merits = {
        person: (sum(sorted(own, reverse=True)[:best]), won[person])
        for person, own in earned.items()
        if person not in unranked
    }
    ranks: dict[tuple[int, int], int] = {}
    totals = []
    for place, person in enumerate(sorted(merits, key=merits.__getitem__, reverse=True), 1):
        merit = merits[person]
        points = Fraction(FIRST_EARNS * merit[0], whole)
        totals.append(Total(person, ranks.setdefault(merit, place), points, len(earned[person]), won[person]))
    return totals


def hundredths(points: Fraction) -> int:
    """A half rounds up."""
    return floor(100 * points + Fraction(1, 2))


def _half_steps(ranks: Collection[int]) -> dict[int, int]:
    """For each rank, count the half steps by which the mean of its places is above the last."""
    steps, below = {}, 0
    for rank, sharing in sorted(Counter(ranks).items(), reverse=True):
        steps[rank] = 2 * below + sharing - 1
        below += sharing
    return steps
