"""Keeping the host's laptop from idling to sleep while a game is in play."""

import asyncio
import logging
import threading
import warnings
from collections.abc import Callable

log = logging.getLogger(__name__)

CHECK_SECONDS = 5


async def stay_awake(in_play: Callable[[], bool], screen: bool = False) -> None:
    """Hold off sleep, and with `screen` the screen saver, whenever `in_play` is true, until cancelled."""
    while True:
        await asyncio.sleep(CHECK_SECONDS)
        if in_play():
            over = threading.Event()
            # wakepy may talk to the desktop for seconds, and must be released on the thread that started it.
            threading.Thread(target=_hold, args=(over, screen), daemon=True).start()
            try:
                while in_play():
                    await asyncio.sleep(CHECK_SECONDS)
            finally:
                over.set()


def _hold(over: threading.Event, screen: bool) -> None:
    try:
        from wakepy import keep

        warnings.filterwarnings("ignore", module="wakepy")
        with (keep.presenting if screen else keep.running)(on_fail="pass"):
            over.wait()
    except Exception as error:
        log.info("This system cannot be kept awake (%s).", error)
