"""Why a request was refused or a connection ended. A client turns each code into a sentence."""

from enum import StrEnum, auto


class Code(StrEnum):
    # These end the connection.
    BAD_MESSAGE = auto()
    TOO_LARGE = auto()
    TOO_FAST = auto()
    TIMED_OUT = auto()
    WRONG_VERSION = auto()
    WRONG_PASSWORD = auto()
    SERVER_FULL = auto()
    ALREADY_CONNECTED = auto()
    REPLACED = auto()
    REMOVED = auto()
    LEFT = auto()
    STOPPING = auto()
    OUTSIDE = auto()
    NOT_INVITED = auto()
    SIGNED_OUT = auto()

    # These refuse one request.
    UNKNOWN_TYPE = auto()
    BAD_VALUE = auto()
    BAD_NAME = auto()
    NAME_TAKEN = auto()
    BAD_RULES = auto()
    TOO_LONG = auto()
    SLOW_DOWN = auto()
    NOT_SAVED = auto()
    SERVER_FAULT = auto()
    NO_SUCH_TABLE = auto()
    TABLE_FULL = auto()
    NOT_NOW = auto()
    NOT_HOST = auto()
    NOT_OWNER = auto()
    KEPT_OUT = auto()
    HAND_ELSEWHERE = auto()
    NOT_SEATED = auto()
    ONLY_WATCHING = auto()
    NOBODY_SEATED = auto()
    STALE = auto()
    NOT_YOUR_TURN = auto()
    PAUSED = auto()
    UNDO_PENDING = auto()
    ROUND_OVER = auto()
    MUST_HIDE = auto()
    MUST_CALL = auto()
    NOT_IN_HAND = auto()
    MUST_FOLLOW = auto()
    MUST_TRUMP = auto()
    SEAT_TAKEN = auto()
    SEEN_ANOTHER_HAND = auto()
    NOBODY_TO_ASK = auto()
    WRONG_CODE = auto()
    STILL_HERE = auto()
    CANNOT_UNDO = auto()
    ALREADY_ASKED = auto()
    NOT_ASKED = auto()
    NOT_DECIDED = auto()
    HINTS_OFF = auto()
    FIXED = auto()
    EVENING_ON = auto()
    NOT_ORGANISER = auto()
    TOO_FEW = auto()
    IMPOSSIBLE_ROUND = auto()
    ALREADY_ENTERED = auto()
    HAS_PARTNER = auto()
    CROWDED_DEVICE = auto()
    SEASON_OPEN = auto()
    SEASON_NAME_TAKEN = auto()
    EVENING_FULL = auto()


class RefusalError(Exception):
    """A request that cannot be granted. Nothing has changed."""

    def __init__(self, code: Code, person: int | None = None) -> None:
        super().__init__(code)
        self.code = code
        self.person = person  # with NAME_TAKEN, whose name it is


class ProtocolError(RefusalError):
    """A reason to end the connection, such as bytes that break the protocol."""
