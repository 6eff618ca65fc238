"""The people that earlier releases saved. Each file is written by that release, during the tests."""

import asyncio
import shutil
import sqlite3
import time
from contextlib import AsyncExitStack, asynccontextmanager, closing
from types import SimpleNamespace

import pytest

from mendikot_protocol import requests as ask
from mendikot_protocol.evening import Plan
from mendikot_protocol.replies import Board, Joined, Standings, State, You
from mendikot_server.store.database import HOSTED_FILE
from tests.support import evenings
from tests.support.family import (
    SHORT,
    asking,
    career_rounds,
    has_seen_cards,
    names,
    play_round,
    rows,
    waiting,
)
from tests.support.peer import Peer
from tests.support.process import server_process
from tests.support.simulated import SimulatedServer


@asynccontextmanager
async def old_server(release, folder):
    """Gives a way to join it. The server is killed first, so that nobody is seen to go."""
    async with (
        AsyncExitStack() as stack,
        server_process(folder, "--bots", "easy", env=release.environment) as server,
    ):

        async def join(name, **fields):
            peer = await Peer.connect(server.port)
            stack.callback(peer.hang_up)
            return await peer.join(name, **fields)

        yield join


async def play_to_the_next_deal(*peers):
    async def play(peer):
        await peer.turn()
        dealt = peer.state.table.id, peer.state.table.match.round
        while not peer.state.view.is_over:
            await peer.move()
        if not peer.state.table.policy:
            peer.send(ask.Ready(peer.state.table.position))
        await peer.expect(State, lambda state: (state.table.id, state.table.match.round) != dealt)

    await asyncio.gather(*map(play, peers))


async def says_yes(voter):
    voter.send(ask.Vote((await voter.expect(State, lambda state: state.table.polls)).table.polls[0].id, True))


def left_by(folder, **peers):
    found = {
        name: SimpleNamespace(token=peer.joined.token, id=peer.joined.person, hand=peer.state.view.hand)
        for name, peer in peers.items()
    }
    return SimpleNamespace(folder=folder, **found)


async def a_match_of_release_2(release, folder):
    """Ravi plays the second round on a phone. Sam's row is merged into Nani's, and a second Asha stands."""
    async with old_server(release, folder) as join:
        asha, ravi, nani = [await join(name) for name in ("Asha", "Ravi", "Nani")]
        asha.send(ask.SetRules(SHORT), ask.Start())
        await play_to_the_next_deal(asha, ravi, nani)
        ravi.hang_up()
        await asha.expect(State, lambda state: state.table.seats[1].away is not None)
        phone = await join("Ravi", same_as=ravi.joined.person)
        await says_yes(asha)
        await phone.expect(Joined)
        await phone.expect(State)
        sam, namesake = await join("Sam"), await join("Asha")
        asha.send(ask.Merge(sam.joined.person, nani.joined.person))
        await asha.expect(Standings)
    return left_by(folder, asha=asha, ravi=ravi, nani=nani, phone=phone, sam=sam, namesake=namesake)


async def an_evening_of_release_2(release, folder):
    """In the second game, Ravi goes on with a phone."""
    async with old_server(release, folder) as join:
        asha, ravi = await join("Asha"), await join("Ravi")
        asha.send(ask.PlanEvening(Plan("progressive", games=3, deals=1)), ask.Start())
        await play_to_the_next_deal(asha, ravi)
        phone = await join("Ravi", same_as=ravi.joined.person)
        await says_yes(ravi)
        await phone.expect(Joined)
        await phone.expect(State)
        await asha.expect(Board, lambda board: len(board.people) == 2)
    return left_by(folder, asha=asha, ravi=ravi, phone=phone)


async def a_match_of_release_1(release, folder):
    """There, whoever took over a namesake's seat was counted as them."""
    async with old_server(release, folder) as join:
        asha, ravi = await join("Asha"), await join("Ravi")
        asha.send(ask.SetRules(SHORT), ask.Start())
        await play_to_the_next_deal(asha, ravi)
        ravi.hang_up()
        await asha.expect(State, lambda state: state.table.seats[1].away is not None)
        laptop = await join("Ravi")
        laptop.send(ask.Claim(1))
        await says_yes(asha)
        await laptop.expect(State, lambda state: state.seat == 1)
    return left_by(folder, asha=asha, ravi=ravi, laptop=laptop)


@pytest.fixture(scope="module")
def old_match(release_2, tmp_path_factory):
    return asyncio.run(a_match_of_release_2(release_2, tmp_path_factory.mktemp("match")))


@pytest.fixture
def upgrade(tmp_path, no_faults):
    """Starts today's server on a copy of the folder."""
    servers = []

    def upgrade(old, damage=None):
        shutil.copytree(old.folder, tmp_path, dirs_exist_ok=True)
        if damage:
            with closing(sqlite3.connect(tmp_path / HOSTED_FILE)) as sql, sql:
                sql.execute(f"UPDATE {damage}")
        servers.append(SimulatedServer(tmp_path, dusk=time.time()))
        return servers[-1]

    yield upgrade
    for server in servers:
        server.close()


def back(server, old, **fields):
    return server.join("Any name", token=old.token, updates=True, **fields)


def test_every_token_name_row_and_career_is_as_it_was(old_match, upgrade):
    old, server = old_match, upgrade(old_match)
    assert sorted(names(server)) == ["Asha", "Asha", "Nani", "Ravi"]
    devices = old.asha, old.ravi, old.phone, old.nani, old.sam, old.namesake
    people = [one.id for one in (old.asha, old.ravi, old.ravi, old.nani, old.nani, old.namesake)]
    assert [server.roster(token=one.token).you for one in devices] == people
    assert [career_rounds(server, one.token) for one in devices] == [1, 1, 1, 1, 1, 0]
    found = {
        name: [alias.name for alias in row.aliases] for name, row in rows(back(server, old.asha)).items()
    }
    assert found == {"Asha": [], "Ravi": ["Ravi"], "Nani": ["Sam"]}
    assert server.join("asha", unique_name=True).heard[-1].person == old.asha.id


@pytest.mark.parametrize(("first", "second"), [("phone", "ravi"), ("ravi", "phone")])
def test_a_hand_goes_to_the_first_device_that_opened_it_before_and_then_is_its_own(
    old_match, upgrade, first, second
):
    old, server = old_match, upgrade(old_match)
    people = [back(server, one) for one in (old.asha, getattr(old, first), old.nani)]
    assert [one.view.hand for one in people] == [old.asha.hand, old.phone.hand, old.nani.hand]
    assert people[0].table.host == old.asha.id
    people[1].drop()
    other = back(server, getattr(old, second))
    assert not has_seen_cards(other)
    other.drop()
    play_round(server, [people[0], people[1].join(), people[2]])
    assert rows(people[0])["Ravi"].rounds_played == career_rounds(server, old.ravi.token) == 2


def test_neither_a_merged_row_nor_a_new_device_is_given_a_hand_from_before(old_match, upgrade):
    old, server = old_match, upgrade(old_match)
    sam, asha = back(server, old.sam), back(server, old.asha)
    tablet = asking(server, SimpleNamespace(name="Ravi", person=old.ravi.id))
    back(server, old.namesake, key=server.key).ask(ask.LetIn())
    asha.ask(ask.Vote(waiting(tablet).poll, True))
    assert (waiting(sam).needs, waiting(tablet).needs) == (2, 1)
    assert not (has_seen_cards(sam) or has_seen_cards(tablet))


def test_each_earlier_link_is_put_to_its_person_once(old_match, upgrade):
    old, server = old_match, upgrade(old_match)

    def asked(device):
        return back(server, device, sit=False).last(You).new_devices

    assert [asked(one) for one in (old.asha, old.phone, old.sam)] == [()] * 3
    ((phone,), (sam,)) = asked(old.ravi), asked(old.nani)
    assert (phone.name, sam.name, sam.added) == ("Ravi", "Sam", 0)
    back(server, old.ravi).ask(ask.ConfirmDevice(phone.device, True))
    back(server, old.nani).ask(ask.ConfirmDevice(sam.device, False))
    server.restart()
    assert asked(old.ravi) == asked(old.nani) == ()
    assert [career_rounds(server, one.token) for one in (old.phone, old.sam)] == [1, 0]
    assert "Sam" in names(server)


def test_it_is_the_older_device_that_is_asked_whichever_way_two_rows_were_merged(old_match, upgrade):
    old = old_match
    server = upgrade(
        old, f"people SET succeeds = nullif({old.sam.id}, id) WHERE id IN ({old.sam.id}, {old.nani.id})"
    )
    nani = back(server, old.nani)
    nani.ask(ask.ConfirmDevice(nani.last(You).new_devices[0].device, False))
    assert (nani.table.seats[2].name, nani.view.hand) == ("Nani", old.nani.hand)
    assert [career_rounds(server, one.token) for one in (old.nani, old.sam)] == [1, 0]


def test_the_owner_joins_namesakes_and_nothing_else_does(old_match, upgrade):
    old, server = old_match, upgrade(old_match)
    assert back(server, old.namesake).person == old.namesake.id
    server.join("Owner", key=server.key).ask(ask.Merge(old.namesake.id, old.asha.id))
    assert (names(server).count("Asha"), career_rounds(server, old.namesake.token)) == (1, 1)


@pytest.mark.parametrize(
    "damage",
    [
        "rounds SET holders = '{'",
        "rounds SET holders = x'ff'",
        'rounds SET holders = \'[1, "a", {"person": [1]}, null]\'',
        "rounds SET finished = 'dusk' WHERE number = 1",
        "people SET succeeds = 99, device_of = 'x' WHERE id = 1",
        "people SET succeeds = id WHERE succeeds IS NULL",
        "people SET token_hash = 7, name = x'ff' WHERE id = 2",
    ],
)
def test_a_damaged_row_does_not_stop_the_upgrade(old_match, upgrade, damage):
    asha = back(upgrade(old_match, damage), old_match.asha)
    assert (asha.view.hand, len(asha.ask(ask.GetStandings()).rows) in (0, 6)) == (old_match.asha.hand, True)


def test_an_evening_goes_on_with_the_device_that_was_vouched_for(release_2, upgrade, tmp_path_factory):
    old = asyncio.run(an_evening_of_release_2(release_2, tmp_path_factory.mktemp("evening")))
    server = upgrade(old)
    asha, phone = people = back(server, old.asha), back(server, old.phone)
    assert (phone.person, phone.view.hand, evenings.board(asha).organiser) == (
        old.ravi.id,
        old.phone.hand,
        asha.person,
    )
    evenings.play(server, people, lambda: evenings.board(asha).phase == "over")
    assert sorted((one.name, one.deals) for one in evenings.board(asha).ranking) == [("Asha", 3), ("Ravi", 3)]
    assert career_rounds(server, old.ravi.token) == 3


def test_release_1s_borrowed_laptop_keeps_its_seat_and_is_put_to_its_person(
    release_1, upgrade, tmp_path_factory
):
    old = asyncio.run(a_match_of_release_1(release_1, tmp_path_factory.mktemp("first")))
    server = upgrade(old)
    asha, laptop = people = back(server, old.asha), back(server, old.laptop)
    assert (asha.view.hand, laptop.view.hand) == (old.asha.hand, old.laptop.hand)
    play_round(server, people)
    assert (sorted(names(server)), rows(asha)["Ravi"].rounds_played) == (["Asha", "Ravi"], 2)
    assert career_rounds(server, old.ravi.token) == 2
    assert [one.device for one in back(server, old.ravi).last(You).new_devices] == [old.laptop.id]
