"""The memory aid: what a player who forgets nothing would know."""

from msgspec import Struct

from ..bots.counting import unseen_cards
from ..rules import Card, Suit, View
from ..rules.cards import SUITS, in_order, is_ten, of_suit


class Memory(Struct, frozen=True):
    """A card is out while it has not been played and is not the seat's own."""

    tens: tuple[Card, ...]
    trumps: tuple[Card, ...]  # from the top down; empty too while trump is not known
    voids: tuple[tuple[Suit, ...], ...]  # by seat, the suits that it has shown to be out of


def memory_aid(view: View) -> Memory:
    """From any view, a watcher's included. Pass `view.public()` where a hand must not show."""
    out, voids = in_order(unseen_cards(view).elements()), view.voids()
    return Memory(
        tens=tuple(filter(is_ten, out)),
        trumps=of_suit(out, view.trump.suit if view.trump else None),
        voids=tuple(
            tuple(suit for suit in SUITS if (seat, suit) in voids) for seat in range(view.rules.players)
        ),
    )
