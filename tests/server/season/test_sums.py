"""A season's arithmetic, and where its nights begin and end."""

import time
from contextlib import closing
from fractions import Fraction
from itertools import chain, pairwise
from random import Random

from mendikot_server.season.scoring import hundredths, table, worth
from mendikot_server.store import nights
from mendikot_server.store.database import Database
from tests.support.seasons import season_by_hand
from tests.support.simulated import HOUR


def night(*people):
    """They are given the best first. A tuple shares a rank."""
    ranks = {}
    for level in people:
        ranks |= dict.fromkeys(level if isinstance(level, tuple) else [level], len(ranks) + 1)
    return ranks


def test_the_first_earns_100_the_last_0_and_those_level_the_mean_of_their_places():
    assert worth(night(1, 2, 3, 4)) == {1: 100, 2: Fraction(200, 3), 3: Fraction(100, 3), 4: 0}
    assert worth(night((1, 2), 3, (4, 5))) == {1: 87.5, 3: 50, 4: 12.5}
    assert worth(night((1, 2, 3, 4))) == {1: 50}


def test_a_night_of_three_does_not_count():
    assert table([night(1, 2, 3)], None) == []


def test_level_totals_are_parted_by_nights_won_or_share_a_rank():
    totals = table([night(1, 2, 3, 4), night(4, 3, 2, 1)], None)
    assert {(one.person, one.rank, one.points) for one in totals} == {
        (1, 1, 100),
        (4, 1, 100),
        (2, 3, 100),
        (3, 3, 100),
    }


def test_a_half_rounds_up():
    assert [hundredths(Fraction(n, 8)) for n in (1, 3, 5)] == [13, 38, 63]


def test_any_season_agrees_with_sums_made_the_long_way():
    rng = Random(1)
    for _ in range(150):
        merits = [
            {person: rng.randrange(6) for person in rng.sample(range(12), rng.randint(1, 12))}
            for _ in range(rng.randrange(7))
        ]
        ranks = [{p: 1 + sum(o > own for o in one.values()) for p, own in one.items()} for one in merits]
        best = rng.choice([None, 1, 2, 3])
        assert {one.person: one[1:] for one in table(ranks, best)} == season_by_hand(merits, best)


def test_skipping_through_nights_finds_the_same_ones_as_reading_every_round():
    rng, now = Random(2), time.time()
    for _ in range(40):
        with closing(Database(None)) as database:
            sql, when = database.sql, now + rng.choice([-9, 9, 90]) * HOUR
            sql.execute("INSERT INTO private_matches VALUES (3, 1, 'bots', '')")
            for number in range(rng.randrange(30)):
                when -= rng.choice([0, 0.1, 2, 5.9, 6.1, 50]) * HOUR
                if match := rng.randrange(4):
                    insert = "INSERT INTO rounds (match, number, deal, finished) VALUES (?, ?, '', ?)"
                    sql.execute(insert, (match, rng.choice([100 + number, 99 - number]), when))
                else:
                    sql.execute("INSERT INTO entered_rounds VALUES (NULL, '', ?, '', '', 0)", (when,))
            times = [round_.finished for round_ in nights._rounds(sql, now)]
            gaps = [(later, earlier) for later, earlier in pairwise(times) if later - earlier >= 6 * HOUR]
            edges = [*times[:1], *chain(*gaps), *times[-1:]]
            assert list(nights.spans(sql, now)) == list(zip(edges[1::2], edges[::2], strict=True))
