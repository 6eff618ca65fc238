"""People's faces at a table, and the bots' names and faces."""

import sqlite3
from contextlib import closing

import pytest

from mendikot_player.text.names import BOTS
from mendikot_protocol import requests as ask
from mendikot_protocol.people import FACES
from mendikot_protocol.replies import You
from tests.support.evenings import board, gathered, play
from tests.support.simulated import HOUR


def bots(seats):
    return [seat.name for seat in seats if seat.person is None]


def faces(visitor):
    return [seat.face for seat in visitor.table.seats]


def looks(visitor):
    return [(seat.name, seat.face) for seat in visitor.table.seats]


def test_a_new_face_shows_at_once_and_a_bot_gives_it_up(server):
    asha, ravi = server.match("Asha", "Ravi", players=8)
    roster = {one.person: one.face for one in server.roster().people}
    assert faces(ravi)[:2] == [roster[asha.person], roster[ravi.person]]
    before = looks(ravi)
    asha.ask(ask.SetFace(wanted := before[4][1]))
    assert faces(ravi)[0] == wanted and len(set(faces(ravi))) == 8
    assert [place for place, look in enumerate(looks(ravi)) if look != before[place]] == [0, 4]


def test_faces_outlast_a_restart_and_a_stand_in_has_its_persons(server):
    asha, ravi = server.match("Asha", "Ravi")
    ravi.ask(ask.SetFace(faces(ravi)[2]))
    ravi.ask(ask.SetFace("owl"))
    before = looks(asha)
    ravi.send(ask.Leave())
    assert asha.table.seats[1].stand_in and looks(asha) == before
    server.restart()
    assert looks(asha.join()) == before


@pytest.mark.parametrize(
    "move", [ask.Sit(2), ask.Swap(1, 2), ask.MixPartners("rotate"), ask.MixPartners("shuffle")], ids=repr
)
def test_a_bot_takes_its_name_and_face_to_another_seat(server, move):
    asha = server.join("Asha")
    asha.ask(ask.SetRules({"players": 8}))
    before = looks(asha)
    asha.ask(move)
    after = looks(asha)
    assert after != before and sorted(after) == sorted(before)
    server.restart()
    assert looks(asha.join()) == after


def test_a_guest_has_a_face(server):
    asha = server.join("Asha")
    guest = server.join("Asha", same_as=asha.person, updates=True)
    assert guest.last(You).waiting
    assert faces(asha)[guest.seat] == guest.last(You).face


def test_a_bots_face_is_its_own_among_the_seats_even_in_a_crowd(server):
    (asha,) = server.match("Asha")
    for number in range(len(FACES) + 3):
        server.join(f"Guest {number}")
    assert {one.face for one in asha.table.onlookers} == set(FACES)
    assert len(set(faces(asha))) == 4


@pytest.mark.parametrize("name", ["Mohan", "MOHAN", "मोहन", "મોહન", "莫汉"])
def test_a_bot_gives_up_a_persons_name_in_any_script(server, name):
    asha = server.join("Asha")
    assert "Mohan" in bots(asha.table.seats)
    server.join(name)
    assert bots(asha.table.seats) == ["Kiran", "Leela"]


def test_no_two_tables_of_a_night_share_a_name_though_they_come_and_go(server):
    asha, seen = server.join("Asha"), []
    for number in range(20):
        asha.ask(ask.SetRules({"players": (4, 8)[number % 2]}))
        seen += (now := bots(asha.table.seats))
        if number % 5 == 0:
            server.restart_and_return()
            assert bots(asha.table.seats) == now
        server.wait(60)
        asha.ask(ask.OpenTable())
    assert len(set(seen)) == len(seen) > len(BOTS)


def test_the_names_are_free_again_only_after_six_hours_without_a_round(server):
    (asha,) = server.match("Asha", target=99)
    first = bots(asha.table.seats)
    for round_ in (1, 2, 3):
        server.play([asha], until=lambda round_=round_: asha.table.match.round > round_)
        server.restart(after=5 * HOUR)
        asha.join()
        if asha.table.pause:
            asha.ask(ask.Pause(False))
    asha.ask(ask.OpenTable())
    assert set(first).isdisjoint(bots(asha.table.seats))
    server.restart(after=7 * HOUR)
    assert bots(server.join("Ravi").table.seats) == first


def test_tables_saved_without_bots_open_and_are_told_apart(server):
    (asha,) = server.match("Asha")
    ravi = server.join("Ravi")
    ravi.ask(ask.OpenTable())
    ravi.ask(ask.Start())

    def as_release_2_saved_them():
        with closing(sqlite3.connect(server.settings.database)) as sql, sql:
            sql.execute("UPDATE tables SET seating = json_remove(seating, '$.bots')")
            sql.execute("DELETE FROM meta WHERE key = 'bot_names'")

    server.restart(meanwhile=as_release_2_saved_them)
    assert bots(asha.join().table.seats) == ["Tara", "Mohan", "Leela"]
    assert len({*bots(asha.table.seats), *bots(ravi.join().table.seats)}) == 6


def test_an_evenings_board_foretells_its_bots_and_shows_every_face(server):
    people = gathered(server, 5, games=3, deals=1)
    host, seen = people[0], []
    people.append(server.join("Latecomer"))
    roster = {one.person: one.face for one in server.roster().people}
    assert {one.person: one.face for one in board(host).people} == roster
    host.ask(ask.SetTable(pace="fast"))
    host.ask(ask.Start())
    assert {one.person: faces(one)[one.seat] for one in people} == roster
    for game in (2, 3):
        play(server, people, until=lambda: board(host).upcoming or server.wait(0.1))
        foretold = [table.seats for table in board(host).upcoming]
        play(server, people, until=lambda game=game: len(board(host).counted) == game)
        assert [table.seats for table in board(host).tables] == foretold
        for person in people:
            assert looks(person) in [[(seat.name, seat.face) for seat in seats] for seats in foretold]
        seen += [name for seats in foretold for name in bots(seats)]
    assert len(set(seen)) == len(seen) == 4
    host.ask(ask.SetFace("owl"))
    for listed in (board(people[1]).people, board(people[1]).ranking):
        assert {one.person: one.face for one in listed} == {
            one.person: one.face for one in server.roster().people
        }
