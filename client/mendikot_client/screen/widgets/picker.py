"""Picking a move by arrows, typing or clicks. Nothing here draws or sends."""

from collections.abc import Sequence

from mendikot_player.table.hand import Slot
from mendikot_shared.rules import Card, Move, parse_card
from mendikot_shared.rules.cards import PACK, call, hide, split_move

CARD_KEYS = frozenset("0123456789tjqkashdc")
ASK_KEY = "o"  # picks the hidden card


class Picker:
    """Each turn has a new picker, and so starts with nothing picked."""

    def __init__(self, slots: Sequence[Slot] = ()) -> None:
        self.slots = slots
        self.legal = [slot.move for slot in slots if slot.legal]
        self.index: int | None = None
        self.typed = ""  # half a card
        self.refused: Move | None = None  # the last thing tried that cannot be played
        self._open = [index for index, slot in enumerate(slots) if slot.legal]

    @property
    def slot(self) -> Slot | None:
        return None if self.index is None else self.slots[self.index]

    @property
    def move(self) -> Move | None:
        return None if self.index is None else self.slots[self.index].move

    def clear(self) -> None:
        self.index, self.typed, self.refused = None, "", None

    def step(self, direction: int) -> None:
        if self.index is None:
            place = 0 if direction > 0 else -1
        else:
            place = (self._open.index(self.index) + direction) % len(self._open)
        self.clear()
        self.index = self._open[place] if self._open else None

    def point_at(self, index: int) -> None:
        self.clear()
        if index in self._open:
            self.index = index
        else:
            self.refused = self.slots[index].move

    def pick(self, move: Move) -> None:
        self.clear()
        self.index = next((index for index in self._open if self.slots[index].move == move), None)
        self.refused = move if self.index is None else None

    def type(self, key: str) -> None:
        """Take a rank and a suit, in either order. Half a card picks the only move that fits it."""
        typed = self.typed + key if _could_become_card(self.typed + key) else key
        hiding = any(split_move(move)[0] == "hide" for move in self.legal)
        if call(key.upper()) in self.legal:
            self.pick(call(key.upper()))
        elif card := parse_card(typed):
            self.pick(hide(card) if hiding else card)
        else:
            fits = [i for i in self._open if (held := self.slots[i].card) and _begins(typed, held)]
            self.clear()
            self.typed = typed if _could_become_card(typed) else ""
            self.index = fits[0] if len({self.slots[index].move for index in fits}) == 1 else None


def _spellings(card: Card) -> list[str]:
    rank, suit = card[0].lower(), card[1].lower()
    return [spelling for r in (rank, rank.replace("t", "10")) for spelling in (r + suit, suit + r)]


def _begins(typed: str, card: Card) -> bool:
    return any(spelling.startswith(typed) for spelling in _spellings(card))


def _could_become_card(typed: str) -> bool:
    return any(_begins(typed, card) for card in PACK)
