"""What a device is given for study, and what the screens for study work with."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from mendikot_shared.rules import Move, Round, RoundRecord, Rules, View
from mendikot_shared.study.findings import Ranking, Review

from ..core.device import Channel, Device
from ..core.frontend import Frontend
from ..text import Text

Script: TypeAlias = Callable[[View], Awaitable[Move]]


class Practice(NamedTuple):
    """How practice tables are set. Bots play the other seats, and stand in for any that are named."""

    positions: Sequence[Round]  # one for each table
    seat: int  # the player's
    names: Sequence[str]  # by seat
    pace: str | None
    script: Script | None = None  # chooses the bots' moves and the hints


class PracticeTables(NamedTuple):
    """A private server that saves nothing, and the one person who has a seat at each of its tables."""

    connect: Callable[[], Channel]
    server: str
    person: int
    token: str
    tables: list[int]  # in the order of their positions


OpenPractice: TypeAlias = Callable[[Practice], AbstractAsyncContextManager[PracticeTables]]
# Reviews a round for a seat off the event loop, and reports the share of the work that is done.
Reviewer: TypeAlias = Callable[[Rules, RoundRecord, int, Callable[[float], None]], Awaitable[Review]]

# Ranks the legal moves of a view, off the event loop.
Ranker: TypeAlias = Callable[[View], Awaitable[Ranking]]


class StudyCue(Enum):
    GO_ON = auto()
    PLAY_A_DIAMOND = auto()
    FOLLOW_SUIT = auto()
    REVIEW = auto()


@dataclass(frozen=True)
class StudyDevice(Device):
    reviewer: Reviewer
    ranker: Ranker
    open_practice: OpenPractice


class StudyContext(NamedTuple):
    frontend: Frontend
    device: StudyDevice
    pace: str | None = None  # of the bots at a practice table
    reminder: Callable[[], Text | None] = lambda: None  # says when a live table is waiting
