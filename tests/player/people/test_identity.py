"""A name never shows who someone is: they are asked, and someone vouches."""

import pytest

from mendikot_client.wording import KEYS
from mendikot_player.core.dialogs import Prompt
from mendikot_player.core.offers import ActionId
from mendikot_protocol import requests
from mendikot_server.web.phone.words import TOUCH
from tests.support.devices import english, play_round, running_server, start, until
from tests.support.scripted import memory_device
from tests.support.seats import arriving, person_at

NO, YES = 0, 1


def people(session):
    return [seat.name for seat in session.table.seats if seat.person]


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
        async with arriving(night.address, "Ravi", NO, typed, device=device) as other:
            assert other.has_read("Are you Ravi, on another device?")
            assert [seen.default for seen in other.seen if isinstance(seen, Prompt)] == ["Ravi 2"]
        async with arriving(night.address, "Ravi", device=device) as again:
            assert [seat.name for seat in again.body.seats if seat.own] == [called]
            await until(lambda: people(ravi) == ["Ravi", called])


@pytest.mark.parametrize(("name", "options"), [("Ravi", {"scripted": True}), ("Player", {})])
async def test_a_script_and_the_nameless_are_numbered_without_a_question(tmp_path, name, options):
    async with running_server(tmp_path) as night:
        first = await night.laptop(name)
        async with arriving(night.address, name, **options) as second:
            assert second.seen == []
            await until(lambda: people(first) == [name, f"{name} 2"])


@pytest.mark.parametrize("in_match", [False, True])
async def test_ravi_on_another_device_gets_his_own_place_once_a_player_vouches(tmp_path, in_match):
    device = memory_device()
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        if in_match:
            await start(asha, ravi)
        voter, person = person_at(asha), ravi.players.all[0].person
        await drop(ravi, asha)
        async with arriving(night.address, "Ravi", YES, device=device) as phone:
            await phone.sees("Is Ravi 2 really Ravi, on another device? Waiting for Asha.")
            await voter.sees("Is Ravi 2 really Ravi, on another device? Press y or n")
            await voter.do(ActionId.YES)
            await until(lambda: asha.table.seats[1].away is None)
            await until(lambda: device.profile.seat_token(asha.endpoint.server, "Ravi").person == person)
            assert (people(asha), asha.table.seats[1].person) == (["Asha", "Ravi"], person)


async def test_someone_who_is_connected_is_asked_himself_and_may_say_no(tmp_path):
    async with running_server(tmp_path) as night:
        ravi = await night.laptop("Ravi")
        voter = person_at(ravi)
        async with arriving(night.address, "Ravi", YES) as other:
            await voter.sees("Ravi, is Ravi 2 you, on another device? If so, you will play there instead.")
            await voter.do(ActionId.NO)
            await other.sees("Ravi said no.")
            assert people(ravi) == ["Ravi", "Ravi 2"]
            assert other.is_offered("identify")


async def test_with_nobody_to_vouch_the_seat_code_is_asked_for(tmp_path):
    async with running_server(tmp_path) as night:
        ravi, television = await night.laptop("Ravi"), await night.laptop("TV", watch=True)
        await start(ravi)
        hand = ravi.turns.view.hand
        await drop(ravi, television)
        async with arriving(night.address, "Ravi", YES, night.service.seat_code) as phone:
            await until(lambda: phone.table.scene().seated)
            assert {slot.card for slot in phone.body.front.slots} == set(hand)
            assert not any("Nobody is here" in line for line in phone.heard)


@pytest.mark.parametrize(("name", "input_"), [("Player", KEYS), ("Raviji", TOUCH)])
async def test_a_device_that_remembers_nothing_is_offered_the_absent_by_name(tmp_path, name, input_):
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        voter = person_at(asha)
        await drop(ravi, asha)
        async with arriving(night.address, name, YES, input_=input_) as phone:
            assert [english(one.label) for one in phone.seen[0].choices] == ["No, I am new", "Yes, I am Ravi"]
            await voter.do(ActionId.YES)
            await until(lambda: people(asha) == ["Asha", "Ravi"] and asha.table.seats[1].away is None)


@pytest.mark.parametrize(("answer", "called"), [(NO, "Sam"), (YES, "Ravi")])
async def test_taking_an_absent_persons_seat_asks_whether_one_is_that_person(tmp_path, answer, called):
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        await start(asha, ravi)
        await drop(ravi, asha)
        async with arriving(night.address, "Sam") as sam:
            await sam.do(ActionId.CLAIM, 2, answer, 0)
            await person_at(asha).do(ActionId.YES)
            await until(lambda: asha.table.seats[1].away is None)
            assert people(asha) == ["Asha", called]


async def test_the_host_merges_two_rows_and_parts_them_again(tmp_path):
    def rows():
        return sorted(row.name for row in sam.history.standings.rows if not row.bot)

    async with running_server(tmp_path) as night:
        asha, sam = await night.laptop("Asha"), await night.laptop("Sam")
        await start(asha, sam)
        await play_round(asha, sam)
        asha.send(requests.EndMatch())
        host = person_at(asha)
        assert not person_at(sam).is_offered(ActionId.CORRECT_STANDINGS)
        await host.do(ActionId.CORRECT_STANDINGS, 0, 0, 0)
        await until(lambda: len(rows()) == 1)
        await host.do(ActionId.CORRECT_STANDINGS, 0)
        await until(lambda: rows() == ["Asha", "Sam"])
