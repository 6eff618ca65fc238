"""What an analysis and a coach find. These are kept apart, so that a screen can use them without numpy."""

from enum import StrEnum, auto

from msgspec import Struct

from ..rules import Move, View
from .reasons import Reason

# This goes up whenever the analysis changes, so that verdicts which were kept before are not used.
METHOD = 1


class Turn(Struct, frozen=True):
    """A move of a finished round, with all that its maker knew."""

    number: int  # how many moves of the round came before it
    view: View
    played: Move


class Measure(StrEnum):
    CHANCE = auto()  # of winning the round
    POINTS = auto()  # 1 for a win, 2 for a mendikot and 3 for a whitewash, or minus that for a loss
    TENS = auto()


# Figures are rounded to these steps when shown, since they are no more accurate.
_STEPS = {Measure.CHANCE: 0.05, Measure.POINTS: 0.1, Measure.TENS: 0.1}


def as_shown(figure: float, measure: Measure) -> float:
    return _STEPS[measure] * round(figure / _STEPS[measure])


class Figures(Struct, frozen=True, array_like=True):
    """What a move brings its team, on average."""

    chance: float
    points: float
    tens: float

    def shown(self, measure: Measure) -> float:
        return as_shown(getattr(self, measure), measure)

    def lead_over(self, other: "Figures") -> Measure | None:
        """The first measure in which a reader can see that these are the higher figures."""
        return next((measure for measure in Measure if self.shown(measure) > other.shown(measure)), None)


class Standing(StrEnum):
    """How a move compares with the best."""

    LEVEL = auto()  # it is too close to matter, and shares the best move's figures
    UNSURE = auto()  # it looks worse, but by too little or on too few deals to be called so
    WORSE = auto()


class RankedMove(Struct, frozen=True, omit_defaults=True):
    move: Move
    figures: Figures
    standing: Standing
    reason: Reason = Reason()  # why the best move is better: than this one, or than the rest if it is level
    fault: Reason = Reason()


class TurningPoint(Struct, frozen=True, kw_only=True):
    """Puzzles are saved with one of these, so a new field needs a default."""

    number: int  # how many moves of the round came before it
    trick: int  # counted from 0
    good: bool  # False for a mistake
    played: Move
    other: Move  # for a mistake, the better move; for a good move, an ordinary one
    reason: Reason  # why the better of the two is better
    fault: Reason  # what was wrong, if it was a mistake
    chances: tuple[float, float]  # of winning the round: with the move played, and with the other
    size: float  # what the difference was worth
    in_tens: bool = False  # the difference shows in tens taken, but not in the chances or the points


class Verdict(Struct, frozen=True, kw_only=True):
    """All that the analysis says of one turn. The review, Why?, the puzzles and par are read from it."""

    number: int
    trick: int
    played: Move
    is_deep: bool
    ranking: tuple[RankedMove, ...]  # every legal move, the best first
    point: TurningPoint | None = None
    own_part: float = 0  # what the move itself did to the team's chance
    against_par: float = 0  # the points that it gained on the expert's move

    @property
    def ranked(self) -> RankedMove:
        """The move that was played."""
        return next(one for one in self.ranking if one.move == self.played)

    @property
    def chance(self) -> float:
        """The team's chance of winning the round, once the move is made."""
        return self.ranked.figures.chance


class Judgement(Struct, frozen=True):
    """The coach's warnings and praise, by legal move. Most moves get neither."""

    warnings: dict[Move, Reason] = {}
    praise: dict[Move, Reason] = {}
