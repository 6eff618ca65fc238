"""What people type in their own digits and words, turned into what the game's notation reads."""

import re
import unicodedata
from functools import cache

from mendikot_shared.rules.notation import RANK_NAMES, SUIT_NAMES

from .language import languages, renderer_for
from .values import msg_in

# Translators: every word that people may type for this suit or rank, with commas between them.
_WORDS = {
    SUIT_NAMES["S"]: msg_in("typed", "spades"),
    SUIT_NAMES["H"]: msg_in("typed", "hearts"),
    SUIT_NAMES["C"]: msg_in("typed", "clubs"),
    SUIT_NAMES["D"]: msg_in("typed", "diamonds"),
    RANK_NAMES["A"]: msg_in("typed", "ace"),
    RANK_NAMES["K"]: msg_in("typed", "king"),
    RANK_NAMES["Q"]: msg_in("typed", "queen"),
    RANK_NAMES["J"]: msg_in("typed", "jack"),
    RANK_NAMES["T"]: msg_in("typed", "ten"),
    # Translators: what may stand between a card's suit and its rank, with commas between the words.
    "": msg_in("typed", "of"),
}


def latin_digits(text: str) -> str:
    return "".join(str(unicodedata.decimal(char)) if char.isdecimal() else char for char in text)


def in_notation(text: str) -> str:
    """A card or a suit as typed in any installed language. Other text may come out changed."""
    if text.isascii():
        return text
    pattern, english = _spellings()
    return pattern.sub(lambda found: english[found[0]], latin_digits(unicodedata.normalize("NFKC", text)))


@cache
def _spellings() -> tuple[re.Pattern[str], dict[str, str]]:
    english = {
        unicodedata.normalize("NFKC", word).strip(): meaning
        for code in languages()
        for meaning, words in _WORDS.items()
        for word in re.split("[,，、]", renderer_for(code).text(words))
        if word.strip()
    }
    # The longest go first, so that a word is never read as its own beginning.
    return re.compile("|".join(map(re.escape, sorted(english, key=len, reverse=True)))), english
