"""An evening in an untidy room."""

import csv
import io

import pytest

from mendikot_protocol import limits, replies
from mendikot_protocol import requests as ask
from mendikot_protocol.evening import EveningSummary, Plan
from mendikot_protocol.setup import PACES
from mendikot_server.cli import main
from tests.support.evenings import board, by_table, gathered, places_on, play, started, take_turn
from tests.support.simulated import HOUR


def standings_file(server, folder):
    assert main(["--data-dir", str(server.folder), "--standings", str(folder / "out.csv")]) == 0
    return (folder / "out.csv").read_bytes()


def test_a_crowd_is_spread_over_tables_with_everyone_seated(server):
    people = [server.join(f"Guest {number}", client="laptop" if number > 7 else None) for number in range(10)]
    people[0].ask(ask.SetRules({"trump": "band"}))
    assert people[1].refused(ask.SpreadOut()) == "not_host"
    people[0].ask(ask.SpreadOut())
    assert sorted(map(len, by_table(people))) == [3, 3, 4]
    assert all(person.seat is not None and person.table.rules.trump == "band" for person in people)
    assert people[8].table.id == people[9].table.id
    states = (reply for reply in people[0].heard if isinstance(reply, replies.State))
    assert {event.elsewhere for state in states for event in state.events if event.kind == "left"} == {True}


def test_people_are_told_their_next_seats_at_the_last_card_and_taken_there(server):
    people = gathered(server, 6, games=2, deals=1)
    people[0].ask(ask.SetTable(pace="fast"))
    assert people[1].refused(ask.Start()) == "not_organiser"
    people[0].ask(ask.Start())
    assert not people[0].table.hints
    while board(people[0]).phase == "playing":
        for person in people:
            if person.view.legal:
                person.move()
        server.wait(0.3)
    drawn = [[seat.person for seat in table.seats] for table in board(people[0]).upcoming]
    assert all(person.table.played_out for person in people)
    server.wait(PACES["fast"].between_games + 1)
    for person in people:
        assert [seat.person for seat in person.table.seats] in drawn
        assert person.table.phase == "playing" and person.view.hand


def test_it_ends_with_a_ranking_that_is_kept_and_saved_as_text(server, tmp_path):
    people = [server.join(name) for name in ("=1+1", "આશા", 'A;"B", C', "-2", "@x")]
    people[0].ask(ask.PlanEvening(Plan("progressive", games=2, deals=1)))
    people[0].ask(ask.Start())
    play(server, people, lambda: board(people[0]).phase == "over")
    ranking = board(people[0]).ranking
    assert {row.deals for row in ranking} == {2} and len(by_table(people)) == 1
    assert people[0].refused(ask.Start()) == "not_now"
    people[0].ask(ask.EndEvening("over"))
    assert board(people[1]).phase == "closed"
    server.restart_and_return()
    assert [kept.ranking for kept in people[1].ask(ask.GetStandings()).evenings] == [ranking]
    data = standings_file(server, tmp_path)
    assert data.startswith(b"\xef\xbb\xbfrank,name,")
    rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    assert [int(row["points"]) for row in rows] == [row.points for row in ranking]
    assert {row["name"] for row in rows} == {"'=1+1", "આશા", 'A;"B", C', "'-2", "'@x"}


def test_an_ordinary_night_has_standings_too(server, tmp_path, capsys):
    assert main(["--data-dir", str(server.folder), "--standings", str(tmp_path / "out.csv")]) == 1
    assert "no standings" in capsys.readouterr().err
    people = server.match("Asha", "Ravi")
    play(server, people, lambda: people[0].table.phase != "playing")
    lines = standings_file(server, tmp_path).decode("utf-8-sig").splitlines()
    assert len(lines) == 3 and lines[1].startswith("1,")


def test_a_latecomer_takes_a_bots_seat_and_a_leaver_is_left_out(server):
    people = started(server, 7, games=2, deals=1)
    late, later = server.join("Late"), server.join("Later")
    assert late.view.hand and later.view is None
    leaver = people.pop()
    leaver.send(ask.Leave())
    people += [late, later]
    play(server, people, lambda: len(board(later).counted) == 2)
    assert {seat.person for table in board(later).tables for seat in table.seats} == {
        p.person for p in people
    }
    assert all(person.view.hand for person in people)


def test_pairs_choose_their_partners(server):
    asha, ravi, mira, dev, odd = people = gathered(server, 5, "pairs", games=2, deals=1)
    asha.ask(ask.ChoosePartner(dev.person))
    assert mira.refused(ask.ChoosePartner(dev.person)) == "has_partner"
    dev.drop()  # a phone that sleeps while people arrive keeps its place
    asha.ask(ask.Start())
    dev.join()
    people.append(late := server.join("Late"))
    for game in (1, 2):
        play(server, people, lambda game=game: len(board(asha).counted) == game)
        for one, other in ((asha, dev), (ravi, mira), (odd, late)):
            assert one.table.seats[one.seat - 2].person == other.person


def test_the_organisers_phone_dies_and_the_room_goes_on(server):
    first, second, *_ = people = started(server, 8, games=3, deals=1)
    first.drop()
    assert board(second).organiser == second.person
    server.wait(limits.STAND_IN_SECONDS + 1)
    play(server, people, lambda: len(board(second).counted) == 2)
    assert first.person not in {one.person for one in board(second).people}
    first.join()
    assert board(second).organiser == first.person and first.view.hand


@pytest.mark.parametrize("connected", [False, True])
def test_a_bot_goes_on_standing_in_at_the_next_table(server, connected):
    first, *others, silent = people = started(server, 4, games=3, deals=1)
    play(server, people, lambda: silent.view.played >= 40 and silent.view.legal)
    if connected:
        server.wait(limits.WANDER_SECONDS + 1)
        first.ask(ask.StandIn(silent.seat, True))
    else:
        silent.drop()
        server.wait(limits.STAND_IN_SECONDS + 1)
    began = server.loop.time()
    play(server, [first, *others], lambda: len(board(first).counted) == 3)
    assert server.loop.time() - began < limits.WANDER_SECONDS
    boards = (reply for reply in first.heard if isinstance(reply, replies.Board))
    assert any(len(shown.counted) == 2 and silent.person in places_on(shown.tables) for shown in boards)
    silent.join()
    assert not silent.table.seats[silent.seat].stand_in


def test_people_at_a_table_that_was_hurried_play_their_next_game_themselves(server):
    first, *_ = people = started(server, 4, games=2, deals=1)
    first.ask(ask.HurryTable(first.table.id))
    server.wait(2)
    assert len(board(first).counted) == 2
    assert not any(person.table.seats[person.seat].stand_in for person in people)


@pytest.mark.parametrize("duplicate", [False, True])
def test_the_list_says_which_tables_are_the_evenings_and_whether_it_has_a_seat(server, duplicate):
    first, *_ = started(server, 7, duplicate=duplicate)
    parts = [table.evening for table in first.ask(ask.ListTables()).tables]
    assert parts == [EveningSummary("playing", table, 1, 4, not duplicate) for table in (None, 1, 2)]


def test_the_organiser_pauses_speaks_hurries_and_removes(server):
    organiser, *_ = people = started(server, 8, games=2, deals=2)
    organiser.ask(ask.PauseEvening(True))
    server.restart_and_return()
    assert all(person.table.pause and not person.view.hand for person in people)
    assert people[1].refused(ask.Pause(False)) == "fixed"
    organiser.ask(ask.Announce("Tea is ready"))
    assert all(replies.Said(organiser.person, organiser.name, "Tea is ready") in p.heard for p in people)
    organiser.ask(ask.PauseEvening(False))
    own, slow = by_table(people)
    slow[0].ask(ask.Pause(True))
    organiser.ask(ask.HurryTable(slow[0].table.id))
    server.wait(1)
    assert slow[0].table.played_out
    organiser.ask(ask.Remove(slow[0].person))
    assert slow[0].heard[-1].code == "removed"
    play(server, own, lambda: len(board(organiser).counted) == 2)
    assert len(board(organiser).people) == 7


def test_ending_early_counts_only_what_every_table_has_played(server):
    people = started(server, 8, deals=3)
    fast, slow = by_table(people)
    play(server, fast, lambda: fast[0].table.played_out)
    play(server, slow, lambda: slow[0].table.match.round == 2)
    people[0].ask(ask.EndEvening("playing"))
    assert people[0].refused(ask.EndEvening("playing")) == "stale"
    assert [row.deals for row in board(slow[0]).ranking] == [1] * 8
    assert len(by_table(people)) == 1


def test_nothing_is_played_in_an_empty_room_and_next_week_is_a_new_evening(server):
    server.restart(evening=Plan("pairs"))
    asha = server.join("Asha")
    asha.ask(ask.Start())
    position = asha.table.position
    asha.send(ask.Leave())
    server.wait(HOUR)
    assert asha.join().table.position <= position + 4 and board(asha).phase == "playing"
    server.restart(after=7 * 24 * HOUR, evening=Plan("pairs"))
    assert board(asha.join()).phase == "gathering"


@pytest.mark.parametrize(
    "flags",
    [
        "--games 3",
        "--duplicate",
        "--real-cards --duplicate",
        "--real-cards --scoring kots",
        "--evening swiss",
        "--evening pairs --games 0",
        "--evening pairs --players 6",
    ],
)
def test_wrong_flags_are_named(flags, capsys):
    with pytest.raises(SystemExit) as stop:
        main(flags.split())
    assert stop.value.code == 2 and flags.split()[-2:][0] in capsys.readouterr().err


def test_nobody_is_ranked_if_bots_finished_every_round(server):
    organiser, *_ = started(server, 3, games=1, deals=2)
    organiser.ask(ask.HurryTable(organiser.table.id))
    server.wait(1)
    assert (board(organiser).phase, board(organiser).counted, board(organiser).ranking) == ("over", (2,), ())


def test_a_table_that_everyone_left_in_a_break_plays_itself_and_is_not_drawn_again(server):
    people = gathered(server, 8, games=3, deals=1)
    people[0].ask(ask.SetTable(pace="fast"))
    people[0].ask(ask.Start())
    while board(people[0]).phase == "playing":
        for person in people:
            if person.view.legal:
                person.move()
        server.wait(1)
    leavers = {seat.person for seat in board(people[0]).upcoming[0].seats}
    staying = [person for person in people if person.person not in leavers]
    for person in people:
        if person not in staying:
            person.send(ask.Leave())
    server.wait(1)
    assert {table for table, _ in places_on(board(staying[0]).upcoming).values()} == {1}
    while len(board(staying[0]).counted) < 3:
        for person in staying:
            take_turn(person)
        server.wait(1)
    assert board(staying[0]).counted == (1, 1, 0) and len(board(staying[0]).tables) == 1
