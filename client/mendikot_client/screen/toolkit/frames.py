"""When the screen is drawn: once for all that a key brings about, and now and then for its clocks."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

IDLE_SECONDS = 0.5  # for clocks, and notices that fade
# Long enough for a server nearby to answer, and short enough that a slow one cannot make a key feel slow.
SETTLE_SECONDS = 0.006


class Frames:
    """`settled` returns once no answer is on its way that would put a frame out of date."""

    def __init__(self, draw: Callable[[], None], settled: Callable[[], Awaitable[None]]) -> None:
        self.held = asyncio.Lock()  # while a key is being acted on
        self._draw, self._settled = draw, settled
        self._wanted = asyncio.Event()

    def request(self) -> None:
        self._wanted.set()

    async def run(self) -> None:
        while True:
            await _at_most(IDLE_SECONDS, self._wanted.wait())
            async with self.held:
                await _at_most(SETTLE_SECONDS, self._settled())
            self._wanted.clear()
            self._draw()


async def _at_most(seconds: float, wait: Awaitable[object]) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            await wait
