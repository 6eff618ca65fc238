"""The lobby, the menu and the dialogs in a browser: what is tapped, what fits, and what is never lost."""

import json
from functools import partial

import pytest

from tests.support.browser import MAIN, at_their_turn, choose, join, until
from tests.support.devices import enrol
from tests.support.process import EASY
from tests.support.screens import (
    LANDSCAPE,
    SCREENS,
    UPRIGHT,
    ZOOMED,
    measured,
    resize,
)

FIELD = ".sheet input"
# A keyboard leaves the page its size, and only this object says how much of it can be seen.
KEYBOARD = """(height) => {
  Object.defineProperty(visualViewport, "height", { value: height, configurable: true });
  visualViewport.dispatchEvent(new Event("resize"));
}"""
ESC_IN_AN_INPUT_METHOD = """(field) =>
  field.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", isComposing: true, bubbles: true }))"""
# The tests' pages are not secure, so the browser gives them no wake lock of its own.
WAKE_LOCK = """window.locks = new Set();
navigator.wakeLock = { async request() {
  const lock = { release: () => locks.delete(lock) };
  locks.add(lock);
  return lock;
} };"""
HIDE = """(hidden) => {
  if (hidden) locks.clear();
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
SIZE_OF = """async (src) => {
  const image = Object.assign(new Image(), { src });
  await image.decode();
  return `${image.naturalWidth}x${image.naturalHeight}`;
}"""


def seat(number):
    return f"[data-key='seat:{number}']"


async def tap(page, *selectors):
    for selector in selectors:
        await page.tap(selector)


async def test_seats_change_by_tapping_them(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        asha, ravi = await join(await phone(), home.url, "Asha"), await join(await phone(3), home.url, "Ravi")
        await ravi.tap(seat(0))
        await asha.wait_for_selector(".banner:has-text('You and Ravi have changed places')")
        await tap(asha, seat(0), seat(3))
        await ravi.wait_for_selector(f"{seat(3)}.own")
        await tap(asha, seat(2), "button:has-text('Strength')", ".choice:has-text('Club')")
        await ravi.wait_for_selector(f"{seat(2)}:has-text('club bot')")
        await asha.wait_for_selector("[data-key=shuffle]")
        await ravi.tap(seat(3))
        await ravi.wait_for_selector(".sheet .portrait")


async def test_the_menu_leaves_out_the_buttons_on_show(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        page = await join(await phone(), home.url, "Asha")
        await tap(page, "[data-key=menu]", "[data-icon=host]")
        await page.wait_for_selector(".choice")
        host = await page.locator(".choice").all_inner_texts()
        assert host == ["Rotate the partners", "Keep score for real cards", "Run a club evening", "Back"]
        await page.keyboard.press("Escape")
        await page.tap(MAIN + ":has-text('Start')")
        await page.wait_for_selector(".your-turn")
        await page.tap("[data-key=menu]")
        assert "hint" not in (await page.inner_text(".tiles")).lower()
        await page.tap("[data-icon=text_size]")
        await page.wait_for_selector("html.text-large .tile:has-text('Large')")


async def test_back_steps_out_of_the_rules_and_they_come_back_at_the_same_place(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        page = await join(await phone(lively=True), home.url, "Asha")
        await tap(page, ".rules", ".choice:has-text('Length')")
        await page.wait_for_selector(".tile")
        await page.evaluate("void (history.pushState = () => (window.pushed = true))")
        await page.go_back()
        await page.wait_for_selector(".choice:has-text('More rules')")
        await page.go_back()
        await page.wait_for_selector(".sheet", state="detached")
        assert (await page.is_visible(".lobby"), await page.evaluate("window.pushed")) == (True, None)
        await page.evaluate("delete history.pushState")

        await tap(page, ".rules", ".choice:has-text('More rules')")
        row = page.locator(".choice:has-text('Direction')")
        await row.scroll_into_view_if_needed()
        before = await row.bounding_box()
        await row.tap()
        await page.tap(".choice:has-text('on your left')")
        await page.wait_for_selector(".choice:has-text('Direction'):has(small:text-is('Clockwise'))")
        await until(page, "document.getAnimations().length === 0")
        assert await row.bounding_box() == before


@pytest.mark.parametrize(("language", "players"), [("en", 8), ("mr", 6)])
async def test_the_lobby_and_each_kind_of_dialog_fit(home, phone, tmp_path, language, players):
    ways = (
        (),
        ("[data-key=menu]",),
        ("[data-key=menu]", "[data-icon=settings]"),
        ("[data-key=menu]", "[data-icon=help]"),
        (".seat.own", "[data-key=face]"),
        (".rules", ".choice >> nth=2"),
        (".choice >> nth=3",),
        (".choice >> nth=3", ".tile >> nth=-1", ".choice >> nth=2"),
    )
    async with home.server(tmp_path, *EASY, "--players", str(players)):
        page = await join(await measured(phone), f"{home.url}?lang={language}", "Chandrakantbhai Shah")
        for way in ways:
            await tap(page, *way)
            await page.wait_for_selector("#dialog .sheet" if way else ".seat")
            for width, height in SCREENS if language == "en" else (ZOOMED, LANDSCAPE):
                await resize(page, width, height, "largest")
                assert await page.evaluate("faultsOfFit()") == [], (way, width, height)
            await resize(page, 360, 640)
            await page.keyboard.press("Escape")


async def test_a_field_and_its_button_stay_above_the_keyboard(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        page = await join(await phone(), home.url, "Asha")
        await choose(page, "Add a player")
        for width, height, seen in ((360, 640, 330), (240, 427, 210), (740, 340, 130), (768, 1024, 600)):
            await resize(page, width, height, "largest")
            await page.evaluate(KEYBOARD, seen)
            for part in (FIELD, MAIN):
                box = await page.locator(part).bounding_box()
                assert 0 <= box["y"] <= seen - box["height"], (part, width, height)


async def test_nothing_stray_loses_a_half_typed_line_or_name(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        page = await phone()
        await page.goto(home.url)
        await page.fill("input[name=name]", "Ash")
        await page.reload()
        assert await page.input_value("input[name=name]") == "Ash"
        await join(page, home.url, "Asha")

        async def write():
            await tap(page, "[data-key=react]", ".sheet button:has-text('Write your own')")
            await page.wait_for_selector(f"{FIELD}:focus")

        await write()
        await page.keyboard.type("Tea")
        await page.eval_on_selector(FIELD, ESC_IN_AN_INPUT_METHOD)
        await page.reload()
        await page.wait_for_selector(f"{FIELD}:focus")
        beside = partial(page.tap, ".backdrop", position={"x": 9, "y": 500})
        for stray in (partial(page.keyboard.press, "Escape"), page.go_back, beside):
            await page.keyboard.type("!")
            await stray()
            await page.wait_for_selector(".sheet", state="detached")
            await write()
        await page.keyboard.press("Enter")
        await page.wait_for_selector(".banner:has-text('Asha: Tea!!!')")
        await page.reload()
        await page.wait_for_selector(".banner:has-text('Asha: Tea!!!')")
        await write()
        assert await page.input_value(FIELD) == ""
        await page.keyboard.press("Escape")
        await choose(page, "Read the chat")
        await page.reload()
        await page.wait_for_selector(".sheet:has-text('Asha: Tea!!!')")


async def test_the_screen_stays_awake_only_in_play(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        page = await phone()
        await page.add_init_script(WAKE_LOCK)
        await at_their_turn(page, home.url)
        await until(page, "locks.size === 1")
        await page.evaluate(HIDE, True)
        assert await page.evaluate("locks.size") == 0
        await page.evaluate(HIDE, False)
        await until(page, "locks.size === 1")
        await choose(page, "End the match")
        await page.tap(".choice:has-text('End it')")
        await page.wait_for_selector(".lobby")
        await page.evaluate(HIDE, False)
        assert await page.evaluate("locks.size") == 0


async def test_the_browser_accepts_the_manifest_and_a_visit_fetches_no_icon(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        page, fetched = await phone(), []
        page.on("request", lambda request: fetched.append(request.url))
        await join(page, home.url, "Asha")
        assert [url for url in fetched if url.endswith(".png")] == []
        manifest = await (await page.context.new_cdp_session(page)).send("Page.getAppManifest")
        assert manifest["errors"] == []
        icons = {icon["src"]: icon["sizes"] for icon in json.loads(manifest["data"])["icons"]}
        icons[await page.get_attribute("[rel=apple-touch-icon]", "href")] = "180x180"
        assert sorted(icons.values()) == ["180x180", "192x192", "512x512"]
        for source, size in icons.items():
            assert await page.evaluate(SIZE_OF, source) == size


async def test_the_first_screen_needs_no_scrolling_and_sets_the_text_size(home, phone, tmp_path):
    page = await measured(phone)
    async with home.server(tmp_path):
        await page.goto(home.url)
        await page.tap("[data-key=text_size]")
        await page.wait_for_selector("html.text-large")
        for width, height in (UPRIGHT, ZOOMED, LANDSCAPE):
            await resize(page, width, height, "largest")
            assert await page.evaluate("faultsOfFit()") == [], (width, height)
    enrol(tmp_path, ["Asha"])
    async with home.server(tmp_path):
        await resize(page, *UPRIGHT)
        await page.tap("[data-person=Asha]")
        await resize(page, *ZOOMED)
        assert await page.eval_on_selector(".entry", "(it) => it.scrollHeight - it.clientHeight") == 0
        assert await page.evaluate("faultsOfFit()") == []
