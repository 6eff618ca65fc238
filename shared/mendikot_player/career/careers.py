"""What a device is given for careers and daily deals. Anything here that waits may raise PlayerError."""

from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from mendikot_shared.career.sums import Summary

from ..study.device import StudyDevice
from ..text import Text
from .values import KeptMatch, PastMatch, Puzzle, Relative, SeenMatch, Try


class Overview(NamedTuple):
    summary: Summary
    waiting: int  # rounds whose par is still to be worked out
    puzzles: int
    solved: int
    problems: tuple[Text, ...]  # why some saved games could not be read
    uncounted: int  # older matches that are still being taken in, and are missing from all of this


class Career(Protocol):
    """The career of one person."""

    async def overview(self) -> Overview: ...

    async def counted(self) -> None:
        """Wait until an overview would leave nothing uncounted."""

    async def matches(self, start: int, most: int) -> list[PastMatch]:
        """The newest match comes first."""

    async def kept(self, match: int) -> KeptMatch: ...

    async def family(self) -> list[Relative]: ...

    async def puzzles(self, most: int) -> list[Puzzle]:
        """List the unsolved puzzles, with any that were missed last."""

    def mark(self, puzzle: int, solved: bool) -> Awaitable[None]:
        """The mark is saved even if nobody waits for it."""

    async def tries(self, codes: Sequence[str]) -> list[Try]:
        """List everybody's tries at these deals."""

    async def finished_codes(self) -> set[str]: ...

    async def work_out_par(self, code: str) -> int | None:
        """The points that `expert` makes of the deal. None if the computer is too busy to say."""


class Careers(Protocol):
    async def open(self, name: str, to_play: bool = False) -> Career:
        """`to_play` makes a newcomer known, so that their tries can be saved."""

    def keep(self, match: SeenMatch) -> None:
        """Take note of a match's finished rounds. This never waits, and never fails."""


@dataclass(frozen=True)
class CareerDevice(StudyDevice):
    careers: Careers | None = None  # None where nothing is saved
