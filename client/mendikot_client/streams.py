"""Standard input and output, where Windows and simple terminals differ from the rest."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO

_ECHO_INPUT = 0x4  # in the mode of a Windows console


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
