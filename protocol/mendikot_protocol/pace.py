"""How quickly a table moves. The server and its clients use the same figures."""

from typing import NamedTuple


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
