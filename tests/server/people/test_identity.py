"""A name never shows who someone is."""

import pytest

from mendikot_protocol import requests as ask
from mendikot_protocol.people import PersonInfo
from mendikot_protocol.replies import Joined, Refused
from tests.support.family import SHORT, play_round, rows


def taken_over(server, first, second):
    """Each has played one round in the same seat."""
    asha, gone = people = server.match("Asha", first, **SHORT)
    play_round(server, people)
    gone.drop()
    newcomer = server.join(second)
    newcomer.ask(ask.Claim(1))
    asha.vote()
    play_round(server, [asha, newcomer])
    return asha, gone, newcomer


@pytest.mark.parametrize(("first", "second", "shown"), [("Ravi", "Ravi", "Ravi 2"), ("Sam", "Sam2", "Sam2")])
def test_taking_a_namesakes_seat_does_not_make_two_people_one(server, first, second, shown):
    asha, gone, newcomer = taken_over(server, first, second)
    found = {name: (row.person, row.rounds_played) for name, row in rows(asha).items()}
    assert found == {"Asha": (asha.person, 2), first: (gone.person, 1), shown: (newcomer.person, 1)}


def test_the_owner_can_merge_two_rows_and_part_them_and_no_hand_moves(server):
    asha, gone, newcomer = taken_over(server, "Ravi", "Ravi")
    apart, merge = rows(asha), ask.Merge(newcomer.person, gone.person)
    assert newcomer.refused(merge) == asha.refused(merge) == "not_owner"
    assert asha.join(key=server.key).refused(ask.Merge(99, 1)) == "bad_value"
    asha.ask(merge)
    server.restart_and_return()
    row = rows(asha)["Ravi"]
    assert (len(rows(asha)), row.rounds_played) == (2, 2)
    assert row.aliases == (PersonInfo(newcomer.person, "Ravi 2"),)
    assert (gone.join().seat, newcomer.seat) == (None, 1)
    asha.ask(ask.Part(newcomer.person))
    assert rows(asha) == apart


def test_a_player_at_the_servers_machine_has_no_say_over_the_standings(server):
    asha, ravi = server.join("Asha", local=True), server.join("Ravi")
    assert asha.refused(ask.Merge(asha.person, ravi.person)) == "not_owner"


def test_a_newcomer_never_relabels_the_first_even_after_they_have_gone(server):
    (first,) = server.match("Raj", **SHORT)
    play_round(server, [first])
    first.ask(ask.EndMatch())
    first.send(ask.Leave())
    (second,) = server.match("raj", **SHORT)
    play_round(server, [second])
    assert second.table.seats[0].name == "raj 2"
    assert {name: row.person for name, row in rows(second).items()} == {
        "Raj": first.person,
        "raj 2": second.person,
    }
    assert first.join().table.onlookers[0].name == "Raj"


def test_a_client_can_ask_to_be_refused_a_name_that_is_taken_at_any_table(server):
    asha, ravi = server.join("Asha"), server.join("Ravi")
    ravi.ask(ask.OpenTable())
    late = server.join("RAVI", unique_name=True, table=asha.table.id)
    assert late.heard[-1] == Refused("name_taken", "join", ravi.person)
    late.ask(ask.Join("Ravi S", unique_name=True))
    assert sorted(one.name for one in server.roster().people) == ["Asha", "Ravi", "Ravi S"]
    assert ravi.join(unique_name=True).seat == 0


@pytest.mark.parametrize("in_a_match", [False, True])
def test_a_phone_with_empty_storage_is_vouched_for_and_keeps_the_place(server, in_a_match):
    asha, laptop = server.match("Asha", "Ravi") if in_a_match else map(server.join, ["Asha", "Ravi"])
    server.join("Dev").ask(ask.OpenTable())
    place = laptop.person, laptop.seat, laptop.view
    laptop.drop()
    phone = server.join("Ravi", same_as=laptop.person)
    (poll,) = asha.table.polls
    assert (poll.kind, poll.same_as, poll.seat) == ("identity", PersonInfo(laptop.person, "Ravi"), 1)
    assert not (phone.view and phone.view.hand)
    token = phone.token
    asha.vote()
    assert ((phone.person, phone.seat, phone.view), phone.token) == (place, token)
    assert ([seat.name for seat in asha.table.seats if seat.person], asha.table.onlookers) == (
        ["Asha", "Ravi"],
        (),
    )
    server.restart()
    assert (phone.join().person, phone.seat, phone.view) == place
    laptop.join()
    assert (laptop.seat, phone.connected) == ((None, True) if in_a_match else (1, False))


def test_while_a_person_is_here_only_they_can_vouch(server):
    asha, laptop = server.match("Asha", "Ravi")
    phone = server.join("Ravi", same_as=laptop.person)
    assert asha.refused(ask.Vote(asha.table.polls[0].id, True)) == "not_asked"
    laptop.vote(False)
    assert (phone.events, phone.seat) == (["declined"], None)
    phone.ask(ask.Identify(laptop.person))
    laptop.vote()
    assert (phone.seat, laptop.heard[-1].code, asha.table.seats[1].away) == (1, "replaced", None)


def test_with_nobody_to_ask_the_seat_code_vouches_and_the_owner_can_take_that_back(server):
    (laptop,) = server.match("Ravi")
    laptop.drop()
    phone = server.join("Ravi", same_as=laptop.person)
    assert phone.heard[-1] == Refused("nobody_to_ask", "join")
    own = phone.person
    assert phone.refused(ask.Identify(laptop.person, "guess")) == "wrong_code"
    assert isinstance(phone.ask(ask.Identify(laptop.person, server.admission.seat_code)), Joined)
    assert phone.view == laptop.view
    server.join("Asha", key=server.key).ask(ask.Part(own))
    assert phone.heard[-1].code == "signed_out"
    assert (phone.join().person, phone.seat) == (own, None)


def test_someone_who_has_seen_one_hand_cannot_become_the_holder_of_another(server):
    asha, ravi, _ = server.match("Asha", "Ravi", "Dev")
    ravi.drop()
    assert asha.refused(ask.Identify(ravi.person, server.admission.seat_code)) == "seen_another_hand"


def test_a_table_cannot_give_out_the_place_of_someone_who_is_elsewhere(server):
    (ravi,) = server.match("Ravi", **SHORT)
    play_round(server, [ravi])
    friend = server.join("Friend")
    friend.ask(ask.OpenTable())
    other = server.join("Ravi", same_as=ravi.person, table=friend.table.id)
    assert friend.refused(ask.Vote(friend.table.polls[0].id, True)) == "not_asked"
    own = other.person, other.table.id, other.seat
    ravi.vote()
    assert [alias.person for alias in rows(ravi)["Ravi"].aliases] == [other.person]
    assert ((other.person, other.table.id, other.seat), ravi.connected) == (own, True)
