"""A round's result, the next dealer and the end of a match. Seat 3 deals, so team 1 is the dealer's."""

from itertools import product

import pytest

from mendikot_shared.rules import Tally, make_rules
from mendikot_shared.rules.position import PublicFacts, Trick
from mendikot_shared.rules.scoring import is_decided, match_winner, result_of


def result(tens, tricks, before=None, **options):
    return result_of(make_rules(options), 3, tens, tricks, before or Tally())


@pytest.mark.parametrize(
    ("tens", "tricks", "options", "verdict"),
    [
        ((4, 0), (13, 0), {}, (0, "whitewash", 3)),
        ((0, 4), (9, 4), {}, (1, "mendikot", 2)),
        ((3, 1), (2, 11), {}, (0, "tens", 1)),
        ((2, 2), (6, 7), {}, (1, "tricks", 1)),
        ((2, 2), (6, 7), {"tie": "non-dealers"}, (0, "non-dealers", 1)),
        ((2, 2), (4, 4), {"players": 6, "packs": 1}, (None, "draw", 0)),
        ((4, 4), (7, 6), {"players": 8}, (0, "tricks", 1)),
        ((4, 0), (13, 0), {"scoring": "kots"}, (0, "whitewash", 1)),
        ((4, 0), (7, 6), {"scoring": "kots"}, (0, "mendikot", 1)),
        ((3, 1), (7, 6), {"scoring": "kots"}, (0, "tens", 0)),
    ],
)
def test_the_first_reason_that_applies_gives_the_points(tens, tricks, options, verdict):
    found = result(tens, tricks, **options)
    assert (found.winner, found.reason, found.points) == verdict


def test_points_add_to_the_winners_score():
    assert result((0, 4), (9, 4), Tally((3, 1))).tally.score == (3, 3)


def test_a_dealer_who_loses_or_draws_deals_again_and_one_who_wins_passes_it_on():
    assert result((4, 0), (7, 6)).next_dealer == 3
    assert result((2, 2), (4, 4), players=6, packs=1).next_dealer == 3
    assert result((1, 3), (7, 6)).next_dealer == 0


def test_seven_rounds_running_are_a_kot_and_start_the_run_again():
    assert result((3, 1), (7, 6), Tally(run=(5, 0)), scoring="kots").tally == Tally((0, 0), (6, 0))
    assert result((3, 1), (7, 6), Tally(run=(6, 0)), scoring="kots").tally == Tally((1, 0), (0, 0))


def test_the_other_teams_win_breaks_a_run_and_a_draw_leaves_it():
    before = Tally(run=(6, 0))
    assert result((1, 3), (7, 6), before, scoring="kots").tally.run == (0, 1)
    assert result((2, 2), (4, 4), before, scoring="kots", players=6, packs=1).tally == before


def test_a_dealer_who_suffers_a_kot_of_either_kind_passes_the_deal_to_a_partner():
    assert result((4, 0), (7, 6), scoring="kots").next_dealer == 1
    assert result((3, 1), (7, 6), Tally(run=(6, 0)), scoring="kots").next_dealer == 1
    assert result((0, 4), (7, 6), scoring="kots").next_dealer == 0


def test_the_first_team_to_reach_the_target_wins():
    assert [match_winner(make_rules(), score) for score in [(4, 4), (5, 4), (4, 7)]] == [None, 0, 1]


def test_against_the_clock_the_target_does_not_count_and_a_level_score_plays_on():
    timed = make_rules(minutes=10)
    assert match_winner(timed, (9, 0), 599) is None
    assert match_winner(timed, (2, 2), 600) is None
    assert match_winner(timed, (2, 3), 600) == 1


@pytest.mark.parametrize("tie", ["tricks", "non-dealers"])
@pytest.mark.parametrize("before", [Tally(), Tally(run=(6, 0))])
@pytest.mark.parametrize("options", [{}, {"scoring": "kots"}, {"players": 8, "packs": 1}])
def test_a_round_is_decided_exactly_when_every_ending_scores_the_same(options, before, tie):
    rules = make_rules(options, tie=tie)

    def splits(total):
        return [(ours, theirs) for ours in range(total + 1) for theirs in range(total + 1 - ours)]

    def endings(so_far, total):
        return [(ours, total - ours) for ours in range(so_far[0], total - so_far[1] + 1)]

    def possible(tens, tricks):
        return all(won or not taken for taken, won in zip(tens, tricks, strict=True))

    for tens, tricks in product(splits(rules.tens), splits(rules.tricks - 1)):
        if possible(tens, tricks):
            ends = product(endings(tens, rules.tens), endings(tricks, rules.tricks))
            results = [result_of(rules, 3, *end, before) for end in ends if possible(*end)]
            taken = ("TS",) * tens[0], ("TH",) * tens[1]
            facts = PublicFacts(
                rules=rules, dealer=3, to_move=0, trick=Trick(0), tens=taken, tricks_won=tricks
            )
            assert is_decided(facts, before) == (len({(end.winner, end.points) for end in results}) == 1)
