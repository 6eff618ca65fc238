"""What a session needs of a coach, who runs a practice table: the lesson, or a position tried again."""

from typing import NamedTuple, Protocol

from mendikot_shared.rules import Move

from ..text import Text
from ..text.terms import Tone


class Remark(NamedTuple):
    text: Text
    tone: Tone
    number: int = 0  # so that a thing said twice is heard twice


class Coach(Protocol):
    @property
    def heading(self) -> Text:
        """What to show in place of the round and the score."""

    @property
    def remark(self) -> Remark | None:
        """What to show in place of the usual talk."""

    @property
    def holding(self) -> bool:
        """Whether play has stopped, with the last trick left on the table."""

    @property
    def suggestion(self) -> Move | None:
        """The move to pick out for the player."""

    def allows(self, move: Move) -> bool:
        """Asked before a legal move is sent. The session announces a change afterwards."""
