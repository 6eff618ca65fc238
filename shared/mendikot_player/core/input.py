"""How a front end is worked. Each has its own `Input`, with every sentence that says what to press."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto

from mendikot_shared.rules import Move

from ..text import Message, Text, Value
from .dialogs import Block, Line


class Cue(Enum):
    """The moments at a table whose words depend on the front end. A feature has a list of its own."""

    HOW_TO_PLAY = auto()
    START = auto()
    NOBODY_CAN_JOIN = auto()
    THIS_DEVICE = auto()
    PASS_THE_DEVICE = auto()
    PICK_A_CARD = auto()
    COVER_THE_CARDS = auto()
    ANSWER = auto()
    YES_OR_NO = auto()
    ANSWER_A_DOUBT = auto()
    WITHDRAW = auto()
    TAKE_A_SEAT = auto()
    STAND_IN = auto()
    STOP_THE_BOT = auto()
    FINISH = auto()
    NEXT_ROUND = auto()
    REMATCH = auto()
    UNEVEN_SCRIPTS = auto()


@dataclass(frozen=True)
class Input:
    cues: Mapping[Enum, Message]
    help: Mapping[Enum, tuple[Block, ...]]  # for the end of a page of help
    # Gives a legal move's label and advice, from whether it cuts and whether the partner is winning.
    describe_move: Callable[[Move, bool, bool], tuple[Text, Line]]
    settings: tuple[str, ...]  # the names of those that it has, in their order
    is_touch: bool = False  # the screen is narrow, has buttons, and is slow to type on
    is_spoken: bool = False  # nothing is drawn, and an empty line takes the first choice

    def cue(self, moment: Enum, **values: Value) -> Text | None:
        """Return None where the front end needs no words, as when a button says it all."""
        message = self.cues.get(moment)
        return message.fill(**values) if message and values else message
