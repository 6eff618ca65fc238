"""The result of a match in Chromium, and its picture."""

import struct

from tests.support.browser import axe, join, tap_through, until

NAME = "<i>નાની</i>"
CAN_SHARE = """navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => { window.shared = [file.name, file.type, file.size]; };"""
LOADED = "performance.getEntriesByType('resource').some((file) => file.name.includes('/picture/'))"


async def test_a_result_shows_faces_and_tens_and_its_picture_is_saved_or_shared(home, phone, tmp_path):
    async with home.server(tmp_path, "--bots", "easy", "--target", "1"):
        await tap_through(page := await join(await phone(), home.url, NAME))
        assert await page.locator(".result .team-name").all_inner_texts() == ["Us", "Them"]
        assert await page.locator(".result .faces .face").count() == 4
        assert await page.locator(".result .caught .rank-T").count() == 4
        assert (await page.inner_text(".result .won .points")).startswith("0 → ")
        assert await page.locator(".result .moment .card").count() > 0
        assert await page.locator(".result table").count() == 0
        assert await axe(page) == []
        assert not await page.evaluate(LOADED)

        await page.tap("[data-key=save_picture]")
        await page.wait_for_selector(".picture img")
        assert await page.evaluate(LOADED)
        assert await page.locator(".picture button").all_inner_texts() == ["Save"]
        assert await axe(page) == []
        async with page.expect_download() as saving:
            await page.tap(".picture button")
        download = await saving.value
        png = (await download.path()).read_bytes()

        await page.add_init_script(CAN_SHARE)
        await page.reload()
        await page.tap(".picture button:has-text('Share')")
        name, kind, size = await (await until(page, "window.shared")).json_value()
    assert name.endswith(".png") and kind == "image/png" and size > 50_000
    assert download.suggested_filename.startswith("mendikot_2") and download.suggested_filename.endswith(
        ".png"
    )
    assert png.startswith(b"\x89PNG") and struct.unpack(">I", png[16:20]) == (1080,)
    assert len(png) > 50_000  # a blank one takes a few thousand bytes


async def test_a_catch_flashes_one_ten_or_several_as_it_is(home, phone, tmp_path):
    flashes = """async (catches) => {
      const { factsPanel } = await import("/table/facts.js");
      const news = document.createElement("div");
      const panel = factsPanel(news);
      const trump = { brief: [], notes: [] };
      return catches.map((tens) => {
        panel.draw({ score: null, us: 0, where: [[]] }, { facts: { trump, tens, tricks: [0, 0] } });
        return news.querySelector(".flash")?.lastChild.textContent;
      });
    }"""
    async with home.server(tmp_path):
        page = await join(await phone(lively=True), home.url, NAME)
        catches = [[[], []], [["TS"], []], [["TS"], ["TH", "TC", "TD"]]]
        assert await page.evaluate(flashes, catches) == [None, "A ten!", "Tens!"]


async def test_only_someone_with_a_seat_is_told_that_it_is_safe(home, phone, tmp_path):
    async with home.server(tmp_path):
        player, watcher = await join(await phone(), home.url, NAME), await phone()
        await watcher.goto(f"{home.url}?watch")
        await watcher.wait_for_selector(".lobby")
    assert await player.inner_text("#status .warn") == "Connection lost. Trying again… Your seat is safe."
    assert await watcher.inner_text("#status .warn") == "Connection lost. Trying again…"
