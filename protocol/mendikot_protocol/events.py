"""The kinds of event and of poll that this release knows.

On the wire a kind is an open string, so that a later release can add one. Each member equals its string.
"""

from enum import StrEnum, auto


class EventKind(StrEnum):
    """What has just happened at a table. docs/protocol.md says what each kind carries."""

    JOINED = auto()
    AWAY = auto()
    BACK = auto()
    LEFT = auto()
    TOOK_SEAT = auto()
    STAND_IN = auto()
    STOOD_DOWN = auto()
    DEALT = auto()
    MOVED = auto()
    TRUMP = auto()
    TRICK = auto()
    PILE = auto()
    SECOND_DEAL = auto()
    FINISHED = auto()
    ROUND_OVER = auto()
    MATCH_OVER = auto()
    ENDED = auto()
    PAUSED = auto()
    RESUMED = auto()
    HINTED = auto()
    UNDONE = auto()
    DECLINED = auto()
    LAPSED = auto()
    NOT_SAVED = auto()


class PollKind(StrEnum):
    """What other people are asked to agree to."""

    UNDO = auto()
    CLAIM = auto()
