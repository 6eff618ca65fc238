"""Changing seats and rules in the lobby, and starting the match."""

import json

import pytest

from mendikot_client.wording import KEYS, LINES
from mendikot_player.core.offers import ActionId
from mendikot_player.core.session.refusals import refusal
from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_server.web.phone.words import TOUCH
from tests.support.devices import english, running_server, until
from tests.support.pages import phone_server, play_round, quiet, words
from tests.support.seats import person_at
from tests.support.window import window


async def rules_on(page):
    menu = await until(lambda: page.dialog and words(page.dialog["title"]) == "Rules" and page.dialog)
    rows = [(words(choice["label"]), words(choice.get("detail", []))) for choice in menu["choices"]]
    return rows[1:], rows[menu["start"]]


@pytest.mark.parametrize("input_", [KEYS, LINES, TOUCH], ids=["keys", "lines", "touch"])
async def test_taking_an_occupied_seat_tells_its_holder(tmp_path, input_):
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        holder = person_at(asha, input_)
        await until(lambda: "Ravi" in asha.names)
        await person_at(ravi).table.do(ActionId.SIT.of(0))
        await holder.sees("You and Ravi have changed places. You play for")
        assert asha.names[0] == "Ravi"
        assert "You and Ravi have changed places. You play for ■ Jamun, with Leela." in holder.heard


async def test_the_host_swaps_two_seats_and_only_those_moved_are_told():
    async with phone_server() as server:
        asha, ravi, nani = [await server.page().join(name) for name in ("Asha", "Ravi", "Nani")]
        await until(lambda: len(asha.seated) == 3)
        names = [seat["name"] for seat in asha.body["seats"]]
        swap = f"swap:{names.index('Ravi')}-{names.index('Nani')}"
        ravi.do(swap)
        await ravi.is_told("host")
        asha.do(swap)
        await ravi.is_told("You and Nani have changed places.")
        await nani.is_told("You and Ravi have changed places.")
        assert "changed" not in asha.banner


async def test_the_rules_are_four_and_more_and_come_back_at_the_row_that_changed():
    async with phone_server() as server:
        page = await server.page().join("Asha")
        page.do("choose_rule")
        assert (await rules_on(page))[0] == [
            ("Preset", "Classic"),
            ("Players", "4"),
            ("Trump (hukum)", "Cut"),
            ("Length", "First to 5"),
            ("More rules", ""),
        ]
        for length in ("20 minutes", "8 rounds", "First to 3"):
            await page.choose("Length", length)
            assert (await rules_on(page))[1] == ("Length", length)
        rules = server.table().rules
        assert (rules.target, rules.deals, rules.minutes) == (3, None, None)
        await page.choose("More rules", "Direction", "Clockwise")
        assert (await rules_on(page))[1] == ("Direction", "Clockwise")
        await page.choose("Done")
        await quiet()
        assert not page.dialog


async def test_a_length_of_ones_own_is_typed_and_a_bad_one_is_explained_in_the_list():
    async with phone_server() as server:
        page = await server.page().join("Asha")
        page.do("choose_rule")
        await page.choose("Length", "Another number", "Rounds")
        await page.answer("lots")
        await rules_on(page)
        assert words(page.dialog["text"]).startswith("Rounds cannot be lots")
        await page.choose("Length", "Another number", "Clock")
        await page.answer("25")
        assert (await rules_on(page))[1] == ("Length", "25 minutes")
        assert page.dialog["text"] is None


async def test_the_full_screen_shows_four_rules_until_the_focus_goes_on_and_takes_digits(tmp_path):
    async with running_server(tmp_path) as night, window(await night.laptop("Asha")) as screen:
        await screen.sees("More rules")
        assert "Scoring" not in screen.text()
        await screen.press(*["down"] * 4, "7", "enter")
        await screen.sees("‹First to 7›")
        await screen.press("down")
        await screen.sees("Scoring")


def warnings(page):
    screens = (json.loads(text).get("screen") for text in page.sent)
    banners = (screen["scene"].get("banner") for screen in screens if screen)
    return [words(banner["text"]) for banner in banners if banner and banner["tone"] == "warn"]


@pytest.mark.parametrize("evening", [False, True], ids=["match", "evening"])
@pytest.mark.parametrize("gap", [0, 1, 30], ids=["together", "on its way", "late"])
async def test_a_second_tap_on_start_shows_no_error(evening, gap):
    async with phone_server() as server:
        page = await server.page().join("Asha")
        if evening:
            await page.menu("Run a club evening")
            await page.choose("Use this plan")
            await page.shows("Room")
        page.do("start")
        await quiet(gap)
        page.do("start")
        await until(lambda: page.first)
        await play_round(page)
        page.do(again := await until(lambda: page.main))
        await quiet(gap)
        page.do(again)
        await until(lambda: page.first)
        assert warnings(page) == []


@pytest.mark.parametrize("gap", [0, 1, 30], ids=["together", "on its way", "late"])
async def test_a_second_tap_on_continue_or_rematch_shows_no_error(gap):
    async with phone_server(deals=1) as server:
        page = await server.page().join("Asha")

        async def twice(action):
            await page.take(action)
            await quiet(gap)
            page.do(action)
            await until(lambda: page.first)

        await twice("start")
        await page.menu("Pause the match")
        await twice("continue")
        await play_round(page)
        await twice("rematch")
        assert (server.table().match.number, server.table().pause, warnings(page)) == (1, None, [])


async def test_a_start_that_reaches_the_server_twice_shows_no_error(tmp_path):
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        person = person_at(asha)
        for request in (requests.Start(), requests.Start(), requests.Chat("done")):
            asha.send(request)
        await until(lambda: asha.notices.chat)
        assert asha.table.match
        assert english(refusal(Code.NOT_NOW)) not in person.heard


async def test_two_taps_on_seat_everyone_ask_once():
    async with phone_server() as server:
        host, *_ = [await server.page().join(name) for name in "ABCDE"]
        await until(lambda: host.body["crowding"])
        host.do("start")
        host.do("start")
        await host.choose("One table of 6")
        await quiet()
        assert (host.dialog, len(host.seated), warnings(host)) == (None, 5, [])
