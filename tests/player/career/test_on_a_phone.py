"""Phones' careers: through the sessions that serve their pages, and once in a browser."""

import sqlite3
from contextlib import closing

from mendikot_server.career.store.file import CAREER_FILE
from tests.support.browser import axe
from tests.support.careers import laptop_with_careers, save_matches
from tests.support.devices import until
from tests.support.pages import pages_at, play_round, words


async def text_of_menu(page, action, name):
    (await page.shows("Entry")).do(action, name)
    return words((await until(lambda: page.dialog))["text"])


async def test_a_career_belongs_to_the_token_and_not_to_the_name(tmp_path, quick_bots):
    async with pages_at(tmp_path) as night:
        asha = await night.page().join("Asha")
        asha.do("start")
        await play_round(asha)
        asha.do("career")
        assert "of 1 round." in words((await until(lambda: asha.dialog))["text"])
        (namesake := await night.page().shows("Entry")).do("career", "asha")
        await namesake.choose("No, I am someone else")
        await namesake.answer("Asha K")
        assert "Nothing yet" in words((await until(lambda: namesake.dialog))["text"])


async def test_a_newcomer_plays_the_daily_deal_and_finds_it_again_after_a_reload(tmp_path, quick_bots):
    async with pages_at(tmp_path) as night:
        nani = await night.page().shows("Entry")
        assert [tile["id"] for tile in nani.scene["tiles"]][-1] == "daily"
        assert "Five deals" in await text_of_menu(nani, "daily", "Nani")
        await nani.choose("Play deal 1")
        nani.do(f"move:{await until(lambda: nani.first)}")
        hand = await until(lambda: len(nani.hand) == 12 and nani.hand)
        nani.sleep()
        again = night.page(stored=nani.stored)
        assert await until(lambda: again.hand) == hand
        await again.take("leave")
        await again.choose("Go on with deal 1")
        assert await until(lambda: again.hand) == hand


async def test_a_stranger_sees_no_results_at_a_game_with_a_password(tmp_path):
    async with pages_at(tmp_path, password="chai") as night:
        stranger = await night.page().shows("Entry")
        stranger.do("daily", "Asha")
        await stranger.answer("tea")
        assert "did not work" in words((await until(lambda: stranger.dialog))["question"])
        stranger.do("close")
        await until(lambda: not stranger.dialog)
        assert stranger.people == {} and "career" not in [tile["id"] for tile in stranger.scene["tiles"]]


async def test_the_chart_is_drawn_and_can_be_read_aloud(home, phone, tmp_path):
    save_matches(tmp_path, ["Asha"], 15, different=3)
    async with laptop_with_careers(tmp_path) as device:
        await (await device.careers.open("Asha")).overview()
    with closing(sqlite3.connect(tmp_path / CAREER_FILE)) as sql, sql:
        sql.execute("UPDATE plays SET against_par = id / 20.0 - 0.7, generation = 1")
        server = sql.execute("SELECT who FROM people").fetchone()[0].partition("@")[2]
    async with home.server(tmp_path):
        page = await phone()
        await page.goto(home.url)
        await page.fill("input[name=name]", "Meera")
        await page.tap("button:has-text('Daily deal')")
        await page.tap(".sheet-head button")
        meera = await page.get_attribute("[data-person=Meera]", "data-key")
        with closing(sqlite3.connect(tmp_path / CAREER_FILE)) as sql, sql:
            sql.execute("UPDATE plays SET who = ?", (f"{meera}@{server}",))
        await page.tap("button:has-text('My career')")
        await page.tap(".choice:has-text('Results and progress')")
        await page.wait_for_selector(".trend")
        assert (
            await page.locator(".trend-plot i").count() == await page.locator(".trend tbody tr").count() == 3
        )
        assert "another version of the bots" in await page.inner_text(".sheet")
        assert await axe(page) == []
