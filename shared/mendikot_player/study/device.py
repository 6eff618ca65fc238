"""What a device is given for study, and what the screens for study work with."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from mendikot_shared.rules import Move, Round, View
from mendikot_shared.study.findings import Turn, Verdict

from ..core.device import Channel, Device
from ..core.frontend import Frontend
from ..text import Text

Script: TypeAlias = Callable[[View], Awaitable[Move]]


class Practice(NamedTuple):
    """How a practice table is set. Bots play the other seats, and stand in for any that are named."""

    position: Round
    seat: int  # the player's
    names: Sequence[str]  # by seat
    pace: str | None
    script: Script | None = None  # chooses the bots' moves and the hints


class PracticeTables(NamedTuple):
    """A server with one table that saves nothing, and the person who has a seat there."""

    connect: Callable[[], Channel]
    server: str
    person: int
    token: str


OpenPractice: TypeAlias = Callable[[Practice], AbstractAsyncContextManager[PracticeTables]]
# Gives the verdict on a turn, by a deep look if that is asked for. It may raise PlayerError.
Analyse: TypeAlias = Callable[[Turn, bool], Awaitable[Verdict]]


class StudyCue(Enum):
    GO_ON = auto()
    PLAY_A_DIAMOND = auto()
    FOLLOW_SUIT = auto()
    REVIEW = auto()


@dataclass(frozen=True)
class StudyDevice(Device):
    analyse: Analyse
    open_practice: OpenPractice


class StudyContext(NamedTuple):
    frontend: Frontend
    device: StudyDevice
    pace: str | None = None  # of the bots at a practice table
    reminder: Callable[[], Text | None] = lambda: None  # says when a live table is waiting
