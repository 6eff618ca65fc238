"""Phones in Chromium, at the real command's table, on a network of the test's own."""

import asyncio
import json
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from mendikot_shared.rules import read_record
from tests.support.browser import (
    HOST,
    MAIN,
    PORT,
    at_their_turn,
    axe,
    cards,
    choose,
    join,
    tap_through,
    until,
)
from tests.support.process import EASY, run_command
from tests.support.terminal import CLIENT

GAP_BEFORE_MAIN = """document.querySelector(".buttons .main").getBoundingClientRect().left -
  document.querySelector(".others > :last-child").getBoundingClientRect().right"""

# It counts as soon as the page has heard each scene without a hand, before any frame is drawn.
COUNT_CARDS_UNDER_COVERS = """window.cardsLeft = [];
window.WebSocket = class extends WebSocket {
  set onmessage(hear) {
    super.onmessage = (event) => {
      hear?.(event);
      const isCovered = /"(Cover|NoHand)"/.test(event.data);
      if (isCovered) cardsLeft.push(document.querySelectorAll("[data-card]").length);
    };
  }
};"""


async def shared_by_two(page, url):
    await join(page, url, "Asha")
    await choose(page, "Add a player")
    await page.fill(".sheet input", "Nani")
    await page.tap(MAIN)
    await page.wait_for_selector(".seat:has-text('Nani')")
    await page.tap(MAIN)
    return page


async def test_two_phones_a_terminal_and_a_bot_play_a_match(home, phone, tmp_path):
    async with home.server(tmp_path / "host", *EASY, "--target", "2"):
        asha = await join(await phone(2, lively=True), home.url, "Asha")
        nani = await join(await phone(3), home.url, "<i>નાની</i>")
        words = [*home.machine(4).prefix, CLIENT, f"{HOST}:{PORT}", "--name", "Ravi", "--plain"]
        words += ["--no-discovery", "--data-dir", tmp_path / "ravi"]
        ravi = await asyncio.create_subprocess_exec(*words, stdin=PIPE, stdout=PIPE)
        try:
            ravi.stdin.write(b"\n" * 200)
            await asha.wait_for_selector(".seat:has-text('Ravi')")
            assert await asha.evaluate("isSecureContext") is False
            assert await nani.locator(MAIN).count() == 0
            told = asyncio.create_task(ravi.stdout.readuntil(b"wins the match"))
            await asyncio.gather(tap_through(asha), tap_through(nani), told)
        finally:
            ravi.kill()
            await ravi.communicate()
        assert "<i>નાની</i>" in await asha.inner_text(".result")
        assert await asha.evaluate(GAP_BEFORE_MAIN) > 0  # the host's buttons now make the fullest row
    await run_command(tmp_path / "host", "--export", tmp_path / "out")
    (file,) = (tmp_path / "out").iterdir()
    assert read_record(file.read_bytes()).rounds[0].names == ("Asha", "<i>નાની</i>", "Ravi", "Leela")


async def test_a_reload_a_dead_socket_and_a_killed_server_all_return_to_the_same_cards(home, phone, tmp_path):
    page = await phone()
    async with home.server(tmp_path, *EASY):
        hand = await at_their_turn(page, home.url)
        await page.tap("[data-key=menu]")
        await page.reload()
        assert await cards(page) == hand
        home.silence_connections()
        await page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        await until(
            page, "document.querySelector('[data-key=menu]').click() || document.querySelector('.sheet')"
        )
    await page.wait_for_selector("text=Connection lost")
    async with home.server(tmp_path, *EASY):
        await page.wait_for_selector(".sheet", state="detached")
        assert await cards(page) == hand
        await page.tap(MAIN)
        await page.tap(MAIN)
        await until(page, f"document.querySelectorAll('[data-card]').length < {len(hand)}")


@pytest.mark.parametrize("lost", ["felt.js", "felt.css"])
async def test_a_page_that_lost_a_file_on_the_way_loads_again(home, phone, tmp_path, lost):
    async with home.server(tmp_path):
        page, loads = await phone(), []
        page.on("request", lambda request: request.is_navigation_request() and loads.append(request))
        # A browser asks again for a file whose preload has failed, so it is lost for the whole first load.
        await page.route(f"**/{lost}", lambda route: route.continue_() if loads[1:] else route.abort())
        await page.goto(home.url, wait_until="commit")
        await until(page, "performance.getEntriesByType('navigation')[0]?.type === 'reload'")
        await page.wait_for_selector("input[name=name]")


async def test_a_half_typed_name_outlives_a_lost_connection(home, phone, tmp_path):
    async with home.server(tmp_path):
        page = await phone()
        await page.goto(home.url)
        await page.fill("input[name=name]", "Ash")
        first_screen = await page.query_selector(".entry")
    async with home.server(tmp_path):
        await first_screen.wait_for_element_state("hidden")
        assert await page.input_value("input[name=name]") == "Ash"


async def test_one_tap_picks_a_second_plays_and_a_refused_card_says_why(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        page = await phone()
        await page.add_init_script("Storage.prototype.setItem = () => { throw new Error('private mode') }")
        await at_their_turn(page, home.url)
        while not await page.locator('.your-turn [data-card][aria-disabled="true"]').count():
            await page.keyboard.press("ArrowRight")
            await page.keyboard.press("Enter")
            await page.wait_for_timeout(100)
        hand = await cards(page)
        await page.tap('[data-card][aria-disabled="true"]', force=True)
        await page.wait_for_selector(".talk :text('so you must play one')")
        card = await page.get_attribute('[data-card][aria-disabled="false"]', "data-card")
        await page.tap(f"[data-card='{card}']")
        await page.tap("[data-key=menu]")
        await page.wait_for_selector(".sheet")
        assert (await page.locator("[data-main]").count(), await cards(page)) == (1, hand)
        await page.go_back()
        await page.wait_for_selector(".sheet", state="detached")
        await page.tap(f"[data-card='{card}']")
        await page.wait_for_selector(f"[data-card='{card}']", state="detached")


async def test_a_double_tap_on_the_main_button_only_picks(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        page = await phone(lively=True)
        await page.clock.install()
        hand = await at_their_turn(page, home.url)
        await page.clock.pause_at(await page.evaluate("Date.now() / 1000 + 1"))
        await page.tap("[data-main]", force=True)
        await page.tap("[data-main]", force=True)
        await page.clock.resume()
        await choose(page, "How to play")  # the server has by now heard all that the taps sent
        await page.wait_for_selector(".sheet-body + [data-main]")
        assert (await page.locator(".ringed").count(), await cards(page)) == (1, hand)


async def test_a_look_out_of_turn_can_be_given_up_and_a_covered_hand_is_not_in_the_page(
    home, phone, tmp_path
):
    async with home.server(tmp_path, *EASY):
        page = await phone(lively=True)
        await page.add_init_script(COUNT_CARDS_UNDER_COVERS)
        await shared_by_two(page, home.url)
        await page.tap("[data-key=look]")
        await page.wait_for_selector(".others :text('Never mind')")
        assert await page.inner_text("[data-main]") == "Show my cards"
        await page.tap(".others :text('Never mind')")
        await page.wait_for_selector("[data-key=look]")
        for _ in range(2):
            await page.wait_for_selector(".cover h2")
            assert (await page.locator("[data-card], .hand .row *").count(), await axe(page)) == (0, [])
            assert "Hint" not in await page.text_content("body")
            await page.tap(MAIN)
            await cards(page)
            await page.tap("[data-key=hint]")
            await page.wait_for_selector("#said :text('Hint')", state="attached")
            await page.tap(MAIN)
        await page.wait_for_selector(".cover h2")
        assert set(await page.evaluate("cardsLeft")) == {0}


async def test_axe_finds_nothing_serious_on_any_screen(home, phone, tmp_path):
    async def sound(page, selector):
        await page.wait_for_selector(selector, timeout=60_000)
        assert await axe(page) == [], selector

    async with home.server(tmp_path, *EASY, "--target", "1"):
        page = await phone()
        television = await phone(viewport={"width": 1920, "height": 1080})
        await page.goto(home.url)
        await sound(page, ".entry")
        await join(page, home.url, "Asha")
        await sound(page, ".lobby .qr-code")
        await television.goto(f"{home.url}?watch")
        await sound(television, ".lobby .qr-code")
        for label, part in (
            ("How others can join", ".qr-code"),
            ("Say something", "input"),
            ("Settings", ".choice"),
        ):
            await choose(page, label)
            await sound(page, f".sheet {part}")
            await page.keyboard.press("Escape")
            await page.wait_for_selector(".sheet", state="detached")
        await page.tap(MAIN)
        await sound(page, ".your-turn")
        await sound(television, ".play")
        await television.close()
        await tap_through(page)
        await sound(page, ".result")
        async with page.expect_download() as download:
            await choose(page, "Save a record")
        assert json.loads(Path(await (await download.value).path()).read_bytes())["format"] == "mendikot/1"
        await page.tap(".sheet [data-main]")
        await page.tap("[data-key=review]")
        await sound(page, ".review .turning-points")
