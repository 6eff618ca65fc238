"""The lines of standard input. They are read by a thread, so everything here may block."""

import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from ..streams import is_terminal

MAX_LINE_BYTES = 4096
INTERRUPT_SECONDS = 0.3  # for the main thread to hear of the Ctrl-C that ended a read

# A terminal that edits the line itself leaves arrows, Alt keys and the like in it, as it would send them.
_KEY_SEQUENCE = re.compile(r"\x1b+(?:\[\[?[0-?]*[ -/]*[@-~]|O[\d;]*[@-~]|[bf])")


def input_lines(interrupted: threading.Event) -> Iterator[str]:
    """`interrupted` is set at each Ctrl-C that the program outlives."""
    if sys.stdin is None:
        return
    # A buffer of its own: a thread that holds the lock of sys.stdin's would abort Python's exit.
    with suppress(OSError, ValueError), open(sys.stdin.fileno(), "rb", closefd=False) as stream:
        read: Callable[[], bytes] = partial(stream.readline, MAX_LINE_BYTES)
        if sys.platform == "win32" and is_terminal(sys.stdin):
            read = partial(console_line, read, interrupted)
        while line := read():
            yield _KEY_SEQUENCE.sub("", _decode(line))


def console_line(read: Callable[[], bytes], interrupted: threading.Event) -> bytes:
    """Read a line from a Windows console, which is empty only at the true end of the input."""
    while True:
        interrupted.clear()
        # Off the main thread, a read that Ctrl-C cancels looks like the end (CPython issue 130323).
        if (line := read()) or not interrupted.wait(INTERRUPT_SECONDS):
            return line


def _decode(line: bytes) -> str:
    """A piped file is usually UTF-8 even on Windows, but an older terminal types in its locale's encoding."""
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        return line.decode(sys.stdin.encoding, errors="replace")
