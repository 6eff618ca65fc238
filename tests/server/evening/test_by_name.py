"""People who are entered by name, and have no device."""

import pytest

from mendikot_protocol import limits
from mendikot_protocol import requests as ask
from mendikot_protocol.evening import Plan
from mendikot_server.cli import main
from tests.support.evenings import board, gathered
from tests.support.family import names
from tests.support.simulated import HOUR

REAL = Plan("progressive", real_cards=True)
CLUB = ("Asha Patel", "Ravi", "મીના", "Kiran")


def entered(visitor):
    return {one.name: one.person for one in board(visitor).people}


def test_only_the_organiser_enters_people_and_none_is_doubled(server):
    organiser, other = gathered(server, 2, real_cards=True)
    assert other.refused(ask.EnterPeople(names=CLUB)) == "not_organiser"
    organiser.ask(ask.EnterPeople(names=(" Asha  Patel ", *CLUB[1:])))
    people = entered(other)
    assert list(people) == ["Guest 0", "Guest 1", *CLUB]
    assert not any(one.away for one in board(other).people)
    (again,) = organiser.send(ask.EnterPeople(names=("New", "RAVI")))
    assert (again.code, again.person) == ("name_taken", people["Ravi"])
    assert organiser.refused(ask.EnterPeople(names=("Dev", "dev"))) == "name_taken"
    assert organiser.refused(ask.EnterPeople(names=("Dev", "x" * 33))) == "bad_name"
    assert organiser.refused(ask.EnterPeople(people=(7,))) == "bad_value"
    organiser.send(ask.EnterPeople(people=tuple(people.values())))
    server.restart_and_return()
    assert entered(other) == people and sorted(names(server)) == sorted(people)


def test_someone_who_was_sent_home_is_the_same_person_when_picked_again(server):
    (organiser,) = gathered(server, 1, real_cards=True)
    organiser.ask(ask.EnterPeople(names=CLUB))
    ravi = entered(organiser)["Ravi"]
    organiser.ask(ask.Remove(ravi))
    assert "Ravi" not in entered(organiser)
    organiser.ask(ask.EnterPeople(people=(ravi,)))
    assert entered(organiser)["Ravi"] == ravi
    organiser.ask(ask.Remove(ravi, keep_out=True))
    assert organiser.refused(ask.EnterPeople(people=(ravi,))) == "kept_out"


def test_the_evening_and_the_roster_have_their_limits(server):
    (organiser,) = gathered(server, 1, real_cards=True)
    crowd = [f"P{number}" for number in range(limits.MAX_REAL_CARD_ENTRANTS)]
    assert organiser.refused(ask.EnterPeople(names=tuple(crowd))) == "evening_full"
    assert names(server) == ["Guest 0"]
    organiser.ask(ask.EnterPeople(names=tuple(crowd[1:])))
    assert len(entered(organiser)) == 128
    assert organiser.refused(ask.PlanEvening(Plan("pairs"))) == "evening_full"
    for batch, answer in ("Q", "board"), ("R", "refused"):
        organiser.ask(ask.EndEvening("gathering"))
        organiser.ask(ask.PlanEvening(REAL))
        reply, *_ = organiser.send(ask.EnterPeople(names=tuple(batch + name for name in crowd[1:])))
        assert type(reply).__name__.lower() == answer
    assert reply.code == "slow_down"


def test_a_list_is_entered_before_anyone_comes_and_means_the_same_people_next_week(server):
    server.restart(evening=REAL, people=CLUB)
    assert sorted(names(server)) == sorted(CLUB)
    people = entered(server.join("TV", watch=True))
    assert tuple(people) == CLUB
    server.join("Host").ask(ask.Remove(people["Kiran"]))
    server.restart(evening=REAL, people=(*CLUB, "Late"))
    assert list(entered(server.join("TV", watch=True))) == [*CLUB[:3], "Host", "Late"]
    server.restart(after=7 * 24 * HOUR, evening=REAL, people=tuple(name.upper() for name in CLUB))
    assert entered(server.join("TV", watch=True)) == people


def test_a_name_that_is_put_right_in_the_file_is_entered_once_until_seats_are_drawn(server):
    server.restart(evening=REAL, people=("Tuesday club", "Asha Patell", "RAVI", *CLUB[2:]))
    ravi = entered(server.join("TV", watch=True))["RAVI"]
    server.restart(evening=REAL, people=CLUB)
    organiser = server.join("Host")
    assert set(entered(organiser)) == {"Asha Patel", "RAVI", *CLUB[2:], "Host"}
    assert entered(organiser)["RAVI"] == ravi
    organiser.ask(ask.Start())
    server.restart(evening=REAL, people=CLUB[:3])
    assert "Kiran" in entered(server.join("TV", watch=True))


def test_the_host_is_told_when_a_listed_name_is_more_than_one_persons(server, caplog):
    server.restart(evening=REAL, people=("Ravi", "Ravi 2", "Asha"))
    latest = entered(server.join("TV", watch=True))["Ravi 2"]
    with server.context.tables.journal.sql as sql:  # as release 2 saved someone who came on two devices
        sql.execute("UPDATE people SET name = 'Ravi', played = 1 WHERE name = 'Ravi 2'")
    server.restart(after=7 * 24 * HOUR, evening=REAL, people=("Ravi", "Asha"))
    assert entered(server.join("TV", watch=True))["Ravi"] == latest
    (warning,) = caplog.messages
    assert warning.startswith("More than one person here is called Ravi.")


def test_a_listed_person_opens_a_phone_and_is_one_entrant_whatever_the_phone_does(server):
    server.restart(evening=REAL, people=CLUB)
    organiser = server.join("Host")
    people = entered(organiser)
    phone = server.join("Ravi", same_as=people["Ravi"], updates=True)
    assert entered(phone) == people
    organiser.vote()
    assert server.roster(token=phone.token).you == people["Ravi"]
    assert list(entered(organiser)) == list(people)
    phone.send(ask.Leave())
    assert list(entered(organiser)) == list(people)


def test_the_owners_renames_and_joins_reach_people_with_no_device(server):
    server.restart(evening=REAL, people=CLUB)
    owner = server.join("Host", key=server.key)
    people = entered(owner)
    owner.ask(ask.Rename(people["Ravi"], "Ravi Shah"))
    owner.ask(ask.Merge(people["Kiran"], into=people["Asha Patel"]))
    owner.ask(ask.Forget(people["મીના"]))
    assert list(entered(owner)) == ["Asha Patel", "Ravi Shah", "Host"]


def test_a_game_on_screens_waits_for_nobody_who_never_connected(server):
    server.restart(evening=Plan("progressive"), people=CLUB)
    organiser = server.join("Host")
    people = entered(organiser)
    assert [one.away for one in board(organiser).people] == [True] * 4 + [False]
    ravi = server.join("Ravi", same_as=people["Ravi"], updates=True)
    organiser.vote()
    organiser.ask(ask.Start())
    assert sorted(entered(organiser)) == ["Host", "Ravi"] and ravi.view.hand
    assert organiser.refused(ask.EnterPeople(names=("Late",))) == "not_now"


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"PK\x03\x04\x14\x00", "Save it as CSV"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "not a list of names"),
        (b"name\r\n\r\n", "no names"),
        (b"Ravi\nAsha\nravi\nAsha\n", "row 1, and again in row 3. Asha is in row 2, and again in row 4."),
        ("".join(f"Player {n}\n" for n in range(41)).encode(), "41 names, and an evening has room for 40"),
        (None, "cannot be read"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_with_its_cause(tmp_path, capsys, data, cause):
    file = tmp_path / "club.csv"
    if data is not None:
        file.write_bytes(data)
    assert main(["--data-dir", str(tmp_path), "--no-discovery", "--people", str(file)]) == 1
    said = " ".join(capsys.readouterr().err.split())
    assert "club.csv" in said and cause in said


def test_an_organiser_who_is_on_the_list_runs_the_evening_while_waiting_to_be_signed_in(server):
    server.restart(evening=REAL, people=CLUB)
    people = entered(server.join("TV", watch=True))
    organiser = server.join("Ravi", same_as=people["Ravi"], updates=True)
    organiser.ask(ask.Start())
    organiser.ask(ask.StartGame(1))
    assert entered(organiser) == people and board(organiser).organiser == organiser.person
    server.join("Late", updates=True).vote()
    assert server.roster(token=organiser.token).you == people["Ravi"] == organiser.person
    assert board(organiser).organiser == organiser.person
    assert list(entered(organiser)) == [*CLUB, "Late"]


def test_a_guests_passing_name_does_not_number_someone_on_the_list(server):
    ravi = server.join("Ravi")
    assert server.join("Ravi", same_as=ravi.person).table.seats[1].name == "Ravi 2"
    weeks = []
    for _ in range(2):
        server.restart(after=7 * 24 * HOUR, evening=REAL, people=("Ravi", "Ravi 2"))
        weeks.append(entered(server.join("TV", watch=True)))
    assert weeks[0] == weeks[1] and list(weeks[0]) == ["Ravi", "Ravi 2"]


def test_only_the_organiser_chooses_partners_for_others(server):
    organiser, other = gathered(server, 2, "pairs", real_cards=True)
    organiser.ask(ask.EnterPeople(names=CLUB))
    people = entered(organiser)
    pairing = ask.ChoosePartner(people["Kiran"], of=people["Ravi"])
    assert other.refused(pairing) == "not_organiser"
    organiser.ask(pairing)
    assert {one.name: one.partner for one in board(other).people}["Kiran"] == people["Ravi"]


def test_the_computer_stays_awake_through_real_cards_though_no_table_runs(server):
    (organiser,) = gathered(server, 1, real_cards=True)
    organiser.drop()
    assert any(feature.is_in_play() for feature in server.context.features)
    server.sleep(7 * HOUR)
    assert not any(feature.is_in_play() for feature in server.context.features)
