"""Keyboards that do not type English. A terminal is told the letter and not the key, so known layouts are
read backwards, to the key that stands in the same place on an English keyboard."""

import unicodedata

from mendikot_player.text import Text, msg

_ENGLISH = "qwertyuiopasdfghjklzxcvbnm"
_RUSSIAN = dict(zip("йцукенгшщзфывапролдячсмить", _ENGLISH, strict=True)) | {"і": "s"}  # і is Ukrainian
# InScript is the standard layout for Hindi and Marathi. Gujarati's is the same, in its own block of Unicode.
_DEVANAGARI = dict(zip("ौैाीूबहगदजोे्िुपरकतॆंमनवलस", _ENGLISH, strict=True)) | {"य": "/", "\u095f": "?", "ऋ": "+"}
_GUJARATI = {chr(ord(letter) + 0x180): key for letter, key in _DEVANAGARI.items()}
_BY_PLACE = _RUSSIAN | _DEVANAGARI | _GUJARATI
_CHINESE_SLASH = {"、": "/"}

_READ_BY_PLACE = msg(
    "Your keyboard is not set to English. If a key does the wrong thing, switch it to English."
)
_UNKNOWN = msg("Your keyboard is not set to English, so that key does nothing here. Switch it to English.")


class Layouts:
    """Reads the keys that are commands. What is typed at a prompt never comes here."""

    def __init__(self) -> None:
        self._warned = False

    def read(self, key: str) -> tuple[str | None, Text | None]:
        """Returns the English key, if there is one, and what the player should be told."""
        if key.isascii():
            return key, None
        if key.isdecimal():
            return str(int(key)), None
        if english := _BY_PLACE.get(key.lower()):
            # A phonetic layout types the same letters from other keys, and nothing tells the two apart.
            warning, self._warned = None if self._warned else _READ_BY_PLACE, True
            return english, warning
        narrow = _CHINESE_SLASH.get(key) or unicodedata.normalize("NFKC", key)
        if narrow.isascii() and len(narrow) == 1:
            return narrow, None
        return None, _UNKNOWN if unicodedata.category(key)[0] in "LM" else None
