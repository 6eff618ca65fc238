"""Cards and moves. Both are short strings, the same in memory, in records and on the wire."""

from collections.abc import Iterable
from typing import TypeAlias

Suit: TypeAlias = str  # "H"
Card: TypeAlias = str  # "TH"
Move: TypeAlias = str  # a card, "hide 7C", "ask" or "call S"

RANKS = "23456789TJQKA"
SUITS = "SHCD"  # colours alternate, as people hold a hand
PACK: tuple[Card, ...] = tuple(rank + suit for suit in SUITS for rank in reversed(RANKS))
TENS: tuple[Card, ...] = tuple("T" + suit for suit in SUITS)
ASK: Move = "ask"
HIDE_BLIND: Move = "hide"  # hides a card unseen; the round's moves then name it, as if it had been chosen

_RANK = {card: RANKS.index(card[0]) for card in PACK}
_PLACE = {card: place for place, card in enumerate(PACK)}


def is_card(move: Move) -> bool:
    return move in _RANK


def suit_of(card: Card) -> Suit:
    return card[1]


def rank_of(card: Card) -> int:
    """A two ranks 0, and an ace 12."""
    return _RANK[card]


def is_ten(card: Card) -> bool:
    return card[0] == "T"


def of_suit(cards: Iterable[Card], suit: Suit | None) -> tuple[Card, ...]:
    return tuple([card for card in cards if card[1] == suit])


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    """The cards sorted by suit, and from the ace down."""
    return tuple(sorted(cards, key=_PLACE.__getitem__))


def without(cards: tuple[Card, ...], card: Card) -> tuple[Card, ...]:
    """The cards less one copy of this card. With two packs its twin stays."""
    place = cards.index(card)
    return cards[:place] + cards[place + 1 :]


def hide(card: Card) -> Move:
    return f"hide {card}"


def call(suit: Suit) -> Move:
    return f"call {suit}"


def split_move(move: Move) -> tuple[str, str]:
    """The verb (play, hide, ask or call) and its card or suit."""
    if is_card(move):
        return "play", move
    verb, _, what = move.partition(" ")
    return verb, what
