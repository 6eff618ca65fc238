"""Keeping score at a kitchen table, in a browser."""

from tests.support.browser import MAIN, axe, choose, join
from tests.support.screens import LANDSCAPE, ZOOMED, measured, resize


async def test_a_round_takes_two_taps_is_corrected_and_outlasts_a_kill(home, phone, tmp_path):
    page = await measured(phone)
    scores = page.locator(".pad-teams section > b")
    async with home.server(tmp_path):
        await join(page, home.url, "Asha")
        await choose(page, "Keep score for real cards")
        await page.tap(".sheet button:has-text('Start keeping score')")
        await page.wait_for_selector(".scorepad h1:has-text('deals round 1')")
        await page.tap(MAIN)
        await page.locator(".sheet button:has-text('3 tens')").first.tap()
        await page.wait_for_selector(".scorepad li:has-text('Asha and Player 3: 3 tens. Entered by Asha.')")
        assert await scores.all_inner_texts() == ["1", "0"]
        await page.tap("[data-key=correct_round]")
        await page.tap(".sheet button:has-text('Round 1')")
        await page.locator(".sheet button:has-text('Every trick')").last.tap()
        await page.wait_for_selector(".scorepad li:has-text('Corrected by Asha.')")
    async with home.server(tmp_path):
        await page.reload()
        await page.wait_for_selector(".scorepad h1:has-text('deals round 2')")
        assert (await scores.all_inner_texts(), await axe(page)) == (["0", "3"], [])
        for size in (ZOOMED, LANDSCAPE):
            await resize(page, *size, text="largest")
            assert await page.evaluate("faultsOfFit()") == []
