from random import Random

import pytest

from mendikot_shared import bots
from mendikot_shared.career import par
from mendikot_shared.career.sums import MatchPlayed, Measured, Partner, Stint, Totals, estimate, summarise
from mendikot_shared.rules import RoundRecord, make_rules, shuffle
from mendikot_shared.study import analysis
from mendikot_shared.study.findings import Standing
from mendikot_shared.study.review import review_of, turns_of
from tests.support.careers import careless_round


def verdicts(end, seat):
    return [analysis.analyse(turn) for turn in turns_of(end.rules, RoundRecord(end.deal, end.moves), seat)]


def test_making_the_experts_moves_is_level_with_par_whatever_the_cards(monkeypatch):
    """The tips stand in for the expert, whose choices change with the seed."""
    monkeypatch.setattr(bots, "choose", lambda view, *_: bots.easy.choose(view))
    end = par.play_out(make_rules(), shuffle(make_rules(), 0, Random(1)), ["easy"] * 4)
    assert par.against_par(verdicts(end, 1)) == 0


def test_careless_play_is_below_par_and_its_puzzles_are_the_reviews_mistakes():
    found = verdicts(careless_round(8)[0], 0)
    assert par.against_par(found) < -1
    puzzles, rankings = par.mistakes_in(found), {one.number: one.ranking for one in found}
    assert [puzzle.point for puzzle in puzzles] == [one for one in review_of(0, found).points if not one.good]
    assert puzzles
    for point, answers in ((puzzle.point, puzzle.answers) for puzzle in puzzles):
        assert point.other in answers and point.played not in answers
        assert answers == tuple(one.move for one in rankings[point.number] if one.standing is Standing.LEVEL)


@pytest.mark.parametrize(
    "options",
    [
        {"trump": "band-ask"},
        {"trump": "band", "hide": "blind"},
        {"trump": "call", "players": 6},
        {"game": "dehla-pakad", "trump": "cut-five", "scoring": "kots"},
    ],
)
def test_par_works_under_other_rules(options):
    rules = make_rules(options)
    end = par.play_out(rules, shuffle(rules, 0, Random(1)), ["easy"] * rules.players)
    assert 0 < abs(par.against_par(verdicts(end, 1))) < 6


def test_the_margin_holds_the_truth_19_times_in_20():
    rng = Random(1)
    for size in (3, 5, 40):
        found = [estimate([rng.gauss(-0.3, 0.4) for _ in range(size)]) for _ in range(1000)]
        assert 925 < sum(abs(one.mean + 0.3) <= one.margin for one in found) < 975
    assert estimate([1, 2]) is None


def test_the_sums_of_a_career():
    nani, lucky = Partner("person", "Nani"), Partner("person", "Lucky")
    matches = {
        MatchPlayed((Stint(0, "club", (nani,), 10, 8, 2, 2),), winner=0, length=10): 1,
        MatchPlayed((Stint(0, "person", (lucky,), 1, 1, 0, 0),), winner=None, length=1): 1,
        MatchPlayed((Stint(1, "expert", (), 1, 0, 0, 0),), winner=0, length=2): 1,
    }
    summary = summarise(matches, [*(Measured(n, n / 10, 2) for n in range(10)), Measured(20, 0.5, 1)])
    assert summary.totals == Totals(
        matches=2, matches_won=1, rounds=12, rounds_won=9, mendikots=2, whitewashes=2
    )
    assert summary.by_opponents["person"] == Totals(rounds=1, rounds_won=1)
    assert summary.by_opponents["expert"] == Totals(matches=1, rounds=1)
    assert [partner for partner, _ in summary.partners] == [nani, lucky]
    assert [(step.since, step.estimate.rounds) for step in summary.progress] == [(0, 5), (5, 6)]
    assert summary.progress[0].estimate.mean == pytest.approx(0.2)
    assert (summary.par.rounds, summary.generations) == (11, {2: 10, 1: 1})


def test_a_match_counts_for_whoever_played_half_of_it_under_their_last_opponents():
    early, late = Stint(1, "easy", (), 1, 0, 0, 0), Stint(0, "person", (), 2, 2, 1, 0)
    summary = summarise({MatchPlayed((early, late), 0, 6): 3, MatchPlayed((early, late), 0, 7): 1}, [])
    assert summary.by_opponents == {"easy": Totals(rounds=4), "person": Totals(3, 3, 8, 8, 4, 0)}
    assert summary.totals == Totals(3, 3, 12, 8, 4, 0)
