"""The QR code that takes a phone to the page."""

import os
import sys
from collections.abc import Iterator, Sequence
from itertools import groupby, zip_longest
from typing import TextIO

MARGIN = 4  # light modules on every side, without which many cameras fail

# These are outside the sixteen colours that a theme may change, since an inverted code does not scan.
_BLACK_ON_WHITE = "\x1b[38;5;16;48;5;231m"
_WHITE_ON_BLACK = "\x1b[38;5;231;48;5;16m"
_WINDOWS_OBEYS_ESCAPES = 7  # processed output, wrapping, and virtual terminal processing
_RESET = "\x1b[0m"
_HALF_BLOCKS = {("0", "0"): " ", ("1", "0"): "▀", ("0", "1"): "▄", ("1", "1"): "█"}
_ON_BLACK = {"▀": "▄", "█": " "}


def qr_modules(text: str) -> tuple[str, ...]:
    """Give rows of "1" for dark and "0" for light, with the margin.

    An IPv4 page takes 33, or 37 with a key.
    """
    import segno  # most runs draw no code

    # segno.make might choose a Micro QR code, which phones do not read.
    code = segno.make_qr(text, error="L")
    return tuple("".join(map(str, row)) for row in code.matrix_iter(border=MARGIN))


def half_blocks(modules: Sequence[str]) -> tuple[str, ...]:
    """Put two rows in each line of text. The caller shows a line by its `painted` parts."""
    pairs = zip_longest(modules[::2], modules[1::2], fillvalue="0" * len(modules))
    return tuple("".join(_HALF_BLOCKS[cell] for cell in zip(*pair, strict=True)) for pair in pairs)


def painted(line: str) -> Iterator[tuple[str, bool]]:
    """Split a line into parts, each with whether it is white on black instead of black on white.

    Terminal on macOS leaves a gap above each line of glyphs, so a cell's top module is its background.
    """
    for on_black, cells in groupby(line, _ON_BLACK.__contains__):
        yield "".join(_ON_BLACK.get(cell, cell) for cell in cells), on_black


def terminal_qr(modules: Sequence[str]) -> tuple[str, ...]:
    """Give lines that are ready to print, with their colours."""
    return tuple(
        "".join((_WHITE_ON_BLACK if on_black else _BLACK_ON_WHITE) + part for part, on_black in painted(line))
        + _RESET
        for line in half_blocks(modules)
    )


def can_show_qr(stream: TextIO | None) -> bool:
    """Whether this is a terminal that draws blocks in the colours asked for. Windows is first told to."""
    if stream is None or not stream.isatty() or os.environ.get("TERM") in ("dumb", "unknown"):
        return False
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        console = ctypes.c_void_p(msvcrt.get_osfhandle(stream.fileno()))
        return bool(ctypes.windll.kernel32.SetConsoleMode(console, _WINDOWS_OBEYS_ESCAPES))
    return stream.encoding.lower().startswith("utf")
