"""Standard input and output, where Windows and simple terminals differ from the rest."""

import errno
import os
import re
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import TextIO

MAX_LINE_BYTES = 4096
INTERRUPT_SECONDS = 0.3  # for the main thread to hear of the Ctrl-C that ended a read

# A terminal that edits the line itself leaves arrows, Alt keys and the like in it, as it would send them.
_KEY_SEQUENCE = re.compile(r"\x1b+(?:\[\[?[0-?]*[ -/]*[@-~]|O[\d;]*[@-~]|[bf])")

_ECHO_INPUT = 0x4  # in the mode of a Windows console


def input_lines(interrupted: threading.Event) -> Iterator[str]:
    """This blocks, so a thread calls it. `interrupted` is set at each Ctrl-C that the program outlives."""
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


def is_terminal(stream: TextIO | None) -> bool:
    if stream is None or not stream.isatty():
        return False
    return sys.platform != "win32" or _console_mode(stream) is not None  # there NUL claims to be one too


def takes_escapes() -> bool:
    """Whether standard output acts on escape sequences, and would not print them."""
    return is_terminal(sys.stdout) and os.environ.get("TERM") not in ("dumb", "unknown")


def write_out(text: str) -> None:
    """Write and flush. Raises BrokenPipeError if the reader has gone, which Windows calls EINVAL."""
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        if sys.platform == "win32" and error.errno == errno.EINVAL:
            raise BrokenPipeError from error
        raise


if sys.platform == "win32":
    import ctypes
    import msvcrt

    def _handle(stream: TextIO) -> ctypes.c_void_p:
        return ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))

    def _console_mode(stream: TextIO) -> int | None:
        mode = ctypes.c_ulong()
        return (
            mode.value if ctypes.windll.kernel32.GetConsoleMode(_handle(stream), ctypes.byref(mode)) else None
        )

    @contextmanager
    def without_echo() -> Iterator[None]:
        """Standard input must be a terminal."""
        mode = _console_mode(sys.stdin) or 0
        ctypes.windll.kernel32.SetConsoleMode(_handle(sys.stdin), mode & ~_ECHO_INPUT)
        try:
            yield
        finally:
            ctypes.windll.kernel32.SetConsoleMode(_handle(sys.stdin), mode)

else:
    import signal
    import termios
    from contextlib import suppress

    @contextmanager
    def without_echo() -> Iterator[None]:
        """Standard input must be a terminal."""
        shown, hidden = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
        hidden[3] &= ~termios.ECHO

        def hide(*_: object) -> None:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, hidden)

        before = signal.signal(signal.SIGCONT, hide)  # after Ctrl-Z, the shell has turned the echo on
        hide()
        try:
            yield
        finally:
            signal.signal(signal.SIGCONT, before)
            with suppress(termios.error):  # the terminal has closed
                termios.tcsetattr(sys.stdin, termios.TCSANOW, shown)
