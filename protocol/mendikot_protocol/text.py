"""People's names and chat, made harmless to another person's terminal."""

import unicodedata
from collections.abc import Collection

from .limits import MAX_NAME_LENGTH

_JOINERS = "\u200c\u200d"  # Indic scripts and emoji are spelled with these
_UNSAFE = frozenset({"Cc", "Cf", "Cs", "Zl", "Zp"})  # controls, direction marks, surrogates, line breaks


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
    line = " ".join(unicodedata.normalize("NFC", printable(text)).split())
    return (
        line
        if any(unicodedata.category(char)[0] not in "MZ" and char not in _JOINERS for char in line)
        else ""
    )


def distinct(name: str, taken: Collection[str]) -> str:
    """Return the name, numbered if it is taken: "Ravi", or "Ravi 2" if there is a Ravi already."""
    known = {other.casefold() for other in taken}
    choice, number = name, 1
    while choice.casefold() in known:
        number += 1
        choice = f"{name[: MAX_NAME_LENGTH - 4]} {number}"
    return choice
