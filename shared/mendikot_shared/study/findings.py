"""What a review finds. These are kept out of `review.py`, so that a screen can use them without numpy."""

from msgspec import Struct

from ..rules import Move
from .reasons import Reason

MOST_POINTS = 3


class TurningPoint(Struct, frozen=True, kw_only=True):
    number: int  # how many moves of the round came before it
    trick: int  # counted from 0
    good: bool  # False for a mistake
    played: Move
    other: Move  # for a mistake, the better move; for a good move, an ordinary one
    reason: Reason  # why the better of the two is better
    fault: Reason  # what was wrong, if it was a mistake
    chances: tuple[float, float]  # of winning the round: with the move played, and with the other
    size: float  # what the difference was worth
    in_tens: bool = False  # the difference is clear in tens taken, but not in the chances


class Review(Struct, frozen=True):
    seat: int
    chances: tuple[float, ...]  # the team's, as the seat could judge them after its card in each trick
    points: tuple[TurningPoint, ...]  # in order of play
