"""Saying who one is, and answering for others, by the keys that people press."""

import asyncio
from collections import Counter

import pytest

from mendikot_client.screen.screens import table
from mendikot_client.screen.widgets.picker import ASK_KEY, CARD_KEYS
from mendikot_player.core.profile import MemoryStore, Profile
from mendikot_player.evening.room import Room
from mendikot_player.people.signing import Named, who_are_you
from mendikot_player.table.play import Play
from mendikot_player.text.typed import in_notation
from mendikot_protocol import requests
from mendikot_protocol.evening import Plan
from mendikot_protocol.people import RosterEntry
from mendikot_shared.rules import parse_move
from tests.support.devices import enrol, running_server, start, until
from tests.support.seats import arriving, person_at
from tests.support.window import Window, window

YES = 1
NAMES = "Nani", "Ravi", *(f"Cousin {number}" for number in range(497)), "Zubin Mama"
PEOPLE = [RosterEntry(number, name, "owl", 0) for number, name in enumerate(NAMES, 1)]


@pytest.mark.parametrize(
    ("keys", "named"),
    [
        ([], Named("Player")),
        (["down", "down"], Named("Ravi", 2)),
        (["down", "up"], Named("Player")),
        ([*"MAMA", "down"], Named("Zubin Mama", 500)),
        (["down", *"Rav"], Named("Rav")),
        ([*"Meera", "down"], Named("Meera")),
    ],
)
async def test_who_are_you_takes_a_pick_a_search_or_a_new_name(keys, named):
    screen = Window(Profile(MemoryStore()))
    asking = asyncio.create_task(who_are_you(screen.frontend, PEOPLE, "Player"))
    await screen.sees("Who are you?")
    assert ("Nani" in screen.text(60, 18), "Zubin" in screen.text()) == (True, False)
    await screen.press(*keys, "enter")
    assert await asking == named


async def test_y_pressed_twice_answers_only_one_question(tmp_path, monkeypatch):
    now = 100
    monkeypatch.setattr(table, "monotonic", lambda: now)
    enrol(tmp_path, ["Nani", "Dev"])
    async with (
        running_server(tmp_path) as night,
        window(await night.laptop("Asha")) as asha,
        arriving(night.seen_from(2), "Nani", YES),
        arriving(night.seen_from(3), "Dev", YES) as dev,
    ):
        await asha.sees("Is it really Nani")
        await asha.press("y")
        await asha.sees("Is it really Dev")
        await asha.press("y")
        await asha.session.settled()
        assert "Is it really Dev" in asha.text()
        now += 1
        await asha.press("y")
        await dev.sees("Welcome back, Dev.")


async def test_an_older_laptop_disowns_a_new_device_and_chooses_a_face(tmp_path):
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        await ravi.close(leave=True)
        async with arriving(night.seen_from(2), "Ravi", YES) as other:
            await person_at(asha).do("yes")
            await other.sees("Welcome back, Ravi.")
        async with window(await night.laptop("Ravi")) as screen:
            await screen.sees("another device signed in as Ravi. Asha said yes.")
            assert "y That was me  n That is not me" in screen.text()
            await screen.press("n")
            await screen.sees("That device can no longer play as you.")
            await screen.menu("Choose a face", "Owl")
            await until(lambda: screen.session.turns.me.you.face == "owl")


def assert_no_clash(person):
    """Among the offers of one moment. A key that is used twice is taken from the later offer."""
    offers = [action.offer for action in person.table._listed()]
    keys, words = (
        Counter(one.key for one in offers if one.key),
        Counter(one.word for one in offers if one.word),
    )
    assert [name for name, uses in (keys + words).items() if uses > 1] == []
    assert [word for word in words if parse_move(in_notation(word))] == []
    if isinstance(person.body, Play):
        assert keys.keys() & {*CARD_KEYS, ASK_KEY, "m"} == set()


@pytest.mark.parametrize("where", ["lobby", "match", "evening"])
async def test_no_key_or_word_of_someone_who_is_waiting_or_is_the_owner_has_two_meanings(tmp_path, where):
    enrol(tmp_path, ["Ravi"])
    async with running_server(tmp_path) as night, arriving(night.address, "Ravi", YES) as guest:
        owner = await night.laptop("Asha", owner=True)
        await until(lambda: guest.is_offered("seat_code"))
        if where == "match":
            await guest.do("start")
            await until(lambda: owner.turns.view)
        elif where == "evening":
            guest.table._session.send(requests.PlanEvening(Plan("progressive")))
            await until(lambda: isinstance(guest.body, Room))
        for person in (guest, person_at(owner)):
            assert_no_clash(person)


async def test_nor_has_a_key_of_a_device_that_is_asked_who_else_uses_it(tmp_path):
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        await start(asha, ravi)
        await ravi.close(leave=False)
        async with arriving(night.seen_from(2), "Ravi", YES) as tablet:
            await person_at(asha).do("yes")
            await tablet.sees("Who else is using this device?")
            assert_no_clash(tablet)
            await tablet.do("just_me")
            assert {slot.card for slot in tablet.body.front.slots} == set(night.round.hands[1])
