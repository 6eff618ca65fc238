"""The parts of the messages about rounds that are played with real cards."""

from typing import Annotated

from msgspec import Meta, Struct

from mendikot_shared.rules.options import Rules
from mendikot_shared.rules.real_cards import Taken
from mendikot_shared.rules.scoring import Result

from .message import Natural, SeatNumber
from .people import Name


class EnteredRound(Struct, frozen=True):
    taken: Taken
    dealer: SeatNumber
    result: Result
    by: Name  # who entered it, or last corrected it
    corrected: bool = False


class Scores(Struct, frozen=True):
    """How a match stands at a table that is only keeping score."""

    game: Natural  # which match of the sheet this is, from 1
    rules: Rules
    names: tuple[Name, ...]  # by seat; empty for someone who has not been named
    entered: tuple[EnteredRound, ...]
    dealer: SeatNumber  # of the next round, or of the next match
    winner: Annotated[int, Meta(ge=0, le=1)] | None
    matches: tuple[Natural, Natural]  # won on this sheet, this one included
