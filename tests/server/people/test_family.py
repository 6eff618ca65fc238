"""The roster, and what only the owner may do to it."""

import sys

import pytest

from mendikot_protocol import requests as ask
from mendikot_protocol.people import FACES, OWNER_KEY_FILE, key_digest
from mendikot_protocol.replies import Bye, Joined, Refused, Welcome, You
from tests.support import evenings
from tests.support.family import (
    SHORT,
    asking,
    career_rounds,
    known,
    names,
    play_round,
    relatives,
    rows,
    waiting,
)
from tests.support.process import run_command
from tests.support.simulated import HOUR


def owner_of(server):
    return server.join("Owner", key=server.key, sit=False)


def entry(owner, name):
    return next(one for one in owner.ask(ask.GetFamily()).people if one.name == name)


def test_the_roster_is_the_most_recent_first_and_says_who_a_token_is(server):
    asha, ravi = server.join("Asha"), server.join("Ravi")
    server.restart(after=HOUR)
    server.join("Nani")
    server.sleep(HOUR)
    asha.join()
    assert names(server) == ["Asha", "Nani", "Ravi"]
    assert [server.roster(token=token).you for token in (ravi.token, "7.guess", None)] == [
        ravi.person,
        None,
        None,
    ]


def test_with_a_password_the_roster_needs_it_unless_one_is_the_owner(server):
    server.restart(password="word")
    asha = server.join("Asha", password="word")
    for fields in ({}, {"token": asha.token}, {"key": "guess"}):
        assert server.roster(**fields) == Bye("wrong_password", 1)
    assert server.roster(password="word").people == server.roster(key=server.key).people != ()


def test_each_newcomer_gets_a_face_of_their_own_and_can_change_it(server):
    asha, *_ = [server.join(f"Guest {number}", sit=False) for number in range(len(FACES))]
    assert {one.face for one in server.roster().people} == set(FACES)
    assert (asha.refused(ask.SetFace("<b>")), asha.ask(ask.SetFace("owl")).face) == ("bad_value", "owl")
    server.restart()
    assert next(one.face for one in server.roster().people if one.person == asha.person) == "owl"


def test_signing_in_without_a_table_opens_none_and_displaces_nobody(server):
    (asha,) = server.match("Asha")
    tab = server.join("Asha", token=asha.token, sit=False)
    assert (tab.person, tab.state, asha.connected) == (asha.person, None, True)
    assert tab.refused(ask.GoTo(asha.table.id)) == tab.refused(ask.OpenTable()) == "no_such_table"


def test_leaving_from_a_tab_at_no_table_takes_nobody_out_of_an_evening(server):
    asha, _ = evenings.started(server, 2)
    server.join("Asha", token=asha.token, sit=False).send(ask.Leave())
    assert [one.name for one in evenings.board(asha).people] == ["Guest 0", "Guest 1"]


def test_the_key_makes_a_device_the_owners_for_good_and_no_other_of_that_person(server):
    laptop = server.join("Asha", key=server.key, updates=True)
    assert (laptop.last(You).owner, laptop.last(Welcome).key_digest) == (True, key_digest(server.key))
    phone = asking(server, laptop)
    laptop.vote()
    server.restart(password="word")
    assert laptop.join(sit=False).ask(ask.GetFamily()).people
    assert phone.join(password="word").refused(ask.GetFamily()) == "not_owner"


def test_nobody_else_may_change_the_roster(server):
    asha, ravi = server.join("Asha", local=True, key="guess"), server.join("Ravi")
    television, id_ = server.join("TV", watch=True, key=server.key), ravi.person
    for request in (
        *(
            ask.GetFamily(),
            ask.LetIn(),
            ask.TakeCharge(),
            ask.Rename(id_, "Zed"),
            ask.Merge(id_, asha.person),
        ),
        *(kind(id_) for kind in (ask.LetBack, ask.RemoveDevice, ask.Forget, ask.Part)),
    ):
        assert (asha.refused(request), television.refused(request)) == ("not_owner", "only_watching")


async def test_the_owner_link_carries_the_folders_key_after_a_hash(tmp_path):
    links = [(await run_command(tmp_path, "--owner-link", "--bind", "127.0.0.1"))[1] for _ in range(2)]
    key = (file := tmp_path / OWNER_KEY_FILE).read_text()
    (link,) = (word for word in links[0].split() if key in word)
    assert (links[0], len(key)) == (links[1], 32)
    assert link.startswith("http://127.0.0.1:10410/#") and "?" not in link
    assert sys.platform == "win32" or not file.stat().st_mode & 0o077


def test_a_new_name_shows_at_once_at_the_table_in_the_rankings_and_in_the_career(server):
    asha, ravi = known(server, "Asha", "Ravi")
    owner = owner_of(server)
    assert owner.refused(ask.Rename(asha.person, "RAVI")) == "name_taken"
    assert owner.refused(ask.Rename(asha.person, " ")) == "bad_name"
    owner.ask(ask.Rename(asha.person, "Asha Ben"))
    assert (ravi.table.seats[0].name, sorted(rows(ravi))) == ("Asha Ben", ["Asha Ben", "Ravi"])
    assert relatives(server, ravi.token) == [("Asha Ben", 1), ("Ravi", 1)]


def test_two_people_are_joined_across_nights_and_told_once_and_parted_with_their_own_devices(server):
    (first,) = known(server, "Ravi")
    server.restart(after=24 * HOUR)
    (second,) = known(server, "Ravi S")
    phone = asking(server, second)
    second.vote()
    owner, devices = owner_of(server), (first, second, phone)
    owner.ask(ask.Merge(second.person, first.person))
    assert [career_rounds(server, one.token) for one in devices] == [2, 2, 2]
    assert (phone.last(You).name, phone.last(You).joined_with) == ("Ravi", "Ravi")
    assert [first.join(updates=True).last(You).joined_with for _ in range(2)] == ["Ravi S", None]
    assert len(entry(owner, "Ravi").devices) == 3
    owner.ask(ask.Part(second.person))
    assert [server.roster(token=one.token).you for one in devices[1:]] == [second.person] * 2
    assert [career_rounds(server, one.token) for one in devices] == [1, 1, 1]


def test_the_id_that_others_were_joined_to_can_be_parted_too(server):
    asha, ravi, nani = known(server, "Asha", "Ravi", "Nani")
    owner = owner_of(server)
    for one in (ravi, nani):
        owner.ask(ask.Merge(one.person, asha.person))
    owner.ask(ask.Part(asha.person))
    people = [server.roster(token=one.token).you for one in (asha, ravi, nani)]
    assert people[0] == asha.person != people[1] == people[2]


def test_a_round_counts_once_for_two_who_sat_together_and_were_then_joined(server):
    asha, ravi, *_ = people = evenings.started(server, 4, games=1, deals=1)
    evenings.play(server, people, lambda: evenings.board(asha).phase == "over")
    owner = owner_of(server)
    standings = owner.ask(ask.Merge(ravi.person, asha.person))
    assert [(row.rounds_played, row.games_played) for row in standings.rows] == [(1, 1)] * 3
    assert [placing.deals for placing in standings.evenings[0].ranking] == [1] * 3
    assert career_rounds(server, ravi.token) == 1
    assert len(owner.ask(ask.Part(ravi.person)).evenings[0].ranking) == 4


def test_a_device_that_is_removed_is_signed_out_and_its_yes_is_void(server):
    asha, ravi, _ = server.match("Asha", "Ravi", "Nani")
    asha.drop()
    phone, owner, token = asking(server, asha), owner_of(server), ravi.token
    ravi.vote()
    owner.ask(ask.RemoveDevice(entry(owner, "Ravi").devices[0].device))
    assert (ravi.heard[-1].code, waiting(phone).needs, career_rounds(server, token)) == (
        "signed_out",
        2,
        None,
    )
    assert (ravi.join().token != token, ravi.seat, "Ravi" in names(server)) == (True, None, True)


def test_a_device_that_is_removed_is_signed_out_of_every_tab(server):
    asha = server.join("Asha")
    tab = server.join("Asha", token=asha.token, sit=False)
    owner_of(server).ask(ask.RemoveDevice(asha.person))
    assert asha.heard[-1].code == tab.heard[-1].code == "signed_out"


def test_someone_who_is_forgotten_has_no_name_device_or_career_and_others_keep_their_rounds(server):
    asha, ravi = known(server, "Asha", "Ravi")
    phone, owner = asking(server, ravi), owner_of(server)
    owner.ask(ask.Forget(ravi.person))
    assert (ravi.heard[-1].code, waiting(phone), "Ravi" in names(server)) == ("signed_out", None, False)
    assert (career_rounds(server, ravi.token), relatives(server, asha.token)) == (None, [("Asha", 1)])
    assert owner.refused(ask.Rename(ravi.person, "Ravi")) == "bad_value"
    assert server.join("Ravi", unique_name=True).person not in (None, ravi.person)


def test_a_hosts_remove_only_frees_a_seat(server):
    asha, ravi = known(server, "Asha", "Ravi")
    asha.ask(ask.Remove(ravi.person))
    assert (ravi.heard[-1].code, ravi.join().seat, career_rounds(server, ravi.token)) == ("removed", 1, 1)


def test_keeping_out_bars_all_of_a_persons_devices_until_the_night_ends(server):
    asha, laptop = known(server, "Asha", "Ravi")
    phone = asking(server, laptop)
    laptop.vote()
    asha.ask(ask.Remove(phone.person, keep_out=True))
    asha.ask(ask.SetRules(SHORT))
    asha.ask(ask.Start())
    for _ in range(2):  # the night goes on for as long as rounds do
        server.restart(after=5 * HOUR)
        asha.join().ask(ask.Pause(False))
        play_round(server, [asha])
        refusals = {
            laptop.join().heard[-1],
            phone.join(sit=False).heard[-1],
            asking(server, laptop).heard[-1],
        }
        assert refusals == {Refused("kept_out", "join")}
    server.restart(after=7 * HOUR)
    assert isinstance(laptop.join().heard[-2], Joined)


def test_a_guest_is_kept_out_with_the_person_that_they_say_they_are(server):
    asha, ravi = known(server, "Asha", "Ravi")
    ravi.drop()
    here, away = asking(server, ravi), asking(server, ravi)
    away.drop()
    asha.ask(ask.Remove(ravi.person, keep_out=True))
    assert (here.heard[-1].code, away.join().heard[-1].code, asha.table.polls) == ("removed", "kept_out", ())


def test_the_owner_is_never_kept_out_and_can_let_someone_back(server):
    asha, ravi, owner = server.join("Asha"), server.join("Ravi"), server.join("Owner", key=server.key)
    for one in (ravi, owner):
        asha.ask(ask.Remove(one.person, keep_out=True))
    assert entry(owner.join(), "Ravi").kept_out
    owner.ask(ask.LetBack(ravi.person))
    assert (ravi.join().connected, entry(owner, "Ravi").kept_out) == (True, False)


@pytest.mark.parametrize(
    "change",
    [
        "people SET name = printf('%.99c', 'x'), face = x'00'",
        "people SET name = CAST(x'ff1b' AS TEXT), played = 'dusk', kept_out = 'dusk'",
        "people SET last_table = 'first', device_of = 'nobody'",
        "people SET succeeds = 7",
        "people SET succeeds = 'Asha', asks = 'Asha'",
        "people SET succeeds = id",
        "people SET succeeds = (SELECT max(id) FROM people AS other WHERE other.id != people.id)",
        "people SET asks = 7",
        "people SET asks = id",
        "devices SET added = 'dusk', seen = 1e18, let_in_by = '[7]', joined_with = printf('%.99c', 'x')",
        "devices SET confirmed = 'yes', untold = 'no', owner = 'no', let_in_by = x'ff'",
    ],
)
def test_nonsense_in_a_row_costs_nobody_their_token_career_or_hand(server, change):
    asha, ravi = people = known(server, "Asha", "Ravi")
    asha.ask(ask.Start())
    hands = [one.view.hand for one in people]
    with server.journal.sql as sql:
        sql.execute(f"UPDATE {change}")
    server.restart()
    assert [one.join(updates=True).view.hand for one in people] == hands
    assert (len(names(server)), len(rows(asha)), career_rounds(server, ravi.token)) == (2, 2, 1)
    assert asha.refused(ask.GetFamily()) == "not_owner"
    assert len(owner_of(server).ask(ask.GetFamily()).people) == 3


@pytest.mark.parametrize("is_disowned", [False, True])
def test_a_guest_who_was_not_let_in_is_listed_only_once_they_have_played(server, is_disowned):
    asha, ravi = known(server, "Asha", "Ravi")
    ravi.send(ask.Leave())
    guest = asking(server, ravi)
    asha.vote(is_disowned)
    if is_disowned:
        ravi.join(sit=False).ask(ask.ConfirmDevice(guest.person, False))
    server.restart()
    assert sorted(names(server)) == ["Asha", "Ravi"]
    assert "Ravi 2" in [one.name for one in server.roster(token=guest.token).people]
    assert entry(owner_of(server), "Ravi 2").came_as_guest
    guest.join().ask(ask.OpenTable())
    guest.ask(ask.SetRules(SHORT))
    guest.ask(ask.Start())
    play_round(server, [guest])
    assert "Ravi 2" in names(server)


def test_a_guest_whom_the_owner_renames_is_listed(server):
    ravi = server.join("Ravi")
    guest = asking(server, ravi)
    ravi.vote(False)
    owner_of(server).ask(ask.Rename(guest.person, "Chintu"))
    assert sorted(names(server)) == ["Chintu", "Owner", "Ravi"]


def test_a_number_that_a_guest_has_is_passed_over_and_not_numbered_again(server):
    asking(server, server.join("Ravi")).drop()
    server.join("Ravi 2", unique_name=True)
    assert sorted(names(server)) == ["Ravi", "Ravi 3"]


def test_someone_is_a_newcomer_on_each_connection_of_their_first_night_and_not_after_it(server):
    (asha,) = known(server, "Asha")
    assert asha.join(updates=True).last(You).newcomer
    server.restart(after=24 * HOUR)
    assert not asha.join(updates=True).last(You).newcomer
