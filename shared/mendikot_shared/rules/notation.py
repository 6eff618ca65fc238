"""Cards and moves as people type them: 10h, th, h10, 10♥, ten of hearts."""

import re
import unicodedata

from .cards import ASK, RANKS, Card, Move, Suit, call, hide

SUIT_NAMES = {"S": "spades", "H": "hearts", "C": "clubs", "D": "diamonds"}
RANK_NAMES = dict(zip(RANKS, [*map(str, range(2, 11)), "jack", "queen", "king", "ace"], strict=True))

_SYMBOLS = str.maketrans("♠♤♥♡❤♣♧♦♢", "sshhhccdd", "\ufe0e\ufe0f\u200b\ufeff")
_NUMBERS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_SUITS = {word: suit for suit, name in SUIT_NAMES.items() for word in (suit.lower(), name, name[:-1])}
_RANKS = {word: rank for rank, name in RANK_NAMES.items() for word in (rank.lower(), name)}
_RANKS |= dict(zip(_NUMBERS, RANKS, strict=False))
_CARDS = {
    spelling: rank + suit
    for rank_word, rank in _RANKS.items()
    for suit_word, suit in _SUITS.items()
    for spelling in (rank_word + suit_word, suit_word + rank_word, f"{rank_word}of{suit_word}")
}


def ascii_digits(text: str) -> str:
    """Write the digits of any script as 0 to 9, so that ૧૦ is 10."""
    return re.sub(r"\d", lambda digit: str(int(digit[0])), text)


def _squeeze(text: str) -> str:
    if not text.isascii():
        text = ascii_digits(unicodedata.normalize("NFKC", text).translate(_SYMBOLS))
    return "".join(text.lower().split())


def parse_suit(text: str) -> Suit | None:
    return _SUITS.get(_squeeze(text))


def parse_card(text: str) -> Card | None:
    return _CARDS.get(_squeeze(text))


def parse_move(text: str) -> Move | None:
    typed = _squeeze(text)
    if typed == ASK:
        return ASK
    if typed.startswith("hide") and (card := _CARDS.get(typed[4:])):
        return hide(card)
    if typed.startswith("call") and (suit := _SUITS.get(typed[4:])):
        return call(suit)
    return _CARDS.get(typed)


def parse_cards(text: str) -> tuple[Card, ...]:
    """A row of cards. Raises ValueError with the first word that is no card."""
    cards: list[Card] = []
    words = iter(re.findall(r"[^\s,;]+", text))
    for word in words:
        # "10 ♥" is one card in two words.
        card = parse_card(word) or parse_card(word + next(words, ""))
        if card is None:
            raise ValueError(word)
        cards.append(card)
    return tuple(cards)
