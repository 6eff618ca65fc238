"""Drawing the seats for one game.

People come and go, so each game is drawn afresh from who is here and who has met whom. A draw is a list of
pairs, of which the first two share a table, and so on. It starts at random, and people or pairs change places
for as long as that lowers its cost. While at least half of the room is new to everyone, a repeated partner
can always be swapped away. An evening longer than that follows a fixed design, until someone comes or goes.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from random import Random
from typing import TypeAlias, TypeVar

from mendikot_protocol.evening import Plan

from .model import SEATS, Entrant, Seating, Seats

# A game needs at most three bots: one to partner an odd person, and two to oppose an odd pair.
LONE_BOT, PAIRED_BOT = -1, -2

Pair: TypeAlias = tuple[int, int]
BOT_PAIR: Pair = (PAIRED_BOT, PAIRED_BOT)

# Each of these outweighs any likely sum of those below it. A repeated opponent costs 1.
SPLIT_DEVICE = 10**12
_SAME_PARTNER = 10**8
_ALONE_WITH_BOTS = 10**6
_BOTS_AGAIN = 10**3

# A draw starts again this many times, divided by the number of pairs, since a large room has more to try.
_EFFORT = 60

T = TypeVar("T")

# The first game of a whist tournament for each number of players, by table and seat. Turning it game by game
# gives everyone each other player once as a partner and twice as an opponent. These were found by search.
_WHIST = {
    8: (7, 3, 1, 0, 2, 5, 4, 6),
    12: (7, 6, 0, 4, 1, 11, 2, 10, 9, 8, 3, 5),
    16: (10, 5, 11, 9, 14, 6, 15, 3, 2, 4, 0, 12, 7, 13, 1, 8),
    20: (4, 17, 15, 10, 0, 16, 6, 14, 1, 18, 11, 2, 19, 8, 7, 3, 9, 13, 5, 12),
}


def pairs_of(seats: Seats) -> list[Pair]:
    pairs = []
    for team in (0, 1):
        people = [person for person in seats[team::2] if person is not None]
        pairs.append((people[0], [*people, LONE_BOT][1]) if people else BOT_PAIR)
    return pairs


class Meetings:
    """Who has met whom. `companions` gives, for each person who shares a device, everyone at it."""

    def __init__(
        self, past: Sequence[Seating], companions: Mapping[int, set[int]], fixed_pairs: bool
    ) -> None:
        self._companions, self._fixed_pairs = companions, fixed_pairs
        # A search looks these up many thousand times, and a Counter is slow to say 0.
        self._partnered: defaultdict[Pair, int] = defaultdict(int)
        self._opposed: defaultdict[int, defaultdict[int, int]] = defaultdict(lambda: defaultdict(int))
        self._with_bots: Counter[int] = Counter()
        for seats in (seats for seating in past for seats in seating):
            one, other = pairs_of(seats)
            for pair, opponents in ((one, other), (other, one)):
                if pair != BOT_PAIR:
                    self._partnered[pair] += 1
                    self._partnered[pair[::-1]] += 1
                for a, b in product(set(pair), set(opponents)):
                    self._opposed[a][b] += fixed_pairs or min(a, b) >= 0
            if None in seats:
                self._with_bots.update(person for person in seats if person is not None)

    def have_partnered(self, one: int | None, other: int | None) -> bool:
        """Say whether two people have been partners. None is a bot, who does not count."""
        return one is not None and other is not None and self._partnered[one, other] > 0

    def total_cost(self, seating: Seating) -> int:
        return sum(self.cost(*pairs_of(seats)) for seats in seating)

    def cost(self, one: Pair, other: Pair) -> int:
        """Say how much is wrong with seating these pairs against each other. Nothing wrong is 0."""
        (a, b), (c, d), cost = one, other, 0
        if self._companions:
            people = {a, b, c, d}
            cost = SPLIT_DEVICE * sum(not self._companions.get(person, people) <= people for person in people)
        if self._fixed_pairs:
            return cost + self._opposed[max(one)][max(other)] ** 2
        cost += _SAME_PARTNER * (self._partnered[one] + self._partnered[other])
        if a < 0 or b < 0 or c < 0 or d < 0:
            people = {player for player in one + other if player >= 0}
            cost += _ALONE_WITH_BOTS * (len(people) == 1)
            cost += _BOTS_AGAIN * sum(self._with_bots[person] for person in people)
        met_a, met_b = self._opposed[a], self._opposed[b]
        return cost + met_a[c] ** 2 + met_a[d] ** 2 + met_b[c] ** 2 + met_b[d] ** 2


def draw(plan: Plan, people: Sequence[Entrant], past: Sequence[Seating], rng: Random) -> Seating:
    """Seat everyone. For `pairs`, anyone whose partner is not among `people` plays with a bot."""
    if not people:
        return ()
    fixed_pairs, devices = plan.format == "pairs", shared_devices(people)
    meetings = Meetings(past, {person: group for group in devices for person in group}, fixed_pairs)
    pairs = _chosen_pairs(people) if fixed_pairs else None
    if not devices:
        ids = [entrant.id for entrant in people]
        if designed := _designed_meetings(plan, pairs, past) if pairs else _designed_whist(plan, ids, past):
            return _seating(designed, rng)
        pairs = pairs or _designed_partners(plan, ids, past)
    return _seating(_searched(people, pairs, devices, meetings, rng), rng)


def draw_with_a_bye(plan: Plan, people: Sequence[Entrant], past: Sequence[Seating], rng: Random) -> Seating:
    """Follow a fixed design in which one person, or one fixed pair, sits out in place of meeting a bot.

    The seating is empty if this many people have no such design, or this evening has no need of it.
    """
    if plan.format == "pairs":
        pairs = [pair for pair in _chosen_pairs(people) if LONE_BOT not in pair]
        designed = _designed_meetings(plan, pairs, past) if len(pairs) % 2 else None
        return _seating(designed or [], rng)
    partners = (
        _designed_partners(plan, [one.id for one in people], past) if len(people) % SEATS == 1 else None
    )
    return _seating(_searched(people, partners, [], Meetings(past, {}, False), rng) if partners else [], rng)


def whist(players: Sequence[T], game: int) -> list[tuple[T, T]] | None:
    """Return the game's partnerships, each next to its opponents, if there is a design for this many."""
    if len(players) not in _WHIST:
        return None
    seats = _turned(players, _WHIST[len(players)], game)
    return [(seats[at + team], seats[at + team + 2]) for at in range(0, len(seats), 4) for team in (0, 1)]


def round_robin(players: Sequence[T], game: int) -> list[tuple[T, T]]:
    """Couple an even number of players, so that n - 1 games running couple everyone with everyone."""
    last = len(players) - 1
    seats = _turned(
        players, [last, 0, *(n for low in range(1, last // 2 + 1) for n in (low, last - low))], game
    )
    return list(zip(seats[::2], seats[1::2], strict=True))


def shared_devices(people: Sequence[Entrant]) -> list[set[int]]:
    """List the groups that share a device."""
    groups = defaultdict(set)
    for entrant in people:
        groups[entrant.device].add(entrant.id)
    return [group for device, group in groups.items() if device and len(group) > 1]


def _chosen_pairs(people: Sequence[Entrant]) -> list[Pair]:
    here = {entrant.id for entrant in people}
    pairs = [(one.id, one.partner if one.partner and one.partner in here else LONE_BOT) for one in people]
    return [pair for pair in pairs if pair[0] > pair[1]]


# Fixed designs


def _designed_whist(plan: Plan, people: list[int], past: Sequence[Seating]) -> list[Pair] | None:
    games = [whist(people, game) or [] for game in range(len(past) + 1)]
    return games[-1] if 2 * plan.games > len(people) and _same_partners(games, past) else None


def _designed_partners(plan: Plan, people: list[int], past: Sequence[Seating]) -> list[Pair] | None:
    players = people + [LONE_BOT] * (len(people) % 2)
    games = _round_robins(players, len(past) + 1, bye=LONE_BOT if plan.real_cards else None)
    return games[-1] if 2 * plan.games > len(players) and _same_partners(games, past) else None


def _designed_meetings(plan: Plan, pairs: list[Pair], past: Sequence[Seating]) -> list[Pair] | None:
    players = pairs + [BOT_PAIR] * (len(pairs) % 2)
    games = _round_robins(players, len(past) + 1, bye=BOT_PAIR if plan.real_cards else None)
    followed = all(
        {frozenset(one + other) for one, other in game}
        <= {frozenset(sum(pairs_of(seats), ())) for seats in seating}
        for game, seating in zip(games, past, strict=False)
    )
    return (
        [pair for table in games[-1] for pair in table]
        if 2 * plan.games > len(players) and followed
        else None
    )


def _round_robins(players: Sequence[T], games: int, bye: T | None) -> list[list[tuple[T, T]]]:
    """Whoever is coupled with the `bye` is left out of that game."""
    return [[couple for couple in round_robin(players, game) if bye not in couple] for game in range(games)]


def _same_partners(games: Sequence[list[Pair]], past: Sequence[Seating]) -> bool:
    return all(
        set(map(frozenset, game)) <= {frozenset(pair) for seats in seating for pair in pairs_of(seats)}
        for game, seating in zip(games, past, strict=False)
    )


# Searching


def _searched(
    people: Sequence[Entrant],
    pairs: list[Pair] | None,
    devices: list[set[int]],
    meetings: Meetings,
    rng: Random,
) -> list[Pair]:
    """Return the best of a few tries. Any `pairs` that are given are kept."""
    best: tuple[int, list[Pair]] | None = None
    for _ in range(max(1, _EFFORT // (len(people) // 2 + 1))):
        start = _tables_of_pairs(pairs, devices, rng) if pairs else _tables_of_people(people, devices, rng)
        tried = _improved(start, meetings, keep_pairs=pairs is not None)
        best = min(best or tried, tried)
        if best[0] == 0:
            break
    assert best
    return best[1]


def _tables_of_people(people: Sequence[Entrant], devices: list[set[int]], rng: Random) -> list[Pair]:
    """Make a first draw in which nobody is parted from their device."""
    alone = [[entrant.id] for entrant in people if not any(entrant.id in group for group in devices)]
    groups = [sorted(group) for group in devices] + alone
    tables: list[list[int]] = []
    for group in sorted(rng.sample(groups, len(groups)), key=len, reverse=True):
        table = next((table for table in tables if len(table) + len(group) <= SEATS), None)
        if table is None:
            tables.append(table := [])
        table += group
    pairs = []
    for table in tables:
        table += [LONE_BOT] * (len(table) % 2)
        pairs += [(table[0], table[1]), (table[2], table[3]) if table[2:] else BOT_PAIR]
    return pairs


def _tables_of_pairs(pairs: list[Pair], devices: list[set[int]], rng: Random) -> list[Pair]:
    """Make a first draw in which two pairs that share a device meet each other."""
    shuffled = rng.sample(pairs, len(pairs))
    sharing = ([pair for pair in shuffled if group & set(pair)] for group in devices)
    together = [pair for both in sharing if len(both) == 2 for pair in both]
    return list(dict.fromkeys(together + shuffled)) + [BOT_PAIR] * (len(pairs) % 2)


def _improved(pairs: list[Pair], meetings: Meetings, keep_pairs: bool) -> tuple[int, list[Pair]]:
    """Make exchanges until none helps. Return the cost of the result, and the result."""
    costs = [meetings.cost(one, other) for one, other in zip(pairs[::2], pairs[1::2], strict=True)]
    changed = set(range(len(costs)))
    while changed:
        # Two tables that are as they were have been tried already.
        untried, changed = changed, set()
        for one, other in combinations(range(len(pairs)), 2):
            here, there = one // 2, other // 2
            if not (costs[here] or costs[there]) or not (here in untried or there in untried):
                continue
            for first, second in _exchanges(pairs[one], pairs[other], keep_pairs):
                cost_here = meetings.cost(first, second if here == there else pairs[one ^ 1])
                if cost_here >= (before := costs[here] + costs[there]):
                    continue
                cost_there = cost_here if here == there else meetings.cost(second, pairs[other ^ 1])
                if cost_here + cost_there < before:
                    pairs[one], pairs[other], costs[here], costs[there] = first, second, cost_here, cost_there
                    changed.update((here, there))
    return sum(costs), pairs


def _exchanges(one: Pair, other: Pair, keep_pairs: bool) -> Iterator[tuple[Pair, Pair]]:
    yield other, one
    if not keep_pairs and BOT_PAIR not in (one, other):
        (a, b), (c, d) = one, other
        mixed = [((a, c), (b, d)), ((b, d), (a, c)), ((a, d), (b, c)), ((b, c), (a, d))]
        yield from (both for both in mixed if (LONE_BOT, LONE_BOT) not in both)


def _seating(pairs: list[Pair], rng: Random) -> Seating:
    tables: list[Seats] = []
    for table in zip(pairs[::2], pairs[1::2], strict=True):
        (a, c), (b, d) = (rng.sample(pair, 2) for pair in rng.sample(table, 2))
        tables.append(tuple(player if player >= 0 else None for player in (a, b, c, d)))
    return tuple(sorted((seats for seats in tables if any(seats)), key=lambda seats: seats.count(None)))


def _turned(players: Sequence[T], places: Sequence[int], game: int) -> list[T]:
    """The last player keeps their place, and the others move one on for each game."""
    last = len(players) - 1
    return [players[place if place == last else (place + game) % last] for place in places]
