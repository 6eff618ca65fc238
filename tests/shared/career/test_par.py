from random import Random

import pytest

from mendikot_shared.bots import choose
from mendikot_shared.career import par
from mendikot_shared.career.sums import Partner, Played, Totals, estimate, summarise
from mendikot_shared.rules import RoundRecord, Rules, make_rules, shuffle
from tests.support.careers import careless_round

EASY = ["easy"] * 4


@pytest.fixture
def quick(monkeypatch):
    """The tips stand in for the expert, which takes too long and whose choices change."""
    monkeypatch.setattr(par, "choose", lambda view, _, rng: choose(view, "easy", rng))
    monkeypatch.setattr(par, "DEALS", 24)


def test_making_the_experts_moves_is_level_with_par_whatever_the_cards(quick):
    for seed in range(3):
        end = par.play_out(Rules(), shuffle(Rules(), 0, Random(seed)), EASY)
        assert par.against_par(Rules(), RoundRecord(end.deal, end.moves), 1, EASY) == 0


def test_careless_play_is_below_par_and_the_same_every_time(quick):
    records = [RoundRecord(end.deal, end.moves) for end, _ in map(careless_round, range(6))]
    figures = [par.against_par(Rules(), record, 0, EASY) for record in records]
    assert sum(figures) < -1
    assert par.against_par(Rules(), records[0], 0, EASY) == figures[0]


@pytest.mark.parametrize(
    "options",
    [
        {"trump": "band-ask"},
        {"trump": "band", "hide": "blind"},
        {"trump": "call", "players": 6},
        {"game": "dehla-pakad", "trump": "cut-five", "scoring": "kots"},
    ],
)
def test_par_works_under_other_rules(quick, monkeypatch, options):
    rules = make_rules(options)
    end = par.play_out(rules, shuffle(rules, 0, Random(1)), ["easy"] * rules.players)
    monkeypatch.setattr(par, "choose", lambda view, *_: view.legal[-1])
    levels = ["club", "easy"] * (rules.players // 2)
    assert 0 < abs(par.against_par(rules, RoundRecord(end.deal, end.moves), 1, levels)) < 6


def test_the_margin_holds_the_truth_19_times_in_20():
    rng = Random(1)
    for size in (3, 5, 40):
        found = [estimate([rng.gauss(-0.3, 0.4) for _ in range(size)]) for _ in range(1000)]
        assert 925 < sum(abs(one.mean + 0.3) <= one.margin for one in found) < 975
    assert estimate([1, 2]) is None


def test_the_sums_of_a_career():
    nani, lucky = Partner("person", "Nani"), Partner("person", "Lucky")
    rounds = [
        Played(1, n, points, "club", (nani,), n / 10, 2) for n, points in enumerate([1, 2, 3, -1, 1] * 2)
    ]
    rounds += [Played(2, 20, 1, "person", (lucky,), 0.5, 1), Played(3, 21, -2, "expert", ())]
    summary = summarise(rounds, {1: True, 3: False})
    assert summary.totals == Totals(
        matches=2, matches_won=1, rounds=12, rounds_won=9, mendikots=2, whitewashes=2
    )
    assert summary.by_opponents["person"] == Totals(rounds=1, rounds_won=1)
    assert summary.by_opponents["expert"] == Totals(matches=1, rounds=1)
    assert [partner for partner, _ in summary.partners] == [nani, lucky]
    assert [(step.since, step.estimate.rounds) for step in summary.progress] == [(0, 5), (5, 6)]
    assert summary.progress[0].estimate.mean == pytest.approx(0.2)
    assert (summary.par.rounds, summary.generations) == (11, {2: 10, 1: 1})
