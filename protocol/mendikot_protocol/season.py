"""The parts of the messages about seasons and past nights."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from .message import Natural, Word
from .people import Name, Timestamp

FEWEST_RANKED = 4  # a night with fewer ranked people counts in no season
BEST = range(1, 1000)

Best: TypeAlias = Annotated[int, Meta(ge=BEST[0], le=BEST[-1])]


class SeasonInfo(Struct, frozen=True):
    id: Natural
    name: Name
    best: Best | None = None  # how many of a person's nights count; None for all
    open: bool = False  # new nights count in it


class SeasonRow(Struct, frozen=True):
    person: Natural
    name: Name
    face: Word
    rank: Natural
    hundredths: Natural  # the total, rounded; the rank is from the exact one
    nights: Natural
    won: Natural

    @property
    def points(self) -> float:
        return self.hundredths / 100


class NightInfo(Struct, frozen=True):
    since: Timestamp
    ranked: Natural
    winners: tuple[Name, ...]
    season: Natural | None = None


class Earned(Struct, frozen=True):
    """What one rank of a night is worth in a season."""

    rank: Natural
    hundredths: Natural


class OnTelevision(Struct, frozen=True):
    """One of these two is given."""

    season: Natural | None = None
    night: Timestamp | None = None
