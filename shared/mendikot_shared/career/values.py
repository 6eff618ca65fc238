"""The values that a career stores: rounds played, partners and mistakes."""

from typing import NamedTuple

from msgspec import Struct

from ..rules import Move, Result
from ..rules.position import team_of
from ..study.findings import TurningPoint

# A seat's kind is a bot's level, or one of these.
PERSON = "person"
BOT = "bot"  # of a level that was not recorded


class Partner(Struct, frozen=True, array_like=True):
    kind: str
    name: str = ""  # only a person's name is used


class Played(NamedTuple):
    """One round that counts for a person."""

    match: int
    finished: float
    points: int  # below 0 if the other team won them
    opponents: str  # PERSON, BOT or a bot's level
    partners: tuple[Partner, ...]
    against_par: float | None = None  # None if it has not been worked out
    generation: int | None = None  # of the `expert` that gave par


class Mistake(Struct, frozen=True):
    point: TurningPoint
    answers: tuple[Move, ...]  # the better move, and any that are about as good


def net_points(result: Result, seat: int) -> int:
    """A round's worth to a seat whatever the scoring: 1 for a win, 2 for a mendikot, 3 for a whitewash."""
    if result.winner is None:
        return 0
    size = 3 if 0 in result.tricks else 2 if 0 in result.tens else 1
    return size if result.winner == team_of(seat) else -size
