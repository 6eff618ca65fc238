"""The order in which a hand is held."""

from mendikot_shared.rules import Card, View
from mendikot_shared.rules.cards import SUITS, rank_of, suit_of


def arranged(view: View, sort: str) -> list[Card]:
    first = SUITS.index(view.trump.suit) if view.trump and sort == "trumps-first" else 0
    direction = 1 if sort == "low-first" else -1
    # The suits go round, so that their colours still alternate.
    return sorted(
        view.hand, key=lambda card: ((SUITS.index(suit_of(card)) - first) % 4, direction * rank_of(card))
    )
