"""Reads lines from standard input, and writes rendered text to standard output."""

import asyncio
import math
import shutil
import signal
import sys
import textwrap
import threading
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType

from mendikot_player.core.errors import QuitError
from mendikot_player.text import Renderer, Text, msg
from mendikot_protocol.text import printable

from ..streams import input_lines, is_terminal, takes_escapes, without_echo, write_out

LINES_AHEAD = 64  # read from a pipe before they are wanted
PASTE_SECONDS = 0.05  # lines that come this close together were pasted together
LEAST_SCROLL = 60  # lines, since a simple terminal may not know its own height
SECOND_INTERRUPT_SECONDS = 10


class Console:
    def __init__(self, renderer: Renderer) -> None:
        self.renderer = renderer
        self.typed = is_terminal(sys.stdin)  # by a person, as it happens
        self.lines: deque[str] = deque()
        self.ended = False
        self.tables: list[object] = []  # a practice table may be played on top of the real one
        self.wake = asyncio.Event()  # set for input, and by anyone else with news for the reader
        self.prompt_showing = False  # the last thing shown is still a prompt
        self._on_alternate_screen = False
        self._has_scrolled = False
        self._interrupted = threading.Event()
        # On Windows a read keeps the echo that it began with. So away from a table, where a password
        # may be the next thing asked for, a person's next line is not read until it is wanted.
        self._reader_waits, self._next_read = self.typed, threading.Semaphore(0 if self.typed else 1)
        self._room = threading.Semaphore(LINES_AHEAD)
        # A thread, since Windows cannot wait on standard input, nor any system on a file.
        threading.Thread(target=self._read, args=(asyncio.get_running_loop(),), daemon=True).start()

    def say(self, text: Text) -> None:
        self.end_prompt()
        line = printable(self.renderer.text(text))
        if sys.stdout.isatty():  # which would otherwise break it in the middle of a word
            columns = shutil.get_terminal_size().columns
            line = textwrap.fill(line, columns, break_long_words=False, break_on_hyphens=False)
        self.write(f"{line}\n")

    def prompt(self, text: Text) -> None:
        self.end_prompt()
        self.write(f"{printable(self.renderer.text(text))}> ")
        self.prompt_showing = True

    def end_prompt(self) -> None:
        if self.prompt_showing:
            self.prompt_showing = False
            self.write("\n")

    def write(self, text: str) -> None:
        write_out(text)

    def control(self, sequence: str) -> None:
        """Send an escape sequence to a terminal. On Windows, prompt_toolkit sets the mode that it needs."""
        if takes_escapes():
            from prompt_toolkit.output import create_output

            output = create_output()
            output.write_raw(sequence)
            output.flush()
        elif sequence == "\a" and is_terminal(sys.stdout):
            self.write(sequence)

    def take(self, strip: bool = True) -> str:
        self._room.release()
        if self.prompt_showing and not (self.typed and sys.stdout.isatty()):
            self.write("\n")  # in place of the echo of Enter
        self.prompt_showing = False
        return self.lines.popleft().strip(None if strip else "\r\n")

    async def wait(self) -> None:
        """Wait for input or `wake`. Raises QuitError once all the input has been taken."""
        if self.ended and not self.lines:
            raise QuitError
        self._read_on()
        self.wake.clear()
        await self.wake.wait()

    async def read(self, prompt: Text, strip: bool = True) -> str:
        self.prompt(prompt)
        while not self.lines:
            await self.wait()
            if not self.prompt_showing:  # something was said meanwhile
                self.prompt(prompt)
        return self.take(strip)

    async def read_lines(self, prompt: Text) -> list[str]:
        """Read a line and those that were pasted with it. A tab at the start of one is an empty cell."""
        lines = [await self.read(prompt, strip=False)]
        while self.typed:
            await asyncio.sleep(PASTE_SECONDS)
            if not self.lines:
                break
            while self.lines:
                lines.append(self.take(strip=False))
        return lines

    async def read_secret(self, prompt: Text) -> str:
        if not self.typed:
            return await self.read(prompt)
        with without_echo():
            line = await self.read(prompt)
        if sys.stdout.isatty():
            self.write("\n")  # in place of the echo of Enter
        return line

    async def with_rest_of_paste(self, line: str) -> str:
        """Join a line of chat with those that were pasted with it, which would otherwise be commands."""
        while self.typed:
            await asyncio.sleep(PASTE_SECONDS)
            if not self.lines:
                break
            while self.lines:
                line = f"{line} {self.take()}".strip()
        return line

    def forget_typing(self) -> None:
        """Keys pressed before a question was asked are no answer to it. A script's lines are."""
        while self.typed and self.lines:
            self.take()

    @contextmanager
    def interrupt_means(self, line: str) -> Iterator[None]:
        """A person's Ctrl-C counts as typing this line. A second one soon after ends the program."""
        loop, last = asyncio.get_running_loop(), -math.inf

        def interrupted(number: int, frame: FrameType | None) -> None:
            nonlocal last
            if self.typed and loop.time() - last > SECOND_INTERRUPT_SECONDS:
                last = loop.time()
                self._interrupted.set()
                loop.call_soon_threadsafe(self._arrived, line)
            elif callable(before):
                before(number, frame)

        before = signal.signal(signal.SIGINT, interrupted)
        try:
            yield
        finally:
            signal.signal(signal.SIGINT, before)

    def wipe(self) -> None:
        """Leave nothing of a hand on the terminal: use its alternate screen, and clear that."""
        if takes_escapes():
            self.control("\x1b[?1049h" * (not self._on_alternate_screen) + "\x1b[H\x1b[J\x1b[3J")
            self._on_alternate_screen, self.prompt_showing = True, False
        elif self.typed or is_terminal(sys.stdout):
            self._scroll_away()

    def close(self) -> None:
        with suppress(OSError):
            if self._on_alternate_screen:
                self.wipe()
                self.control("\x1b[?1049l")
            self.end_prompt()
        self._on_alternate_screen = False

    def _scroll_away(self) -> None:
        """This is all that can be done on a terminal that cannot erase, or on one behind a pipe."""
        self.prompt_showing = False
        self.write("\n" * max(LEAST_SCROLL, shutil.get_terminal_size().lines))
        if not self._has_scrolled:
            self.say(
                msg("This terminal cannot erase, so cards only scroll out of sight. Do not scroll back.")
            )
        self._has_scrolled = True

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        with suppress(RuntimeError):  # the loop has closed
            self._next_read.acquire()
            for line in input_lines(self._interrupted):
                self._room.acquire()
                loop.call_soon_threadsafe(self._line_read, line)
                if self.typed:
                    self._next_read.acquire()
            loop.call_soon_threadsafe(self._arrived, None)

    def _line_read(self, line: str) -> None:
        self._reader_waits = self.typed
        if self.tables:
            self._read_on()
        self._arrived(line)

    def _read_on(self) -> None:
        if self._reader_waits:
            self._reader_waits = False
            self._next_read.release()

    def _arrived(self, line: str | None) -> None:
        if line is None:
            self.ended = True
        else:
            self.lines.append(line)
        self.wake.set()


def numbered(line: str, choices: int) -> int | None:
    """The index of the choice that a line names by its number. An empty line names the first."""
    number = line.rstrip(").") or "1"
    return int(number) - 1 if number.isdecimal() and len(number) < 4 and 0 < int(number) <= choices else None
