"""An evening with real cards: entering and correcting rounds, and the ranking."""

import csv

import pytest

from mendikot_protocol import requests as ask
from mendikot_protocol.evening import Plan
from mendikot_server.evening.past_nights import saved_nights, write_standings
from mendikot_shared.rules.real_cards import Taken
from tests.support.evenings import board, gathered, started
from tests.support.real_cards import MENDIKOT, THREE_TENS, WHITEWASH, drawn, play_game, playing, seats
from tests.support.simulated import HOUR


def at_table(people, number):
    """Those at a table, but for the organiser."""
    return [one for one in people[1:] if one.person in seats(board(people[0]).tables)[number - 1]]


def points(organiser):
    return {row.person: row.total_points for row in board(organiser).ranking}


def test_two_people_who_enter_a_round_at_once_count_it_once_and_the_table_sees_who_did(server):
    people = playing(server, 8)
    one, other, *_ = at_table(people, 1)
    one.ask(ask.EnterRound(1, 1, 1, THREE_TENS))
    for sender in (other, one):
        assert sender.refused(ask.EnterRound(1, 1, 1, MENDIKOT)) == "already_entered"
    table = board(other).tables[0]
    assert (table.score, table.dealer, [round_.by for round_ in table.entered]) == ((1, 0), 1, [one.name])


def test_only_the_table_and_the_organiser_enter_and_only_the_organiser_corrects(server):
    people = playing(server, 8)
    own, stranger, television = at_table(people, 1)[0], at_table(people, 2)[0], server.join("TV", watch=True)
    for sender in (stranger, television):
        assert sender.refused(ask.EnterRound(1, 1, 1, THREE_TENS)) == "not_seated"
    own.ask(ask.EnterRound(1, 1, 1, THREE_TENS))
    for request in (ask.CorrectRound(1, 1, 1, MENDIKOT), ask.StopTable(1, 1), ask.StartGame(2)):
        assert own.refused(request) == "not_organiser"
    people[0].drop()  # a phone that is put away hands nobody the scores
    assert own.refused(ask.CorrectRound(1, 1, 1, MENDIKOT)) == "not_organiser"


def test_nobody_enters_a_round_on_a_claim_to_be_at_its_table_or_once_kept_out(server):
    people = playing(server, 8)
    own, entry = at_table(people, 1)[0], ask.EnterRound(1, 1, 1, THREE_TENS)
    assert server.join(own.name, same_as=own.person).refused(entry) == "not_seated"
    people[0].ask(ask.Remove(own.person, keep_out=True))
    assert own.join().heard[-1].code == "kept_out"


def test_what_cannot_have_happened_is_refused(server):
    organiser, *_ = playing(server, 4)
    impossible = Taken((3, 2)), Taken((5, -1)), Taken((2, 2)), Taken((3, 1), 0), Taken((2, 2), 2)
    for taken in (*impossible, Taken((3, 1), every_trick=True)):
        for kind in (ask.EnterRound, ask.CorrectRound):
            assert organiser.refused(kind(1, 1, 1, taken)) == "impossible_round"
    places = {(0, 1, 1): "bad_value", (2, 1, 1): "bad_value", (1, 0, 1): "no_such_table", (1, 1, 2): "stale"}
    for place, code in (places | {(1, 2, 1): "no_such_table", (1, 1, 0): "stale"}).items():
        for kind in (ask.EnterRound, ask.CorrectRound):
            assert organiser.refused(kind(*place, THREE_TENS)) == code
    assert board(organiser).tables[0].entered == ()


def test_a_plan_or_a_request_that_does_not_suit_the_cards_is_refused(server):
    organiser, *_ = gathered(server, 3, real_cards=True)
    for clash in ({"duplicate": True}, {"hints": True}):
        assert organiser.refused(ask.PlanEvening(Plan("pairs", real_cards=True, **clash))) == "bad_value"
    assert organiser.refused(ask.Start()) == "too_few"
    organiser.ask(ask.EndEvening("gathering"))
    assert organiser.refused(ask.EnterRound(1, 1, 1, THREE_TENS)) == "not_now"


def test_an_evening_on_screens_takes_no_entries(server):
    organiser, *_ = started(server, 4)
    assert organiser.refused(ask.CorrectRound(1, 1, 1, THREE_TENS)) == "not_now"


def test_level_tens_go_to_the_non_dealers_if_the_rules_say_so(server):
    organiser, *_ = gathered(server, 4, real_cards=True, games=1, deals=3)
    for request in (ask.SetRules({"tie": "non-dealers"}), ask.Start(), ask.StartGame(1)):
        organiser.ask(request)
    play_game(organiser, Taken((2, 2)))
    assert [round_.result.winner for round_ in board(organiser).tables[0].entered] == [1, 0, 1]


def test_an_entry_that_cannot_be_saved_is_not_shown(server):
    organiser, *_ = playing(server, 4)
    server.journal.sql.execute("PRAGMA query_only = ON")
    assert organiser.refused(ask.EnterRound(1, 1, 1, THREE_TENS)) == "not_saved"
    server.journal.sql.execute("PRAGMA query_only = OFF")
    server.wait(2)
    assert board(organiser).tables[0].entered == ()
    organiser.ask(ask.EnterRound(1, 1, 1, THREE_TENS))
    server.restart_and_return()
    assert board(organiser).tables[0].score == (1, 0)


def test_whoever_sits_out_gets_the_mean_of_their_other_games(server):
    organiser, *_ = drawn(server, 5, games=3, deals=1)
    (first_out,), own = board(organiser).sitting_out, []
    play_game(organiser)
    for taken in (WHITEWASH, MENDIKOT):
        team = seats(board(organiser).upcoming)[0].index(first_out.person) % 2
        own.append((taken.tens[team], (3 if taken.every_trick else 2) * (taken.tens[team] == 4)))
        play_game(organiser, taken)
    (row,) = (row for row in board(organiser).ranking if row.person == first_out.person)
    tens, won = map(sum, zip(*own, strict=True))
    assert (row.sat_out, row.deals, row.total_tens, row.total_points) == (1, 2, tens * 1.5, won * 1.5)


def test_tricks_break_no_tie(server):
    organiser, *_ = playing(server, 4, games=1, deals=2)
    organiser.ask(ask.EnterRound(1, 1, 1, Taken((2, 2), 0)))
    organiser.ask(ask.EnterRound(1, 1, 2, Taken((2, 2), 1)))
    assert [(row.rank, row.points, row.tricks) for row in board(organiser).ranking] == [(1, 1, 0)] * 4


def test_a_round_that_went_to_the_wrong_table_is_taken_back_once(server):
    organiser, *_ = playing(server, 8)
    for round_ in (1, 2):
        organiser.ask(ask.EnterRound(1, 1, round_, THREE_TENS))
    assert organiser.refused(ask.CorrectRound(1, 1, 1, None)) == "stale"
    organiser.ask(ask.CorrectRound(1, 1, 2, None))
    assert organiser.refused(ask.CorrectRound(1, 1, 2, None)) == "stale"
    assert (board(organiser).tables[0].score, board(organiser).counted) == ((1, 0), (0,))
    assert max(row.rounds_played for row in organiser.ask(ask.GetStandings()).rows) == 1


def test_a_stopped_table_keeps_what_it_won_and_costs_the_others_nothing(server):
    organiser, *_ = playing(server, 12, games=1, deals=2)
    short, idle, whole = seats(board(organiser).tables)
    organiser.ask(ask.EnterRound(1, 1, 1, WHITEWASH))
    for table in (1, 2):
        organiser.ask(ask.StopTable(1, table))
    assert organiser.refused(ask.EnterRound(1, 1, 2, THREE_TENS)) == "not_now"
    play_game(organiser)
    assert [points(organiser)[table[0]] for table in (short, idle, whole)] == [3, 0, 2]
    assert {row.person for row in board(organiser).ranking if row.sat_out} == set(idle)
    organiser.ask(ask.CorrectRound(1, 1, 2, WHITEWASH))
    assert points(organiser)[short[0]] == 6


def test_a_correction_after_the_podium_reaches_the_saved_night_and_its_spreadsheet(server, tmp_path):
    server.sleep(-50_000 * HOUR)  # files are read by the real clock
    people = playing(server, 4, games=2, deals=1)
    organiser, names = people[0], {one.person: one.name for one in people}
    (first,) = seats(board(organiser).tables)
    for _ in range(2):
        play_game(organiser)
    server.wait(60)
    organiser.ask(ask.CorrectRound(1, 1, 1, Taken((0, 4), every_trick=True)))
    (corrected,) = organiser.ask(ask.GetGame(1)).tables[0].entered
    assert (corrected.corrected, corrected.by, corrected.result.points) == (True, organiser.name, 3)
    ranking = board(organiser).ranking
    assert {row.person for row in ranking[:2]} == set(first[1::2])
    organiser.ask(ask.EndEvening("over"))
    (night,) = saved_nights(server.folder, 5)
    assert (night.games, night.evenings[0].ranking) == (2, ranking)
    assert {row.person for row in night.rows if row.whitewashes} == set(first[1::2])
    write_standings(server.folder, file := tmp_path / "night.csv")
    rows = list(csv.DictReader(file.read_text("utf-8-sig").splitlines()))
    assert [(row["name"], row["points"]) for row in rows] == [
        (names[row.person], str(row.points)) for row in ranking
    ]


def test_an_organiser_who_does_not_play_is_in_no_draw_even_after_a_restart(server):
    organiser, *_ = gathered(server, 5, real_cards=True, games=2, deals=1)
    for request in (ask.SetPlaying(False), ask.Start()):
        organiser.ask(request)
    server.restart_and_return()
    now = board(organiser)
    assert (now.organiser, len(now.people), now.sitting_out) == (organiser.person, 4, ())
    play_game(organiser)
    assert organiser.person not in points(organiser)
    organiser.ask(ask.SetPlaying(True))
    assert [seat.person for seat in board(organiser).sitting_out] == [organiser.person]


def test_a_phone_that_is_off_all_evening_costs_nobody_their_place(server):
    organiser, *others = playing(server, 8, games=3, deals=1)
    for other in others:
        other.drop()
    for _ in range(2):
        server.wait(120)
        play_game(organiser)
    assert len(board(organiser).upcoming) == 2
    assert not any(one.away for one in board(organiser).people)


def test_the_room_holds_more_phones_than_a_table_does(server):
    organiser, *_ = gathered(server, 1, real_cards=True)
    for number in range(44):
        server.join(f"Member {number}")
    organiser.ask(ask.Start())
    assert (len(board(organiser).upcoming), len(board(organiser).sitting_out)) == (11, 1)


@pytest.mark.parametrize("days_later", [0, 7])
def test_an_evening_that_has_ended_is_corrected_from_anywhere_by_its_organiser_or_the_owner(
    server, days_later
):
    organiser, player, *_ = playing(server, 4, games=1, deals=1)
    play_game(organiser)
    night = organiser.ask(ask.GetStandings())
    (ended,) = night.evenings
    server.restart(after=days_later * 24 * HOUR)
    owner = server.join("Owner", key=server.key)
    assert player.join().refused(ask.CorrectRound(1, 1, 1, MENDIKOT, ended.id)) == "not_organiser"
    assert owner.refused(ask.CorrectRound(1, 1, 1, None, ended.id)) == "stale"
    assert (
        owner.refused(ask.GetGame(1, ended.id + 1)) == owner.refused(ask.GetGame(2, ended.id)) == "bad_value"
    )
    for sender, taken, won in ((organiser.join(), MENDIKOT, 2), (owner, WHITEWASH, 3)):
        (round_,) = sender.ask(ask.CorrectRound(1, 1, 1, taken, ended.id)).tables[0].entered
        assert (round_.taken, round_.by) == (taken, sender.name)
        assert sender.ask(ask.GetNight(night.since)).standings.evenings[0].ranking[0].points == won
