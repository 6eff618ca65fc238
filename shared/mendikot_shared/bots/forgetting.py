"""The imperfect memory of the `family` level."""

from random import Random

from msgspec.structs import replace

from ..rules import View
from ..rules.cards import SUITS, is_ten, rank_of, suit_of
from ..rules.position import Trick
from .batch import VOID, Batch
from .bits import TWIN

FORGETS = 0.7  # the share of tricks without a ten that are forgotten


def remembered(view: View) -> View:
    """The view with the forgotten tricks emptied. The last trick and those with a ten are never forgotten."""
    tricks = [
        Trick(trick.leader, (), trick.winner) if _is_forgotten(trick, view.seat) else trick
        for trick in view.tricks[:-1]
    ]
    return replace(view, tricks=(*tricks, *view.tricks[-1:]))


def forget(position: Batch, view: View, memory: View) -> None:
    """Make the view's position agree with the memory: forgotten cards seem unplayed, and voids unknown."""
    for trick, kept in zip(view.tricks, memory.tricks, strict=True):
        for card in trick.cards[len(kept.cards) :]:
            suit, bit = SUITS.index(suit_of(card)), 1 << rank_of(card)
            position.live[suit] |= bit << TWIN if position.live[suit, 0] & bit else bit
    for seat, lacked in view.voids() - memory.voids():
        position.shown[VOID, (seat - view.trick.leader) % view.rules.players, SUITS.index(lacked)] = 0


def _is_forgotten(trick: Trick, seat: int | None) -> bool:
    # The trick itself is the seed, so what is once forgotten stays forgotten for the rest of the round.
    return not any(map(is_ten, trick.cards)) and Random(f"{seat} {trick.cards}").random() < FORGETS
