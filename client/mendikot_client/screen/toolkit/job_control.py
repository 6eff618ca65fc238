"""Giving the terminal to the shell at Ctrl-Z, and taking it back. Windows has no such thing."""

import asyncio
import os
import signal
import sys
from collections.abc import Callable

from prompt_toolkit.application import Application, in_terminal


async def suspend(parting_words: str) -> None:
    """Stop this program and its workers, with the terminal as it was found. Returns after `fg`."""
    if sys.platform != "win32":
        async with in_terminal():
            print(parting_words, flush=True)
            os.kill(0, signal.SIGTSTP)


def redraw_when_continued(terminal: Application[None], refresh: Callable[[], None]) -> None:
    """While this program was stopped, the shell had the terminal and set it as it likes."""

    def take_back() -> None:
        if terminal.is_running:
            terminal.input.raw_mode().__enter__()  # the mode found at the start is what is put back
            terminal.renderer.reset()
            refresh()

    if sys.platform != "win32":
        asyncio.get_running_loop().add_signal_handler(signal.SIGCONT, take_back)
