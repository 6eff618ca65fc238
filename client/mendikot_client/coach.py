"""What a session needs of a coach, who runs a practice table: the lesson, or a position tried again."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple, Protocol

from mendikot_shared.rules import Move

if TYPE_CHECKING:
    from .actions import Action


class Remark(NamedTuple):
    text: str
    colour: str  # turn, good or warn
    number: int = 0  # so that a thing said twice is heard twice


class Coach(Protocol):
    @property
    def heading(self) -> str:
        """Shown in place of the round and the score."""

    @property
    def remark(self) -> Remark | None:
        """Shown in place of the usual talk."""

    @property
    def holding(self) -> bool:
        """Whether play has stopped, with the last trick left on the table."""

    def allows(self, move: Move) -> bool:
        """Asked before a legal move is sent."""

    def actions(self) -> list[Action]:
        """In place of the table's. The last one leaves."""
