"""Several tables: finding one, moving between them, and freeing them."""

import gc
import weakref

from mendikot_protocol import limits
from mendikot_protocol import requests as ask
from mendikot_protocol.replies import PauseInfo, State, Tables
from tests.support.simulated import HOUR


def test_with_one_table_a_newcomer_sits_down_and_with_two_they_choose(server):
    asha, ravi = server.join("Asha"), server.join("Ravi")
    assert asha.table.id == ravi.table.id
    ravi.ask(ask.OpenTable())
    ravi.ask(ask.SetRules({"players": 6}))
    late = server.join("Late")
    listed = late.heard[-1]
    assert (type(listed), listed.yours) == (Tables, None)
    assert [(table.name, table.rules.players) for table in listed.tables] == [("Asha", 4), ("Ravi", 6)]
    assert late.ask(ask.GoTo(ravi.table.id)).seat == 1
    assert late.refused(ask.GoTo(99)) == "no_such_table"


def test_changing_tables_shows_no_card_of_either_and_survives_a_restart(server):
    asha, ravi = server.match("Asha", "Ravi")
    dev = server.join("Dev")
    dev.ask(ask.OpenTable())
    dev.ask(ask.Start())
    heard = len(ravi.heard)
    ravi.ask(ask.GoTo(dev.table.id))
    server.play([asha], until=lambda: asha.view.tricks)
    server.restart()
    for person in (asha, ravi, dev):
        person.join()
    states = [reply for reply in ravi.heard[heard:] if isinstance(reply, State)]
    assert {(state.table.id, state.view.hand) for state in states} == {(dev.table.id, ())}
    assert asha.table.seats[1].stand_in
    assert ravi.ask(ask.GoTo(asha.table.id)).view.hand == server.truth(asha).match.round.hands[1]


def test_a_move_to_a_full_table_leaves_a_person_where_they_were(server, monkeypatch):
    monkeypatch.setattr("mendikot_server.table.seating.MAX_PEOPLE_AT_TABLE", 2)
    asha, ravi = server.join("Asha"), server.join("Ravi")
    ravi.ask(ask.OpenTable())
    server.join("Dev", table=asha.table.id)
    own = ravi.table.id
    assert ravi.refused(ask.GoTo(asha.table.id)) == "table_full"
    assert ravi.join().heard[-1].table.id == own


def test_a_table_that_nobody_is_at_frees_its_memory(server):
    asha, ravi = server.match("Asha", "Ravi", minutes=5)
    runner = weakref.ref(server.tables.runners[asha.table.id])
    asha.drop()
    ravi.drop()
    server.wait(limits.PING_SECONDS)
    gc.collect()
    assert (runner(), server.admission.peers) == (None, set())


def test_a_lobby_that_everyone_has_left_is_forgotten(server):
    server.join("Asha").send(ask.Leave())
    assert server.journal.table_ids() == []


def test_a_lobby_outlasts_a_long_dinner_and_then_a_dropped_connection(server):
    asha = server.join("Asha")
    asha.ask(ask.Sit(2))
    server.wait(HOUR)
    asha.drop()
    assert asha.join().seat == 2


def test_a_lobby_of_yesterday_is_not_brought_back(server):
    server.join("Asha").drop()
    server.restart(after=24 * HOUR)
    assert [seat.name for seat in server.join("Ravi").table.seats if seat.person] == ["Ravi"]


def test_an_unfinished_match_waits_paused_for_another_day(server):
    (asha,) = server.match("Asha")
    view = asha.view
    server.restart(after=24 * HOUR)
    assert asha.join().table.pause == PauseInfo(None)
    assert asha.ask(ask.Pause(False)).view == view


def test_a_newcomer_on_another_day_gets_a_new_table_and_the_old_match_stays_listed(server):
    (asha,) = server.match("Asha")
    server.restart(after=24 * HOUR)
    ravi = server.join("Ravi")
    listed = {table.id: (table.phase, table.present) for table in ravi.ask(ask.ListTables()).tables}
    assert listed == {ravi.table.id: ("lobby", 1), asha.table.id: ("playing", 0)}


def test_a_game_on_this_laptop_alone_is_paused_at_every_start_and_is_not_offered_to_other_names(server):
    server.restart(private=True)
    (asha,) = server.match("Asha")
    assert asha.join().table.pause is None
    server.restart(after=1, private=True)
    assert server.join("Ravi").table.phase == "lobby"
    assert asha.join().table.pause == PauseInfo(None)


def test_the_limits_on_tables(server, monkeypatch):
    monkeypatch.setattr(limits, "MAX_TABLES", 3)
    monkeypatch.setattr(limits, "MAX_TABLES_LISTED", 2)
    asha, ravi, dev, nani = map(server.join, ["Asha", "Ravi", "Dev", "Nani"])
    ravi.ask(ask.OpenTable())
    dev.ask(ask.OpenTable())
    assert nani.refused(ask.OpenTable()) == "server_full"
    assert len(asha.ask(ask.ListTables()).tables) == 2


def test_a_table_whose_rows_are_damaged_costs_the_others_nothing(server, caplog):
    (asha,) = server.match("Asha")
    asha.move()
    with server.journal.sql as sql:
        sql.execute("UPDATE moves SET move = 'ask'")
    server.restart()
    assert asha.join().table.phase == "lobby"
    assert "hosted.sqlite is damaged (a saved round does not replay)" in caplog.text
    assert server.journal.sql.execute("SELECT count(*) FROM moves").fetchone() > (0,)
