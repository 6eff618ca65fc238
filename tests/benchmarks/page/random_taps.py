"""The long form of the random taps: every start, at every size, with the largest text.

    python -m tests.benchmarks.page.random_taps [--seed N] [--steps N] [--turns N] [--pictures DIR]

One turn walks from each start at each size. The languages and the numbers of seats rotate, so five turns give
every start every language at every size. The house rules are drawn. At its own size, a television follows a
phone's walk. It prints each fault, and how many screens of each kind were checked.
"""

import argparse
import asyncio
import shutil
import sys
import tempfile
from collections import Counter
from pathlib import Path
from random import Random

from playwright.async_api import async_playwright

from tests.support.browser import PHONE
from tests.support.process import server_process
from tests.support.screens import SIZES
from tests.support.tapping import STARTS, Tapper

LANGUAGES = ("en", "gu", "mr", "hi", "zh")
SEATS = (4, 6, 8)
RULES = (
    "",
    "--game dehla-pakad",
    "--trump band",
    "--trump call --minutes 30",
    "--trump band-ask",
    "--trump open",
)
STEPS_BETWEEN_VISITS = 15  # a new visit puts back the language and the text size


class Walk:
    def __init__(self, options, seen, start, size, language, seats):
        self._options, self._seen, self._start, self._size = options, seen, STARTS[start], size
        self._language, self._seats = language, seats
        self.name, self.faults = f"{start}-{size}-{language}-{seats}", []
        self._rng = Random(f"{options.seed} {self.name}")

    async def run(self, browser):
        flags = ["--bots", "easy", *self._start.flags]
        if "--evening" not in flags:
            rules = self._rng.choice(RULES).split()
            flags += ["--players", self._seats, *(rules[:2] if "--deals" in flags else rules)]
        with tempfile.TemporaryDirectory() as folder:
            async with server_process(folder, *flags) as server:
                url, follows = f"http://{server.address}/?lang={self._language}", self._size == "television"
                television = await self._tapper(browser, f"{url}&watch", self._size) if follows else None
                tapper = await self._tapper(browser, url, "phone" if follows else self._size)
                try:
                    await self._walk(tapper, television)
                except Exception as error:
                    self.faults.append(f"stuck after {tapper.steps[-5:]}: {error!r}")
                    await self._picture(tapper.page, "stuck")
                for one in filter(None, (tapper, television)):
                    self.faults += one.faults
                    await one.page.context.close()

    async def _walk(self, tapper, television):
        await tapper.follow(self._start.way)
        for number in range(1, self._options.steps + 1):
            if television:
                await television.check("follow")
            await (tapper.step() if number % STEPS_BETWEEN_VISITS else tapper.return_to_page())

    async def _tapper(self, browser, url, size):
        async def note(kind, faults):
            self._seen[size, kind] += 1
            if faults or self._seen[size, kind] == 1:
                await self._picture(page, f"{size}-{kind}-{len(tapper.steps)}{'-fault' * bool(faults)}")

        viewport = dict(zip(("width", "height"), SIZES[size], strict=True))
        page = await (await browser.new_context(**PHONE | {"viewport": viewport})).new_page()
        page.on("pageerror", lambda error: self.faults.append(f"thrown: {error.stack}"))
        tapper = Tapper(page, url, self._rng, note)
        await tapper.open(text_size="largest")
        return tapper

    async def _picture(self, page, label):
        if self._options.pictures:
            await page.screenshot(path=self._options.pictures / f"{self.name}-{label}.png")


async def main(options):
    seen, faults = Counter(), 0
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium-headless-shell"))
        for turn in range(options.seed, options.seed + options.turns):
            for row, start in enumerate(options.starts):
                for column, size in enumerate(options.sizes):
                    place = turn + row + column
                    walk = Walk(options, seen, start, size, LANGUAGES[place % 5], SEATS[place % 3])
                    await walk.run(browser)
                    faults += len(walk.faults)
                    print(walk.name, *walk.faults, sep="\n    ", flush=True)
    for size in SIZES:
        print(f"{size}:", ", ".join(f"{kind} {n}" for (at, kind), n in sorted(seen.items()) if at == size))
    print(f"{seen.total()} screens checked, {faults} faults")
    return bool(faults)


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    for flag, default in (("--seed", 0), ("--steps", 30), ("--turns", 1)):
        parser.add_argument(flag, type=int, default=default)
    parser.add_argument("--starts", nargs="+", choices=STARTS, default=list(STARTS))
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument(
        "--pictures", type=Path, help="a folder for a picture of each fault and kind of screen"
    )
    sys.exit(asyncio.run(main(parser.parse_args())))
