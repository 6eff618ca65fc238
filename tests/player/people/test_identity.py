"""A name never shows who someone is: they are asked, and someone vouches."""

import asyncio
from contextlib import closing

import pytest

from mendikot_client.device import laptop
from mendikot_player.core.dialogs import Prompt
from mendikot_player.core.errors import TurnedAwayError
from mendikot_player.core.offers import ActionId
from mendikot_server.store.database import HOSTED_FILE, Database
from mendikot_server.store.people import Roster
from tests.support.devices import english, enrol, running_server, start, until
from tests.support.scripted import memory_device
from tests.support.seats import arriving, person_at

NO, YES = 0, 1


def people(session):
    return [seat.name for seat in session.table.seats if seat.person]


def own_seats(person):
    return [seat.name for seat in person.body.seats if seat.own]


async def drop(session, seen_by):
    await session.close(leave=False)
    await until(lambda: any(seat.away is not None for seat in seen_by.table.seats))


@pytest.mark.parametrize(
    ("typed", "called"), [("Ravi 2", "Ravi 2"), ("ravi", "Ravi 2"), ("Ravi K", "Ravi K")]
)
async def test_a_namesake_is_asked_for_another_name_and_the_same_command_finds_the_seat(
    tmp_path, typed, called
):
    device = memory_device()
    async with running_server(tmp_path) as night:
        ravi = await night.laptop("Ravi")
        async with arriving(night.address, "RAVI", NO, typed, device=device) as other:
            assert other.has_read("Are you Ravi?")
            assert [seen.default for seen in other.seen if isinstance(seen, Prompt)] == ["Ravi 2"]
        async with arriving(night.address, "RAVI", device=device) as again:
            assert own_seats(again) == [called]
            await until(lambda: people(ravi) == ["Ravi", called])


async def test_a_numbered_name_that_is_taken_is_asked_about_too(tmp_path):
    enrol(tmp_path, ["Ravi", "Ravi 2"])
    async with (
        running_server(tmp_path) as night,
        arriving(night.address, "Ravi", NO, "Ravi 2", NO, "Ravi 3") as third,
    ):
        assert third.has_read("Are you Ravi 2?")
        assert [seen.default for seen in third.seen if isinstance(seen, Prompt)] == ["Ravi 2", "Ravi 3"]
        assert own_seats(third) == ["Ravi 3"]


@pytest.mark.parametrize(("name", "options"), [("Ravi", {"scripted": True}), ("Player", {})])
async def test_a_script_and_the_nameless_are_numbered_without_a_question(tmp_path, name, options):
    async with running_server(tmp_path) as night:
        first = await night.laptop(name)
        async with arriving(night.address, name, **options) as second:
            assert second.seen == []
            await until(lambda: people(first) == [name, f"{name} 2"])


async def test_a_known_device_goes_straight_on_but_a_script_is_still_asked_its_name(tmp_path):
    device = memory_device()
    async with running_server(tmp_path) as night:
        async with arriving(night.address, None, "Asha", device=device) as first:
            assert first.has_read("What is your name?")
        await until(lambda: not night.service.people_connected())
        async with arriving(night.address, None, device=device) as again:
            assert (again.seen, own_seats(again)) == ([], ["Asha"])
        async with arriving(night.address, None, "Nani", device=device, scripted=True) as script:
            assert [(asked.default, asked.suggestions) for asked in script.seen] == [("Asha", ())]
            assert own_seats(script) == ["Nani"]


async def test_with_a_password_nobody_is_listed_until_it_is_given(tmp_path):
    enrol(tmp_path, ["Nani"])
    async with (
        running_server(tmp_path, password="chai") as night,
        arriving(night.address, None, "tea", "chai", "Asha") as asha,
    ):
        asked = [(prompt.secret, [one.name for one in prompt.suggestions]) for prompt in asha.seen]
        assert asked == [(True, []), (True, []), (False, ["Nani"])]


@pytest.mark.parametrize("in_match", [False, True])
async def test_ravi_on_another_device_gets_his_own_place_once_a_player_vouches(tmp_path, in_match):
    device = memory_device()
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        if in_match:
            await start(asha, ravi)
        voter, person = person_at(asha), ravi.players.all[0].person
        await drop(ravi, asha)
        async with arriving(night.seen_from(2), "Ravi", YES, device=device) as phone:
            await phone.sees("Someone must say that you are Ravi. Waiting for Asha.")
            assert "take a seat" not in phone.text.lower()
            await voter.sees("Is it really Ravi on a new device?")
            await voter.do(ActionId.YES)
            await voter.sees("Welcome back, Ravi. Asha said yes.")
            await until(lambda: device.profile.seat_token(asha.endpoint.server, "Ravi").person == person)
            assert (people(asha), asha.table.seats[1].person) == (["Asha", "Ravi"], person)


async def test_someone_who_is_connected_is_asked_himself_and_may_say_no(tmp_path):
    async with running_server(tmp_path) as night:
        ravi = await night.laptop("Ravi")
        voter = person_at(ravi)
        async with arriving(night.address, "Ravi", YES) as other:
            await other.sees("Ravi is here on another device. Say yes on that one.")
            await voter.sees("Ravi, is that you on another device? If so, you will play there instead.")
            await voter.do(ActionId.NO)
            await other.sees("You were not let in as Ravi, so here you are Ravi 2.")
            assert (people(ravi), "Ravi said no." in other.heard) == (["Ravi", "Ravi 2"], True)
            assert other.is_offered("identify")


async def test_with_nobody_to_vouch_the_seat_code_is_asked_for_until_it_is_right(tmp_path):
    async with running_server(tmp_path) as night:
        ravi, television = await night.laptop("Ravi"), await night.laptop("TV", watch=True)
        await start(ravi)
        hand = await until(lambda: ravi.turns.legal and ravi.turns.view.hand)
        await drop(ravi, television)
        async with arriving(night.address, "Ravi", YES) as phone:
            await phone.sees("Nobody here can say that you are Ravi.")
            await phone.do("seat_code", "1", night.service.seat_code)
            await until(lambda: phone.table.scene().seated)
            assert phone.has_read("That is not the seat code.")
            assert {slot.card for slot in phone.body.front.slots} == set(hand)


async def test_an_older_device_is_asked_about_the_one_that_has_its_hand(tmp_path):
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        await start(asha, ravi)
        await drop(ravi, asha)
        async with arriving(night.seen_from(2), "Ravi", YES) as new:
            await person_at(asha).do(ActionId.YES)
            await new.do("just_me")
            async with arriving(night.address, "Ravi", device=laptop(tmp_path / "Ravi")) as old:
                await old.sees("Asha said yes. Was that you?")
                assert not any("taken your seat" in line for line in old.heard)


async def test_a_newcomer_can_say_later_who_they_are_and_take_the_question_back(tmp_path):
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        voter = person_at(asha)
        await drop(ravi, asha)
        async with arriving(night.seen_from(2), "Player") as phone:
            await phone.do("identify", None)
            listed = [english(one.label) for one in phone.seen[0].choices]
            assert sorted(listed) == ["Asha", "No, I am new", "Ravi"]
            await phone.do("identify", listed.index("Ravi"))
            await phone.do("stop_waiting")
            await until(lambda: not asha.table.polls)
            await phone.do("identify", listed.index("Ravi"))
            await voter.do(ActionId.YES)
            await until(lambda: people(asha) == ["Asha", "Ravi"] and asha.table.seats[1].away is None)


@pytest.mark.parametrize(("answer", "called"), [(NO, "Sam"), (YES, "Ravi")])
async def test_taking_an_absent_persons_seat_asks_whether_one_is_that_person(tmp_path, answer, called):
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        await start(asha, ravi)
        await drop(ravi, asha)
        async with arriving(night.seen_from(2), "Sam") as sam:
            await sam.do(ActionId.CLAIM, 2, answer)
            await person_at(asha).do(ActionId.YES)
            await until(lambda: asha.table.seats[1].away is None)
            assert people(asha) == ["Asha", called]


async def test_a_laptop_that_was_removed_while_it_slept_does_not_come_back_as_a_namesake(tmp_path):
    async with running_server(tmp_path) as night:
        ravi = await night.laptop("Ravi")
        await night.stop_server()
        with closing(Database(tmp_path / HOSTED_FILE)) as database:
            Roster(database).remove_device(ravi.players.ids[0])
        await night.start_server()
        with pytest.raises(TurnedAwayError) as turned_away:
            await asyncio.wait_for(ravi.updates.over, 30)
        assert turned_away.value.code == "signed_out"
        assert [one.name for one in night.service._context.roster.listed()] == ["Ravi"]
