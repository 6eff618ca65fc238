"""The ways in which a hand was once shown to the wrong person, or a career lost."""

import sqlite3
from contextlib import closing

import pytest

from mendikot_protocol import limits
from mendikot_protocol import requests as ask
from mendikot_protocol.evening import Plan
from mendikot_protocol.replies import Refused, You
from mendikot_server.career.store.file import opened
from mendikot_server.evening.past_nights import saved_nights
from mendikot_server.evening.table_requests import PODIUM_SECONDS
from mendikot_server.store.database import HOSTED_FILE
from tests.support import evenings
from tests.support.evenings import board
from tests.support.family import (
    SHORT,
    asking,
    career_rounds,
    events,
    has_seen_cards,
    in_career,
    known,
    names,
    play_round,
    relatives,
    rows,
    waiting,
)
from tests.support.simulated import HOUR

WEEK = 7 * 24 * HOUR


def test_an_opponent_cannot_vouch_for_their_own_tab(server):
    asha, ravi = server.match("Asha", "Ravi")
    asha.drop()
    tab = ravi.tab("Asha").join(same_as=asha.person, updates=True)
    assert tab.heard[-1] == Refused("nobody_to_ask", "join")
    assert ravi.refused(ask.Vote(waiting(tab).poll, True)) == "not_asked"
    assert tab.refused(ask.Claim(0)) == "nobody_to_ask"
    server.restart(after=WEEK)
    assert (tab.join().person != asha.person, has_seen_cards(tab)) == (True, False)


@pytest.mark.parametrize("kind", ["identified", "took_seat"])
def test_at_a_fuller_table_an_opponents_yes_is_not_enough_and_all_hear_who_agreed(server, kind):
    asha, ravi, nani, dev = server.match("Asha", "Ravi", "Nani", "Dev")
    asha.drop()
    tab = ravi.tab("Asha").join()
    tab.ask(ask.Identify(asha.person) if kind == "identified" else ask.Claim(0))
    ravi.vote()
    assert not has_seen_cards(tab)
    nani.vote()
    assert tab.view.hand == asha.view.hand
    assert [event.by for one in (ravi, nani, dev) for event in events(one, kind)] == [("Ravi", "Nani")] * 3


def test_an_organiser_who_removes_an_opponent_ends_the_question_that_was_theirs(server):
    organiser, opponent, *others = evenings.started(server, 4)
    tab = organiser.tab().join(same_as=opponent.person, updates=True)
    (poll,) = opponent.table.polls
    organiser.ask(ask.Remove(opponent.person))
    assert (waiting(tab), organiser.table.polls) == (None, ())
    assert {one.refused(ask.Vote(poll.id, True)) for one in (organiser, *others)} == {"not_asked"}
    assert opponent.view.hand not in [reply.view.hand for reply in tab.heard if getattr(reply, "view", None)]
    assert opponent.join().view.hand


def test_two_tabs_alone_in_the_lobby_open_nobodys_career(server):
    asha, ravi = known(server, "Asha", "Ravi")
    asha.send(ask.Leave())
    tab = ravi.tab("Asha").join(same_as=asha.person, updates=True)
    other_tab = ravi.tab("Friend").join()
    for voter in (ravi, other_tab):
        assert voter.refused(ask.Vote(waiting(tab).poll, True)) == "not_asked"
    assert in_career(server, tab.token, lambda career: career.finished_codes(), to_play=True) is None
    assert (ravi.table.host, ravi.refused(ask.Merge(other_tab.person, asha.person))) == (
        ravi.person,
        "not_owner",
    )
    assert [career_rounds(server, one.token) for one in (tab, other_tab, asha)] == [None, 0, 1]


@pytest.mark.parametrize("sit", [True, False], ids=["for a table", "for the daily deal"])
def test_a_week_later_a_name_is_known_and_a_yes_brings_back_the_career(server, sit):
    asha, ravi = known(server, "Asha", "Ravi")
    server.restart(after=WEEK)
    phone = server.join("ASHA", unique_name=True, sit=sit)
    assert phone.heard[-1] == Refused("name_taken", "join", asha.person)
    ravi.join()
    phone.join(same_as=asha.person, sit=sit, updates=True)
    ravi.vote()
    assert (phone.last(You).name, sorted(names(server))) == ("Asha", ["Asha", "Ravi"])
    assert career_rounds(server, phone.token) == 1
    assert relatives(server, phone.token) == [("Asha", 1), ("Ravi", 1)]


def test_a_closed_browser_is_not_asked_and_does_not_keep_the_hosts_role(server):
    dead, ravi = server.join("Asha"), server.join("Ravi")
    dead.send(ask.Sleep(True))
    server.wait(limits.HOST_SLEEP_SECONDS)
    assert ravi.table.host == ravi.person
    phone = asking(server, dead)
    assert waiting(phone).voters == ("Ravi",)
    ravi.vote()
    assert (phone.seat, phone.table.host, dead.heard[-1].code) == (0, dead.person, "replaced")
    assert phone.ask(ask.Start()).table.phase == "playing"


def test_a_closed_browser_does_not_keep_the_seat_code_from_its_hand(server):
    dead, _ = server.match("Asha", "Ravi")
    phone, code = asking(server, dead), server.admission.seat_code
    assert phone.refused(ask.Identify(dead.person, code)) == "still_here"
    dead.send(ask.Sleep(True))
    phone.ask(ask.Identify(dead.person, code))
    assert (phone.seat, phone.view.hand) == (0, dead.view.hand)


@pytest.mark.parametrize("plays_first", [False, True])
def test_someone_who_missed_a_game_and_returns_on_another_phone_is_ranked_once(server, plays_first):
    *others, lost = people = evenings.started(server, 3, games=5, deals=1)

    def play_games(players, count):
        evenings.play(server, players, lambda: sum(board(others[0]).counted) >= count)

    def ranked():
        return sorted(placing.name for placing in board(others[0]).ranking)

    play_games(people, 1)
    lost.drop()
    server.wait(limits.STAND_IN_SECONDS + 2)
    play_games(others, 1)
    while lost.person in [one.person for one in board(others[0]).people]:
        evenings.take_turn(others[0])
        evenings.take_turn(others[1])
        server.wait(1)
    phone = asking(server, lost)
    if plays_first:
        play_games([*others, phone], 4)
    everyone = [one.name for one in people]
    assert ranked() == sorted(rows(phone)) == everyone
    others[0].vote()
    play_games([*others, phone], 5)
    deals = next(placing.deals for placing in board(phone).ranking if placing.name == lost.name)
    assert ranked() == sorted(rows(phone)) == everyone
    assert deals == rows(phone)[lost.name].rounds_played == career_rounds(server, phone.token) > 1
    assert sorted(one.name for one in saved_nights(server.folder, 1)[0].evenings[0].ranking) == everyone


def test_a_guest_through_a_tunnel_takes_neither_the_table_nor_the_evening(server):
    asha, ravi = server.join("Asha"), server.join("Ravi")
    tunnelled = server.visitor("Cousin")
    tunnelled.address = "127.0.0.1"
    assert tunnelled.join().table.host == asha.person
    assert tunnelled.refused(ask.Start()) == "not_host"
    assert tunnelled.refused(ask.TakeCharge()) == tunnelled.refused(ask.GetFamily()) == "not_owner"
    asha.ask(ask.PlanEvening(Plan("progressive")))
    assert board(tunnelled.join()).organiser == board(ravi).organiser == asha.person


@pytest.mark.parametrize("seed", range(3))
def test_closing_an_evening_leaves_its_organiser_the_host(server, seed):
    server.luck.seed(seed)
    organiser, *_ = people = evenings.started(server, 9, games=1, deals=1)
    evenings.play(server, people, lambda: organiser.table.id == board(organiser).room)
    server.wait(PODIUM_SECONDS)
    organiser.ask(ask.Start())
    assert (board(organiser).phase, organiser.table.host) == ("closed", organiser.person)
    organiser.drop()
    assert organiser.join().table.host == organiser.person


def test_after_the_file_is_restored_a_newcomer_inherits_no_career(server, tmp_path_factory):
    (asha,) = known(server, "Asha")
    backup = tmp_path_factory.mktemp("backup") / HOSTED_FILE
    with closing(sqlite3.connect(backup)) as copy:
        server.journal.sql.backup(copy)
    ravi = server.join("Ravi")
    asha.ask(ask.SetRules(SHORT))
    asha.ask(ask.Start())
    play_round(server, [asha, ravi])
    assert career_rounds(server, ravi.token) == 1

    server.restart(meanwhile=lambda: backup.replace(server.settings.database))
    assert names(server) == ["Asha"]
    newcomer = server.join("Dev")
    assert newcomer.person != ravi.person
    assert [career_rounds(server, one.token) for one in (newcomer, ravi, asha)] == [0, None, 2]


def test_a_commit_to_either_file_asks_the_drive_to_empty_its_cache(server):
    settings = "synchronous", "fullfsync", "checkpoint_fullfsync"
    with opened(server.folder) as careers:
        for sql in (server.journal.sql, careers):
            assert [sql.execute(f"PRAGMA {name}").fetchone()[0] for name in settings] == [2, 1, 1]
