"""Who has met whom so far, and so how good a table would be in the next game."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TypeAlias

from .model import Seating, Seats

# A game needs at most three bots: one to partner an odd person, and two to oppose an odd pair.
LONE_BOT, PAIRED_BOT = -1, -2

Pair: TypeAlias = tuple[int, int]
BOT_PAIR: Pair = (PAIRED_BOT, PAIRED_BOT)

# Each of these outweighs any likely sum of those below it. A repeated opponent costs 1.
SPLIT_DEVICE = 10**12
_SAME_PARTNER = 10**8
_ALONE_WITH_BOTS = 10**6
_BOTS_AGAIN = 10**3


def pairs_of(seats: Seats) -> list[Pair]:
    pairs = []
    for team in (0, 1):
        people = [person for person in seats[team::2] if person is not None]
        pairs.append((people[0], [*people, LONE_BOT][1]) if people else BOT_PAIR)
    return pairs


class Meetings:
    """`companions` gives, for each person who shares a device, everyone at that device."""

    def __init__(
        self, past: Sequence[Seating], companions: Mapping[int, set[int]], fixed_pairs: bool
    ) -> None:
        self._companions, self._fixed_pairs = companions, fixed_pairs
        self._partnered: Counter[Pair] = Counter()
        self._opposed: Counter[Pair] = Counter()
        self._with_bots: Counter[int] = Counter()
        self._costs: dict[tuple[Pair, Pair], int] = {}
        for seats in (seats for seating in past for seats in seating):
            one, other = pairs_of(seats)
            self._partnered.update((one, one[::-1], other, other[::-1]))
            self._opposed.update(met for a in set(one) for b in set(other) for met in ((a, b), (b, a)))
            if None in seats:
                self._with_bots.update(person for person in seats if person is not None)

    def cost(self, one: Pair, other: Pair) -> int:
        """Say how much is wrong with seating these pairs against each other. Nothing wrong is 0."""
        if (one, other) not in self._costs:
            self._costs[one, other] = self._cost(one, other)
        return self._costs[one, other]

    def _cost(self, one: Pair, other: Pair) -> int:
        people = {player for player in one + other if player >= 0}
        cost = SPLIT_DEVICE * sum(not self._companions.get(person, people) <= people for person in people)
        if self._fixed_pairs:
            return cost + self._opposed[max(one), max(other)] ** 2
        cost += _SAME_PARTNER * sum(self._partnered[pair] for pair in (one, other) if pair != BOT_PAIR)
        if len(people) < 4:
            cost += _ALONE_WITH_BOTS * (len(people) == 1)
            cost += _BOTS_AGAIN * sum(self._with_bots[person] for person in people)
        return cost + sum(self._opposed[a, b] ** 2 for a in one for b in other if min(a, b) >= 0)
