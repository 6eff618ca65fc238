"""The parts of the messages about rounds that are played with real cards."""

from msgspec import Struct

from mendikot_shared.rules.real_cards import Taken
from mendikot_shared.rules.scoring import Result

from .message import SeatNumber
from .people import Name


class EnteredRound(Struct, frozen=True):
    taken: Taken
    dealer: SeatNumber
    result: Result
    by: Name  # who entered it, or last corrected it
    corrected: bool = False
