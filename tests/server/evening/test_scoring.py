"""Worked examples of the ranking."""

from mendikot_protocol.evening import Plan
from mendikot_server.evening.model import Entrant, Evening, Game, GameTable, Played
from mendikot_server.evening.scoring import compare, ranking
from mendikot_shared.rules import Rules, Tally
from mendikot_shared.rules.scoring import result_of


def result(tens, tricks):
    """From what team 0 took."""
    return result_of(Rules(), 0, (tens, 4 - tens), (tricks, 13 - tricks), Tally())


def ranked(*games, duplicate=False):
    """A game maps each table's seats, such as "AB-D" with a bot third, to its deals as (tens, tricks)."""
    results, played = {}, []
    for game in games:
        tables = []
        for seats, deals in game.items():
            people = tuple(None if letter == "-" else ord(letter) for letter in seats)
            tables.append(GameTable(len(results), len(results), people))
            counts_for = tuple((person,) if person else () for person in people)
            results[len(results)] = [Played(result(*deal), counts_for) for deal in deals]
        played.append(Game(tuple(tables)))
    names = sorted({letter for game in games for seats in game for letter in seats} - {"-"})
    entrants = tuple(Entrant(ord(name), name) for name in names)
    plan = Plan("progressive", duplicate=duplicate)
    return ranking(Evening(id=1, plan=plan, room=1, entrants=entrants, games=tuple(played)), results, {})


def test_points_then_tens_then_tricks():
    # A and C: a mendikot, then a loss. A and B: a whitewash, then a loss on tricks.
    rows = ranked({"ABCD": [(4, 9), (1, 5)]}, {"ACBD": [(4, 13), (2, 6)]})
    assert [(row.rank, row.name, row.points, row.tens, row.tricks) for row in rows] == [
        (1, "A", 2 + 3, 5 + 6, 14 + 19),
        (2, "B", 1 + 3, 3 + 6, 12 + 19),
        (3, "C", 2 + 1, 5 + 2, 14 + 7),
        (4, "D", 1 + 1, 3 + 2, 12 + 7),
    ]
    rows = ranked({"ABCD": [(3, 4)], "EFGH": [(2, 8)], "I-J-": [(2, 7)]})
    assert " ".join(f"{row.rank}{row.name}" for row in rows) == "1A 1C 3E 3G 5I 5J 7F 7H 9B 9D"


def test_a_fast_table_does_not_lead_by_its_speed():
    rows = ranked({"ABCD": [(3, 7), (4, 13), (4, 13)], "EFGH": [(4, 8)]})
    assert [(row.name, row.points, row.deals) for row in rows[:3]] == [("E", 2, 1), ("G", 2, 1), ("A", 1, 1)]
    assert ranked({"ABCD": [(3, 7)], "EFGH": []}) == ()


def test_duplicate_compares_those_who_held_the_same_cards():
    # A mendikot beats a plain win; the plain wins are parted by tricks; and the two losses are the same.
    deal = [result(4, 8), result(3, 7), result(3, 9), result(1, 4), result(1, 4)]
    assert compare(deal) == [(8, 0), (4, 4), (6, 2), (1, 7), (1, 7)]


def test_in_duplicate_a_smaller_loss_with_poor_cards_wins():
    rows = ranked({"ABCD": [(3, 9), (2, 7)], "EFGH": [(4, 9), (2, 7)]}, duplicate=True)
    assert [f"{row.rank}{row.name} {row.percent:.0f}" for row in rows] == [
        *("1B 75", "1D 75", "1E 75", "1G 75"),
        *("5A 25", "5C 25", "5F 25", "5H 25"),
    ]
    assert (rows[0].points, rows[0].won, rows[0].possible) == (0, 3, 4)


def test_duplicate_ranks_only_those_who_played_half_of_the_deals():
    level = {"ABC-": [(2, 7)], "----": [(2, 7)]}
    late = {"ABCZ": [(0, 0)], "----": [(4, 13)]}
    assert ranked(level, late, duplicate=True)[0].name == "Z"
    rows = ranked(level, level, late, duplicate=True)
    assert [(row.rank, row.name, round(row.percent)) for row in rows] == [
        (1, "B", 67),
        (2, "A", 33),
        (2, "C", 33),
        (None, "Z", 100),
    ]
