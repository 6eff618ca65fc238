"""Real commands in real pseudo-terminals, read through a terminal emulator."""

import asyncio
import os
import re
import select
import signal
import struct
import subprocess
import sys
import time
from asyncio.subprocess import PIPE
from contextlib import suppress
from pathlib import Path

import pyte
import pytest

from tests.support.forks import PACKAGES, Fork, run_forked

if sys.platform != "win32":
    import fcntl
    import termios

BIN = Path(sys.executable).parent
CLIENT = BIN / "mendikot-client"
PATIENCE = 30  # seconds; generous, since no test is about speed
A_ROUND = 14  # presses of Enter in --plain: one for each card, and one to start or go on

ENTER, ESC, TAB, CTRL_C = "\r", "\x1b", "\t", "\x03"
UP, DOWN, RIGHT, LEFT = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"


def environment(**changes):
    unset = ("NO_COLOR", "COLORTERM", "COLORFGBG", "LC_ALL", "COLUMNS", "LINES", "PYTHONIOENCODING")
    base = {name: value for name, value in os.environ.items() if name not in unset}
    return base | {"TERM": "xterm-256color", "LANG": "C.UTF-8"} | changes


class Terminal:
    """Use with `with`, which ends the process. It is forked where it can be, unless `afresh`."""

    def __init__(self, *command, size=(80, 24), prefix=(), afresh=False, **env):
        if sys.platform == "win32":
            pytest.skip("this needs a pseudo-terminal")
        self.screen = pyte.Screen(*size)
        self.raw, self._rows = b"", {}
        self._stream = pyte.ByteStream(self.screen)
        self.master, self.slave = os.openpty()
        self._set_size(*size)
        words = [*prefix, BIN / command[0], *map(str, command[1:])]
        if command[0] in PACKAGES and not (afresh or prefix or env):
            self.process = Fork(words, [self.slave] * 3, environment())
        else:
            streams = dict.fromkeys(("stdin", "stdout", "stderr"), self.slave)
            self.process = subprocess.Popen(words, **streams, env=environment(**env), start_new_session=True)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        for descriptor in (self.master, self.slave):
            with suppress(OSError):
                os.close(descriptor)

    @property
    def lines(self):
        """Only the rows that have changed are read again, since tests look many times a second."""
        screen = self.screen
        for y in screen.dirty:
            self._rows[y] = "".join(screen.buffer[y][x].data for x in range(screen.columns))
        screen.dirty.clear()
        return [self._rows[y] for y in range(screen.lines)]

    @property
    def text(self):
        return "\n".join(self.lines)

    def pump(self, seconds=0.0):
        """Take in what has been written, waiting this long for the first of it."""
        while select.select([self.master], [], [], seconds)[0]:
            self.feed(os.read(self.master, 65536))
            seconds = 0.003  # a frame may come in several pieces

    def feed(self, data):
        self.raw += data
        self._stream.feed(data)

    def press(self, *keys):
        for key in keys:
            os.write(self.master, key.encode())
            if key == ESC:
                self._wait_until_read()
                time.sleep(0.15)  # or it would be read as the start of the next key

    def click(self, x, y):
        self.press(f"\x1b[<0;{x + 1};{y + 1}M\x1b[<0;{x + 1};{y + 1}m")

    def click_on(self, text):
        self.wait_for(re.escape(text))
        y, line = next((y, line) for y, line in reversed(list(enumerate(self.lines))) if text in line)
        self.click(line.index(text), y)

    def choose(self, label):
        """Move down a list to a label, and press Enter."""
        self.wait_for("▸")
        while not self.shows(f"▸ {label}"):
            before = self.text
            self.press(DOWN)
            self.wait_until(lambda before=before: self.text != before, label)
        self.press(ENTER)

    def shows(self, pattern):
        return re.search(pattern, self.text)

    def wait_until(self, condition, what="a change"):
        deadline = time.monotonic() + PATIENCE
        self.pump()
        while not (found := condition()):
            assert time.monotonic() < deadline, f"Waited in vain for {what}:\n{self.text}"
            self.pump(0.02)
        return found

    def wait_for(self, pattern):
        return self.wait_until(lambda: self.shows(pattern), repr(pattern))

    def wait_for_exit(self):
        self.wait_until(lambda: self.process.poll() is not None, "the exit")
        self.pump()
        return self.process.returncode

    def hang_up(self):
        """A shell passes this on to its jobs, which killing it would leave running."""
        self.process.send_signal(signal.SIGHUP)
        self.process.wait()

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        self._set_size(columns, rows)
        self.process.send_signal(signal.SIGWINCH)

    def _wait_until_read(self):
        deadline = time.monotonic() + 2
        time.sleep(0.01)
        while any(fcntl.ioctl(self.slave, termios.FIONREAD, bytes(4))) and time.monotonic() < deadline:
            time.sleep(0.01)

    def _set_size(self, columns, rows):
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))


def client(folder, *arguments, **options):
    """A client that neither announces nor browses."""
    return Terminal("mendikot-client", "--no-discovery", "--data-dir", folder, *arguments, **options)


def run_client(folder, *arguments, typed="", **env):
    """The same, through pipes."""
    command = [CLIENT, "--no-discovery", "--data-dir", folder, *map(str, arguments)]
    if sys.platform != "win32" and not env:
        return run_forked(command, typed, environment())
    options = {"capture_output": True, "encoding": "utf-8", "errors": "replace", "timeout": 2 * PATIENCE}
    return subprocess.run(command, input=typed, env=environment(**env), **options)


async def press_enter(times, folder, *arguments, **env):
    """Asha presses Enter so many times in --plain, and then her input ends. Gives what she was told."""
    words = (*arguments, "--name", "Asha", "--plain")
    done = await asyncio.to_thread(run_client, folder, *words, typed="\n" * times, **env)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


async def start_client(prefix, folder, *arguments):
    """Start a client on some machine, with pipes that the test holds."""
    command = [*prefix, CLIENT, "--no-discovery", "--data-dir", folder, *arguments]
    return await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, env=environment())
