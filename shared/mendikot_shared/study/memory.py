"""The memory aid: what a player who forgets nothing would know."""

from msgspec import Struct

from ..bots.counting import unseen_cards
from ..rules import Card, Suit, View
from ..rules.cards import SUITS, in_order, is_ten, of_suit


class Memory(Struct, frozen=True):
    """The cards that are still out, that is, neither played nor in the seat's own hand; and the voids."""

    tens: tuple[Card, ...]
    trumps: tuple[Card, ...]  # from the top down; empty too while trump is not known
    voids: tuple[tuple[Suit, ...], ...]  # by seat, the suits that it has shown to be out of


def memory_aid(view: View) -> Memory:
    """The view may be a seat's or a watcher's. Pass `view.public()` where a hand must not show."""
    out, voids = in_order(unseen_cards(view).elements()), view.voids()
    return Memory(
        tens=tuple(filter(is_ten, out)),
        trumps=of_suit(out, view.trump.suit if view.trump else None),
        voids=tuple(
            tuple(suit for suit in SUITS if (seat, suit) in voids) for seat in range(view.rules.players)
        ),
    )
