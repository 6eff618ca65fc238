"""Takes input from prompt_toolkit as it was sent, and hands on the keys that came together as one burst.

prompt_toolkit splits a sequence that it does not know into Esc and letters, so its keys are joined again and
read afresh. A terminal without bracketed paste marks a paste in no way, but nobody types as fast as a burst.
"""

import asyncio
from collections.abc import Callable, Sequence

from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys

from .sequences import read_keys

BURST_SECONDS = 0.02  # the longest gap inside a paste. A single key never waits for it
UNFINISHED_SECONDS = 0.2  # for the rest of a sequence that a slow line has cut in two
MOST_TYPED_AT_ONCE = 5  # different characters; a key that is held down repeats only one

_NOT_KEYS = (Keys.Vt100MouseEvent, Keys.WindowsMouseEvent, Keys.CPRResponse, Keys.SIGINT)
_AS_TEXT = {"enter": "\n", "tab": "\t"}


class Keyboard:
    def __init__(self, on_keys: Callable[[list[str]], None], on_paste: Callable[[str], None]) -> None:
        self._on_keys, self._on_paste = on_keys, on_paste
        self._sent = ""  # what has not been read as keys yet
        self._burst: list[str] = []
        self._next: asyncio.Handle | None = None

    def bindings(self) -> KeyBindings:
        bindings = KeyBindings()
        for key in Keys:
            if key not in _NOT_KEYS:
                bindings.add(key, eager=key is not Keys.Any)(self._take)
        return bindings

    def flush(self) -> None:
        """Hand on what has come so far, so that it keeps its place before a click or a paste."""
        self._burst += read_keys(self._sent)[0]
        burst, self._burst, self._sent = self._burst, [], ""
        if burst:
            self._on_keys(burst)

    def _take(self, event: KeyPressEvent) -> object:
        if event.key_sequence[0].key is Keys.BracketedPaste:
            self.flush()
            self._on_paste(event.data)
        else:
            self._sent += event.data
            self._then(asyncio.get_running_loop().call_soon(self._read))  # after all that came with it
        return NotImplemented  # or prompt_toolkit would redraw before the key has been acted on

    def _read(self) -> None:
        keys, self._sent = read_keys(self._sent)
        self._burst += keys
        if self._sent or sum(len(key) == 1 for key in self._burst) > 1:
            wait = UNFINISHED_SECONDS if self._sent else BURST_SECONDS
            self._then(asyncio.get_running_loop().call_later(wait, self.flush))
        else:
            self.flush()

    def _then(self, step: asyncio.Handle) -> None:
        if self._next:
            self._next.cancel()
        self._next = step


def as_text(burst: Sequence[str]) -> str:
    return "".join(_AS_TEXT.get(key, key) for key in burst)


def pasted_lines(burst: Sequence[str]) -> str | None:
    """The burst as text, if it is nothing else and goes on after a line break."""
    if not all(len(key) == 1 or key in _AS_TEXT for key in burst):
        return None
    text = as_text(burst).rstrip("\n")
    return text if "\n" in text else None


def is_prose(burst: Sequence[str]) -> bool:
    """Whether the burst starts with a letter, and has too many characters to have been typed."""
    first = burst[0]
    return len(first) == 1 and first.isalpha() and len({k for k in burst if len(k) == 1}) > MOST_TYPED_AT_ONCE
