"""Who is who, in Chromium, with each phone at an address of its own."""

import asyncio
import json
import re
import signal
from asyncio.subprocess import PIPE

import pytest
from msgspec.json import encode

from mendikot_client.files.store import FileStore
from mendikot_player.core.profile import LastServer, Preset, SeatToken
from mendikot_shared.rules import make_rules
from tests.support.browser import HOST, MAIN, PORT, axe, cards, choose, join, until
from tests.support.devices import enrol
from tests.support.process import EASY, run_command, server_process
from tests.support.terminal import BIN, press_enter

FAMILY = "Nani", "Mohan", "Chintu", "Leela", "Ravi", "Meena", "Hasmukhbhai", "Asha"

OUT_OF_SIGHT = """(selector) => [...document.querySelectorAll(selector)].filter((element) => {
  const { left, top, right, bottom, width, height } = element.getBoundingClientRect();
  const isHit = element.contains(document.elementFromPoint(left + width / 2, top + height / 2));
  return !isHit || Math.min(left, top, innerWidth - right, innerHeight - bottom) < -1 || height < 43.9;
}).map((element) => element.outerHTML)"""


async def pick(page, url, name):
    await page.goto(url)
    await page.tap(f"[data-person='{name}']")
    await page.tap(MAIN)
    await page.wait_for_selector(".table")
    return page


async def owner_link(home, folder):
    status, out, _ = await run_command(
        folder, "--owner-link", "--bind", HOST, "--port", PORT, inside=home.host.prefix
    )
    assert status == 0
    return re.search(r"http://\S+", out)[0]


async def with_storage(page, profile):
    """The page finds this on its first load only."""
    await page.add_init_script(f"localStorage['mendikot.profile'] ??= {json.dumps(json.dumps(profile))}")
    return page


async def test_a_browser_is_closed_and_another_opened_at_once(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        ravi, asha = (
            await join(await phone(2), home.url, "Ravi"),
            await join(await phone(3), home.url, "Asha"),
        )
        await ravi.tap(MAIN)
        hand = await cards(ravi)
        await ravi.context.close()
        other = await pick(await phone(2), home.url, "Ravi")
        await other.wait_for_selector(".banner :text('Waiting for Asha.')")
        assert await other.locator(f"{MAIN}, [data-card], [data-key=claim]").count() == 0
        assert await axe(other) + await axe(asha) == []
        await asha.tap("[data-key=yes]")
        await other.wait_for_selector(".cover :text('Who else is using this device?')")
        assert (await other.locator("[data-card]").count(), await axe(other)) == (0, [])
        await other.tap(MAIN)
        assert await cards(other) == hand
        await asha.wait_for_selector(".banner :text('Asha said yes.')")


async def test_a_host_whose_browser_was_closed_holds_nobody_up(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        ravi, asha = (
            await join(await phone(2), home.url, "Ravi"),
            await join(await phone(3), home.url, "Asha"),
        )
        await ravi.context.close()
        await asha.tap(MAIN)
        await asha.wait_for_selector(".play")


async def test_a_television_that_is_loaded_three_times_is_one_watcher(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        asha, television = await join(await phone(2), home.url, "Asha"), await phone(3)
        for _ in range(3):
            await television.goto(f"{home.url}?watch")
            await television.wait_for_selector(".lobby")
        await choose(asha, "Remove someone")
        await asha.wait_for_selector(".sheet :text('Who has gone home?')")
        assert await asha.locator(".choice").count() == 1


@pytest.mark.parametrize(("count", "has_sockets"), [(20, True), (100, True), (100, False)])
async def test_many_presets_with_gujarati_names_all_come_back(home, phone, tmp_path, count, has_sockets):
    names = [f"દાદીમાના ઘરના જૂના નિયમો છે {number}" for number in range(count)]
    presets = (Preset(name, make_rules(target=6 + number % 90)) for number, name in enumerate(names))
    profile = {f"presets/{preset.name}": encode(preset).decode() for preset in presets}
    assert len(json.dumps(profile, ensure_ascii=False).encode()) > 8 * 1024
    async with home.server(tmp_path):
        page = await with_storage(await phone(), profile)
        if not has_sockets:
            await page.add_init_script("window.WebSocket = undefined")
        await join(page, home.url, "નાની")
        await page.reload()
        await page.tap("[data-key=choose_rule]")
        await page.tap(".choice:has-text('Preset')")
        await page.wait_for_selector(".choice:has-text('દાદીમાના')")
        assert await page.locator(".choice:has-text('દાદીમાના')").count() == count


async def test_a_phone_and_a_server_left_by_release_2_go_on_in_mid_round(home, phone, release_2, tmp_path):
    """The release's terminal client is given the token, since its page cannot be served any more."""
    async with server_process(tmp_path / "host", *EASY, env=release_2.environment) as old:
        await press_enter(3, tmp_path / "asha", old.address, **release_2.variables)
    store = FileStore(tmp_path / "asha")
    (token,), server = store.read_all("seats", SeatToken), store.read("server", (), LastServer).id
    profile = {
        f"seats/{server}/asha": json.dumps({"person": token.person, "token": token.token, "password": None}),
        f"seated/{server}": '{"watching":false}',
        "settings": '{"name":"Asha","language":"gu","text_size":"large"}',
    }
    async with home.server(tmp_path / "host"):
        page = await with_storage(await phone(), profile)
        await page.goto(home.url)
        await page.wait_for_selector("html[lang=gu].text-large .play")
        await until(
            page, f"document.querySelector('[data-card]') || document.querySelector('{MAIN}')?.click()"
        )
        assert len(await cards(page)) == 11


async def test_the_first_screen_fits_and_finds_one_of_five_hundred(home, phone, tmp_path):
    enrol(tmp_path, [*(f"Cousin {number}" for number in range(499)), "Zubin Mama"])
    async with home.server(tmp_path):
        page = await phone()
        await page.goto(home.url)
        await page.wait_for_selector("[data-person]")
        assert await axe(page) == []
        for size in ("largest", "normal"):
            await page.evaluate(f"document.documentElement.className = 'text-{size}'")
            for width, height in ((640, 360), (768, 1024), (360, 640)):
                await page.set_viewport_size({"width": width, "height": height})
                needed = "[data-person]:nth-child(-n+3), input[name=name], [data-main]"
                assert await page.evaluate(OUT_OF_SIGHT, needed) == [], (size, width, height)
        await page.fill("input[name=name]", "MAMA")
        assert await page.locator("[data-person]").all_inner_texts() == ["Zubin Mama"]
        await page.tap("[data-person='Zubin Mama']")
        assert await page.inner_text(MAIN) == "Continue as Zubin Mama"
        await page.tap(MAIN)
        await page.wait_for_selector(".banner :text('Nobody here can say that you are Zubin Mama.')")


async def test_a_newcomer_needs_a_name_and_one_tap_and_changes_their_face(home, phone, tmp_path):
    enrol(tmp_path, FAMILY)
    async with home.server(tmp_path):
        page = await join(await phone(), home.url, "Dev")
        await page.tap(".seat.own")
        await page.tap("[data-key=face]")
        await page.wait_for_selector(".sheet .portrait")
        assert await axe(page) == []
        await page.tap(".sheet .portrait:has-text('Owl')")
        await page.wait_for_selector(".seat.own img[src$='#owl']")
        await choose(page, "Leave the table")
        await page.wait_for_selector("[data-person=Dev][aria-pressed=true] img[src$='#owl']")
        assert await page.inner_text(MAIN) == "Continue as Dev"


async def test_a_double_tap_answers_one_question_and_confirms_nothing(home, phone, tmp_path):
    async def tap_twice(selector, then):
        """The second tap lands on whatever the first has brought up."""
        await asha.tap(selector, trial=True)
        await asha.clock.pause_at(await asha.evaluate("Date.now() / 1000 + 0.5"))
        await asha.tap(selector, force=True)
        box = await (await asha.wait_for_selector(then)).bounding_box()
        await asha.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        await asha.clock.resume()

    enrol(tmp_path, FAMILY)
    async with home.server(tmp_path):
        asha = await phone(2)
        await asha.clock.install()
        await join(asha, await owner_link(home, tmp_path), "Dev")
        for name in ("Nani", "Ravi"):
            await pick(await phone(3), home.url, name)
        await tap_twice("[data-key=yes]", ".notice:has-text('really Ravi') [data-key=yes]")
        await choose(asha, "Family")
        await asha.wait_for_selector(".choice:has-text('Let in everyone'):has-text('Ravi')")
        await asha.tap(".choice:has-text('Mohan')")
        await tap_twice(".choice:has-text('Forget Mohan')", ".choice:has(:text-is('Yes'))")
        await asha.tap(".choice:has(:text-is('No'))")
        await asha.wait_for_selector(".choice:has-text('Forget Mohan')")


async def test_the_owners_link_leaves_the_address_and_outlasts_a_reload(home, phone, tmp_path):
    async with home.server(tmp_path, "--password", "chai"):
        page, link = await phone(), await owner_link(home, tmp_path)
        await page.goto(home.url)
        await page.wait_for_selector(".entry")
        await page.goto(link)  # only the part after the # differs
        await page.wait_for_selector("text=will be the owner's")
        assert page.url == home.url
        await join(page, home.url, "Asha")
        await choose(page, "Family")
        await page.wait_for_selector(".sheet .choice:has-text('Asha') .face")
        assert await axe(page) == []
        assert link.partition("=")[2] not in await page.evaluate("JSON.stringify(localStorage)")


async def test_behind_a_password_the_faces_follow_it_and_typing_searches_them(home, phone, tmp_path):
    enrol(tmp_path, FAMILY)
    async with home.server(tmp_path, "--password", "chai"):
        page = await phone()
        await page.goto(home.url)
        await page.tap(MAIN)
        await page.fill(".sheet input", "chai")
        assert await page.locator(".portrait").count() == 0
        await page.tap(MAIN)
        await page.wait_for_selector(".portrait")
        await page.keyboard.type("ee")
        assert sorted(await page.locator(".portrait").all_inner_texts()) == ["Leela", "Meena"]
        await page.tap(".portrait:has-text('Leela')")
        await page.wait_for_selector(".banner :text('that you are Leela')")


async def test_a_server_that_stops_does_not_first_say_that_a_phones_player_is_away(home, phone, tmp_path):
    async with home.server(tmp_path) as server:
        await join(await phone(), home.url, "Ravi")
        command = *home.host.prefix, BIN / "mendikot-client", f"{HOST}:{PORT}", "--plain", "--no-discovery"
        laptop = await asyncio.create_subprocess_exec(
            *command, "--name", "Asha", "--data-dir", tmp_path / "asha", stdin=PIPE, stdout=PIPE
        )
        try:
            await laptop.stdout.readuntil(b"Ravi")
            await server.stop(signal.SIGINT)
            assert b"away" not in await laptop.stdout.readuntil(b"closed")
        finally:
            laptop.kill()
            await laptop.communicate()


async def test_a_tab_left_at_the_first_screen_knows_who_has_joined_in_another(home, phone, tmp_path):
    async with home.server(tmp_path):
        first = await phone()
        await first.goto(home.url)
        await first.wait_for_selector(".entry")
        await join(await first.context.new_page(), home.url, "Dev")
        await first.wait_for_selector("[data-person=Dev][aria-pressed=true]")
        await first.tap(MAIN)
        await first.wait_for_selector(".lobby")
        assert "Dev 2" not in await first.inner_text(".lobby")
