"""How a front end is worked."""

from enum import Enum, auto


class Input(Enum):
    """How a front end is worked. A sentence that says what to press depends on it."""

    KEYS = auto()
    LINES = auto()
    TOUCH = auto()
