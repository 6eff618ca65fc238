"""The kinds of event, poll and mover that this release knows.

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
    COACH_ON = auto()
    COACH_OFF = auto()
    COACHED = auto()
    UNDONE = auto()
    DECLINED = auto()
    LAPSED = auto()
    NOT_SAVED = auto()
    WITHDRAWN = auto()
    IDENTIFIED = auto()
    RULES_CHANGED = auto()


class PollKind(StrEnum):
    """What other people are asked to agree to."""

    UNDO = auto()
    CLAIM = auto()
    IDENTITY = auto()


class MoverKind(StrEnum):
    """Who or what made a move."""

    PERSON = auto()
    STAND_IN = auto()  # a bot, in a person's seat
    BOT = auto()
    SKIPPED = auto()  # the server, drawing a blind card or playing out a round that was already decided
    UNRECORDED = auto()  # the move is older than the recording of movers
