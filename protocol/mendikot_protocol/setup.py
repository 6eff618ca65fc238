"""What a new table starts with, and how quickly it moves. The server and its clients use the same figures."""

from enum import StrEnum, auto
from typing import NamedTuple

from msgspec import Struct

from mendikot_shared.rules.options import Rules


class Setup(Struct, frozen=True):
    """The host's choices for a lobby. A field left as None keeps the server's default or its last value."""

    rules: Rules | None = None
    level: str | None = None  # of the bots
    pace: str | None = None


class Purpose(StrEnum):
    """What a private table is for."""

    BOTS = auto()
    FIRST_GAME = auto()
    LESSON = auto()
    DEAL = auto()  # a person's first try at a deal with a code
    SECOND_TRY = auto()  # any later one


class Pace(NamedTuple):
    bot: float  # seconds before a bot's move
    rest: float  # seconds that a finished trick stays on the table
    between_games: float  # seconds to read a result before an evening moves people on


PACES = {
    "slow": Pace(1.5, 2.5, 30),
    "normal": Pace(0.8, 1.5, 20),
    "fast": Pace(0.3, 0.8, 10),
    "instant": Pace(0, 0, 0),
}
