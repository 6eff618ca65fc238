"""What a review and a coach find. These are kept apart, so that a screen can use them without numpy."""

from enum import StrEnum, auto
from typing import TypeAlias

from msgspec import Struct

from ..rules import Move
from .reasons import Reason

MOST_POINTS = 3
CHANCE_STEP = 0.05  # chances are rounded to this when shown, since they are no more accurate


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


class Cause(StrEnum):
    PLAY = auto()  # the seat's own move
    LUCK = auto()  # all that the seat did not choose: how the cards lay, and what the others did with them
    BOTH = auto()


class Swing(Struct, frozen=True):
    """A large change in the chances, between the seat's cards in two tricks."""

    trick: int  # the later of the two
    before: float
    after: float
    cause: Cause


class Review(Struct, frozen=True):
    seat: int
    chances: tuple[float, ...]  # the team's, as the seat could judge them after its card in each trick
    points: tuple[TurningPoint, ...]  # in order of play
    swings: tuple[Swing, ...] = ()


class RankedMove(Struct, frozen=True):
    move: Move
    chance: float  # of winning the round
    is_level: bool  # whether it did as well as the best move on the sampled deals
    reason: Reason  # why the best move is better: than this one, or than the rest if this one is level
    fault: Reason = Reason()


Ranking: TypeAlias = tuple[RankedMove, ...]  # the best first


class Judgement(Struct, frozen=True):
    """The coach's warnings and praise, by legal move. Most moves get neither."""

    warnings: dict[Move, Reason] = {}
    praise: dict[Move, Reason] = {}
