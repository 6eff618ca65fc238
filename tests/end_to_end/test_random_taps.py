"""The short form of the random taps. tests/benchmarks/page/random_taps.py is the long one."""

from random import Random

import pytest

from tests.support.browser import MAIN
from tests.support.tapping import STARTS, Tapper

STEPS = 10
# The ways to these pass through the screens of the other starts.
SHORT_FORM = ("entry", "play", "shared", "review", "podium", "lesson", "daily", "career")


@pytest.mark.parametrize("start", SHORT_FORM)
async def test_random_taps_break_nothing(home, phone, tmp_path, start):
    async with home.server(tmp_path, "--bots", "easy", *STARTS[start].flags):
        tapper = Tapper(await phone(lively=True), home.url, Random(start))
        await tapper.open()
        await tapper.follow(STARTS[start].way)
        for _ in range(STEPS):
            await tapper.step()
        assert tapper.faults == [], tapper.steps


async def test_the_checks_find_each_kind_of_fault(home, phone, tmp_path):
    spoilers = {
        "is off screen": "document.querySelector('.facts').style.marginLeft = '200px'",
        "is covered by": "document.querySelector('.buttons').style.cssText = 'translate:0 -99px; z-index:5'",
        "is clipped by": "Object.assign(document.querySelector('.talk').style, {width: 0, overflow: 'clip'})",
        "which is not offered": "document.querySelector('[data-main] .label').textContent = 'Play on'",
    }
    async with home.server(tmp_path, "--bots", "easy"):
        tapper = Tapper(page := await phone(), home.url, Random(1))
        await tapper.open()
        await tapper.follow(STARTS["play"].way)
        await page.wait_for_selector(".your-turn")
        for fault, spoiler in spoilers.items():
            await page.evaluate(spoiler)
            await tapper.check("spoil")
            assert fault in " ".join(tapper.faults)
            await page.reload()
            await page.wait_for_selector(".your-turn")
        await page.keyboard.press("ArrowRight")
        await page.evaluate("watch.socket.send = () => {}")
        await page.tap(MAIN)
        await tapper.check("press a dead button")
        assert "and sent []" in " ".join(tapper.faults)
