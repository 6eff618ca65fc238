"""What a device is given for study."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol, TypeAlias

from mendikot_shared.rules import Move, Round, RoundRecord, Rules, View
from mendikot_shared.study.findings import Ranking, Review

from ..core.device import Channel, Device


class PracticeTables(Protocol):
    """Unsaved tables with set cards, and the token of the one person who has a seat at each."""

    @property
    def server(self) -> str: ...

    @property
    def person(self) -> int: ...

    @property
    def token(self) -> str: ...

    @property
    def tables(self) -> list[int]: ...

    def connect(self) -> Channel: ...


Script: TypeAlias = Callable[[View], Awaitable[Move]]

# From the positions, the player's seat, the names, the pace, and a script if the bots are to follow one.
OpenPractice: TypeAlias = Callable[
    [Sequence[Round], int, Sequence[str], str | None, Script | None],
    AbstractAsyncContextManager[PracticeTables],
]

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
