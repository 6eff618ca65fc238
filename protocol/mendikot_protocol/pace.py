"""How quickly a table moves. The server and its clients use the same figures."""

from typing import NamedTuple


class Pace(NamedTuple):
    bot: float  # seconds before a bot's move
    rest: float  # seconds that a finished trick stays on the table


PACES = {
    "slow": Pace(1.5, 2.5),
    "normal": Pace(0.8, 1.5),
    "fast": Pace(0.3, 0.8),
    "instant": Pace(0, 0),
}
