"""The table as a phone draws it: what fits, what can be read, and what it says aloud."""

import json
from itertools import pairwise

import pytest

from tests.support.browser import MAIN, at_their_turn, cards, choose, join, until
from tests.support.process import EASY
from tests.support.screens import (
    LAPTOP,
    NARROW_LANDSCAPE,
    SCREENS,
    UPRIGHT,
    measured,
    resize,
)
from tests.support.tapping import WATCH

ROWS = """[...document.querySelectorAll(".hand .row")].map((row) =>
  [...row.children].map((slot) => ({ card: slot.dataset.card, left: slot.getBoundingClientRect().left })))"""
SMALLEST_BUTTON = """Math.min(...[...document.querySelectorAll(".buttons button")].flatMap((button) =>
  [button.offsetWidth, button.offsetHeight]))"""
WIDTH = "(selector) => document.querySelector(selector).getBoundingClientRect().width"
VOICE = """window.spoken = [];
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text } };
speechSynthesis.getVoices = () => [{ lang: "en-IN", localService: true }];
speechSynthesis.speak = ({ text }) => spoken.push(text);"""


@pytest.mark.parametrize("players", ["4", "6", "8"])
async def test_play_fits_every_screen_with_room_to_tap(home, phone, tmp_path, players):
    async with home.server(tmp_path, *EASY, "--players", players, "--game", "dehla-pakad"):
        page = await measured(phone)
        await at_their_turn(page, home.url)
        for text in ("normal", "largest"):
            for width, height in (*SCREENS, NARROW_LANDSCAPE, LAPTOP):
                await resize(page, width, height, text)
                assert await page.evaluate("faultsOfFit()") == [], (text, width, height)
                zoom = max(1, 360 / width)
                assert zoom * await page.evaluate(SMALLEST_BUTTON) >= 44, (text, width, height)

        # A long name beside the pile pushes out no words.
        await resize(page, *UPRIGHT)
        while not await page.locator(".your-turn .middle bdi").count():
            await page.evaluate("document.querySelector('[data-main]').click()")
            await page.wait_for_timeout(200)
        await page.evaluate("document.querySelector('.middle bdi').textContent = 'Chandrakantbhai Shah'")
        assert [fault for fault in await page.evaluate("faultsOfFit()") if "won last" in fault] == []


async def test_a_suit_stays_in_one_row_and_larger_text_enlarges_the_cards(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        page = await measured(phone)
        await at_their_turn(page, home.url)
        rows = await page.evaluate(ROWS)
        upper, lower = ({slot["card"][1] for slot in row} for row in rows)
        assert upper and lower and not upper & lower
        for row in rows:
            assert all(b["left"] - a["left"] >= min(44, 300 / len(row)) for a, b in pairwise(row))
        normal = await page.evaluate(WIDTH, ".slot .card")
        await resize(page, 360, 640, "largest")
        assert await page.evaluate(WIDTH, ".slot .card") > 1.2 * normal


async def test_eight_seats_and_the_largest_text_leave_the_played_cards_readable(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY, "--players", "8"):
        page = await measured(phone)
        await at_their_turn(page, home.url)
        await resize(page, 360, 640, "largest")
        assert await page.evaluate(WIDTH, ".spot") >= 44
        assert await page.locator(".mat:has(.face):has(.spot)").count() == 8


async def test_players_read_us_and_them_and_whose_turn_it_is_and_a_television_the_teams(
    home, phone, tmp_path
):
    async with home.server(tmp_path, *EASY):
        asha, ravi = [await join(await phone(), home.url, name) for name in ("Asha", "Ravi")]
        television = await phone()
        await television.goto(f"{home.url}?watch")
        await asha.tap(MAIN)
        for page, names in ((asha, ["Us", "Them"]), (ravi, ["Them", "Us"]), (television, ["Mango", "Jamun"])):
            await page.wait_for_selector(".play")
            assert await page.locator(".facts .team-name").all_inner_texts() == names

        # A tap out of turn says so.
        await until(asha, "/Your turn|Waiting for Ravi/.test(document.body.innerText)")
        waiting = ravi if await asha.locator(".your-turn").count() else asha
        await waiting.wait_for_selector(".talk :text-matches('^(Asha|Ravi)$')")
        await waiting.tap("[data-card]", force=True)
        await waiting.wait_for_selector(".talk :text('It is not your turn yet.')")


async def test_a_notice_covers_nothing(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY, "--game", "dehla-pakad", "--minutes", "30"):
        asha = await join(await measured(phone), home.url, "Asha")
        ravi = await join(await phone(), home.url, "Ravi")
        await asha.wait_for_selector(".banner .notice")
        assert await asha.evaluate("faultsOfFit()") == []
        await asha.tap(MAIN)
        await ravi.wait_for_selector(".play")
        latecomer = await phone(3)
        await latecomer.goto(home.url)
        await latecomer.fill("input[name=name]", "Kamalaben")
        for button in (MAIN, f".table {MAIN}", f".sheet {MAIN}"):
            await latecomer.tap(button)
        await asha.wait_for_selector("[data-key=yes]")
        for width, height in (*SCREENS, NARROW_LANDSCAPE, LAPTOP):
            await resize(asha, width, height)
            assert await asha.evaluate("faultsOfFit()") == [], (width, height)


@pytest.mark.parametrize("is_on", [True, False])
async def test_each_card_and_turn_is_spoken_if_that_is_set(home, phone, tmp_path, is_on):
    async with home.server(tmp_path, *EASY, "--pace", "fast"):
        page = await phone(lively=True)
        profile = json.dumps({"settings": json.dumps({"speech": is_on})})
        await page.add_init_script(f"{VOICE} localStorage['mendikot.profile'] ??= {json.dumps(profile)}")
        await at_their_turn(page, home.url)
        await page.keyboard.press("ArrowRight")
        card = await page.wait_for_selector(".ringed")
        name = await card.get_attribute("aria-label")
        await page.keyboard.press("Enter")
        await page.wait_for_selector(f".spot [aria-label^='Asha, {name}']")
        spoken = set(await page.evaluate("spoken"))
        assert spoken >= {"Your turn", f"Asha: {name}"} if is_on else not spoken


async def test_switching_on_speech_says_so_if_the_device_has_no_voice(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        page = await phone()
        await page.add_init_script("speechSynthesis.getVoices = () => [{ lang: 'fr', localService: true }]")
        await choose(await join(page, home.url, "Asha"), "Settings")
        await page.tap(".choice:has-text('Speak each card')")
        await page.wait_for_selector("#status :text('no voice')")
        await page.tap(f".sheet {MAIN}")
        await page.wait_for_selector("#status .notice", state="detached")


async def test_a_move_that_a_network_cut_has_lost_is_mentioned(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        page = await phone()
        await page.add_init_script(path=WATCH)
        hand = await at_their_turn(page, home.url)
        await page.keyboard.press("ArrowRight")
        await page.evaluate("watch.socket.send = watch.socket.close.bind(watch.socket, 1000)")
        await page.keyboard.press("Enter")
        await page.wait_for_selector(".talk :text('Your card was lost with the connection.')")
        assert await cards(page) == hand
        await page.keyboard.press("Enter")
        await until(page, f"document.querySelectorAll('[data-card]').length < {len(hand)}")
        assert "lost" not in await page.inner_text(".talk")
