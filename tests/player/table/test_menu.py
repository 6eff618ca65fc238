"""A phone's menu is short in every phase, repeats no button, and loses nothing."""

import json

import pytest

from mendikot_player.core.offers import Group
from mendikot_player.table.presenter import Presenter
from mendikot_server.people.owner import owner_key
from tests.support.devices import english, until
from tests.support.pages import LISTS, opened, pages_at, phone_server, play_round, quiet, words


def labels(dialog):
    return [words(choice["label"]) for choice in dialog["choices"]]


async def check(page, phase):
    """Walk the whole menu, as opened by a page with a button for the main offer. Return its tiles."""
    await quiet()
    layers = page.handler._phone.frontend._layers
    table: Presenter = next(layer.table for layer in reversed(layers) if layer.table)
    wanted = [offer for offer in table._offers() if not offer.main]
    page.do("menu", " ".join(offer.id for offer in table._offers() if offer.main))
    menu = await until(lambda: page.dialog)
    assert len([choice for choice in menu["choices"] if choice["icon"] != "host"]) <= 7, phase
    reached = []
    for label in labels(menu):
        if label in LISTS:
            await page.choose(label)
            reached += labels(await until(lambda: page.dialog))[:-1]
            await page.choose("Back")
        else:
            reached.append(label)
    assert len(reached) == len(wanted), phase
    for offer in wanted:
        assert {english(offer.label), english(offer.short or offer.label)} & set(reached), phase
    await until(lambda: page.dialog)
    page.do("close")
    await until(lambda: not page.dialog)
    return labels(menu)


def test_there_are_seven_groups_and_one_for_the_host():
    assert len(set(Group) - {Group.HOST}) == 7


async def test_the_menu_through_a_match_for_its_host_a_guest_and_a_watcher(tmp_path):
    async with pages_at(tmp_path, target=1) as night:
        link = {"owner": json.dumps({"key": owner_key(night.folder)})}
        host, guest = await night.page(stored=link).join("Asha"), await night.page().join("Ravi")
        watcher = await night.page(watch=True).shows("Lobby")

        async def check_all(phase):
            assert (await check(host, phase))[-1] == "Host"
            for page in (guest, watcher):
                tiles = await check(page, phase)
                assert "Text size" in tiles
                assert "Host" not in tiles

        await check_all("lobby")
        await host.take("start")
        await until(lambda: host.first or guest.first)
        await check_all("play")
        guest.do("pause")
        await until(lambda: guest.main == "continue")
        await check_all("paused")
        await guest.take("continue")
        await play_round(host, guest)
        await check_all("result")


async def test_the_menu_on_a_shared_screen():
    async with phone_server() as server:
        tablet = await server.page().join("Asha")
        await tablet.menu("Add a player")
        await tablet.answer("Nani")
        await until(lambda: len(tablet.seated) == 2)
        await check(tablet, "shared lobby")
        await tablet.take("start")
        await until(lambda: tablet.body.get("front", {}).get("is_curtain"))
        await check(tablet, "curtain")


@pytest.mark.parametrize("way", [("learn", "I know my cards"), ("bots", "Easy"), ("daily", "Play deal 1")])
@pytest.mark.usefixtures("quick_bots")
async def test_the_menu_at_a_private_table(tmp_path, way):
    async with pages_at(tmp_path) as night:
        page = await opened(night, *way)
        await until(lambda: page.first)
        assert "Text size" in await check(page, way)


async def test_the_menu_through_an_evening():
    async with phone_server() as server:
        organiser, guest = await server.page().join("Asha"), await server.page().join("Ravi")
        await organiser.menu("Run a club evening")
        await organiser.choose("Use this plan")
        for phase in ("Room", "Play"):
            assert "Host" in await check(await organiser.shows(phase), phase)
            assert "Host" not in await check(await guest.shows(phase), phase)
            organiser.do("start" if phase == "Room" else "pause_room")
            await until(lambda: organiser.first or guest.first or organiser.main == "resume_room")
        await check(organiser, "every table paused")


async def test_the_second_tap_enlarges_the_text_and_the_menu_stays_open():
    async with phone_server() as server:
        page = await server.page().shows("Entry")
        page.do("text_size")
        await until(lambda: page.frame["look"]["text_size"] == "large")
        await (await page.join("Asha")).menu("Text size")
        menu = await until(lambda: page.dialog)
        assert page.frame["look"]["text_size"] == "largest"
        assert words(menu["choices"][menu["start"]]["detail"]) == "Largest"
