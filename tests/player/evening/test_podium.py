"""What the podium and the ranking say of people's figures."""

import pytest

from mendikot_player.evening.csv import evening_csv
from mendikot_player.evening.evening_words import figure_of, scores_in_full
from mendikot_player.evening.room import podium
from mendikot_player.text import Renderer, rounded
from mendikot_protocol.evening import EveningResult, Placing, Plan
from mendikot_protocol.replies import Board

PLAN, DUPLICATE = Plan("progressive"), Plan("pairs", duplicate=True)
english = Renderer().text


def ranking(*rows):
    return tuple(Placing(person, f"P{person}", *row) for person, row in enumerate(rows, 1))


def test_whatever_parts_two_ranks_with_the_same_points_is_shown():
    rows = ranking((1, 4, 2, 9, 30), (2, 4, 0, 8, 20), (2, 4, 0, 8, 20), (4, 4, 0, 1, 22), (5, 4, 0, 1, 1))
    assert list(map(english, scores_in_full(PLAN, rows))) == [
        "2 points",
        "0 points, 8 tens",
        "0 points, 8 tens",
        "0 points, 1 ten, 22 tricks",
        "0 points, 1 ten, 1 trick",
    ]
    steps = podium(Board("over", PLAN, 1, ranking=rows))
    assert [step.tie_break and english(step.tie_break) for step in steps] == [
        None,
        "8 tens",
        "1 ten, 22 tricks",
    ]


def test_a_mean_for_sitting_out_is_in_the_score():
    rows = [
        Placing(1, "A", 1, 8, 3, 16, given_points=1.125, given_tens=8.5),
        Placing(2, "B", 2, 8, 3, 15, given_points=1.125),
    ]
    shown = scores_in_full(Plan("pairs", real_cards=True), rows)
    assert list(map(english, shown)) == ["4.13 points, 24.5 tens", "4.13 points, 15 tens"]


def test_nobody_is_on_the_podium_who_played_no_round():
    steps = podium(Board("over", PLAN, 1, ranking=ranking((1, 4, 2, 9, 30), (2, 0))))
    assert [step.rank for step in steps] == [1]


@pytest.mark.parametrize(
    ("won", "possible", "shown", "saved"),
    [
        (5, 8, "62.5%", 62.5),
        (3, 8, "37.5%", 37.5),
        (1, 16, "6.3%", 6.3),
        (3, 16, "18.8%", 18.8),
        (1, 2, "50%", 50.0),
    ],
)
def test_a_share_is_rounded_the_same_way_on_the_board_and_in_the_file(won, possible, shown, saved):
    row = Placing(1, "A", 1, won=won, possible=possible)
    assert figure_of(DUPLICATE, row) == shown
    assert evening_csv(EveningResult(DUPLICATE, (row,))).endswith(f",{saved},{won},{possible}\r\n")


def test_a_half_is_rounded_away_from_zero():
    assert [rounded(number) for number in (62.5, 37.5, -0.5, -0.4, 0.49)] == [63, 38, -1, 0, 0]
    assert [rounded(number, 2) for number in (1.005, 2.675, 0.125)] == [1.01, 2.68, 0.13]
