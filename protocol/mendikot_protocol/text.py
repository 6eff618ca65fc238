"""People's names and chat, made harmless to another person's terminal."""

import re
import unicodedata
from collections.abc import Collection, Container

from mendikot_shared.letters import clipped

from .limits import MAX_NAME_LENGTH

_JOINERS = "\u200c\u200d"  # Indic scripts and emoji are spelled with these
_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})  # controls, direction marks, surrogates, line breaks
# Unicode counts these as letters or symbols, but fonts draw them blank: fillers, and an empty Braille cell.
_BLANK = re.compile("[\u115f\u1160\u3164\uffa0\u2800\ufffc\U0001d159]")
# These have no width at all: the joiners, variation selectors, and code points reserved for more such.
_WIDTHLESS = re.compile("[\u034f\u200c\u200d\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff]")


def printable(text: str) -> str:
    """Remove every character that would act on a terminal instead of showing on it."""
    if text.isprintable():
        return text
    return "".join(
        " " if char.isspace() else char
        for char in text
        if char.isspace() or char in _JOINERS or unicodedata.category(char) not in _UNSAFE
    )


def tidy(text: str) -> str:
    """Return the text as one printable line, or an empty string if no part of it would show."""
    line = " ".join(unicodedata.normalize("NFC", _BLANK.sub(" ", printable(text))).split())
    shows = any(unicodedata.category(char)[0] not in "MZ" for char in _WIDTHLESS.sub("", line))
    return line if shows else ""


def name_key(name: str) -> str:
    """Return what two names share if they differ only in case, in width or in characters that do not show."""
    if name.isascii():  # every state names the bots, so the usual case must be quick
        return name.lower()
    return _WIDTHLESS.sub("", unicodedata.normalize("NFKC", name)).casefold()


def distinct(name: str, taken: Collection[str]) -> str:
    """Return the name, numbered if it is taken: "Ravi", or "Ravi 2" if there is a Ravi already."""
    return numbered(name, set(map(name_key, taken)))


def numbered(name: str, keys: Container[str]) -> str:
    """Do as `distinct` does, given the key of each name that is taken."""
    choice, number = name, 1
    while name_key(choice) in keys:
        number += 1
        choice = f"{clipped(name, MAX_NAME_LENGTH - 4)} {number}"
    return choice
