"""What a device is given for careers and daily deals. Anything here that waits may raise PlayerError."""

from collections.abc import Awaitable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from mendikot_protocol.replies import FinishedRound
from mendikot_shared.career.sums import Estimate, Summary, Totals
from mendikot_shared.career.values import Mistake
from mendikot_shared.rules import Move, Record, RoundRecord, Rules, View

from ..study.device import StudyDevice
from ..study.open_round import Movers
from ..text import Text


class Overview(NamedTuple):
    summary: Summary
    waiting: int  # rounds whose par is still to be worked out
    puzzles: int
    solved: int
    problems: tuple[Text, ...]  # why some saved games could not be read


class PastMatch(NamedTuple):
    id: int
    finished: float
    seat: int
    names: tuple[str, ...]
    kinds: tuple[str, ...]  # of player, by seat
    rounds: int
    score: tuple[int, int]
    winner: int | None
    is_daily: bool


class KeptMatch(NamedTuple):
    record: Record
    movers: Movers


class Relative(NamedTuple):
    name: str
    nights: int
    totals: Totals
    par: Estimate | None


class Puzzle(NamedTuple):
    id: int
    finished: float
    rules: Rules
    record: RoundRecord
    mistake: Mistake


class Try(NamedTuple):
    """One person's first try at a deal with a code."""

    player: str  # the same for all of one person's tries
    name: str
    is_mine: bool
    code: str
    record: RoundRecord  # as far as it has got
    points: int | None  # None until it is over
    par: int | None
    other_bots: bool  # it was played, or its par was set, by another generation of the bots


class SeenMatch(NamedTuple):
    """A match as a session has it, with the people at this device by their IDs at that server."""

    server: str
    id: int
    rules: Rules
    rounds: tuple[FinishedRound, ...]
    winner: int | None
    people: dict[int, str]


class Career(Protocol):
    """One person's."""

    async def overview(self) -> Overview: ...

    async def matches(self, start: int, most: int) -> list[PastMatch]:
        """The newest comes first."""

    async def kept(self, match: int) -> KeptMatch: ...

    async def family(self) -> list[Relative]: ...

    async def puzzles(self, most: int) -> list[Puzzle]:
        """Those not yet solved. The ones that were missed come last."""

    def mark(self, puzzle: int, solved: bool) -> Awaitable[None]:
        """This is saved even if nobody waits for it."""

    async def tries(self, codes: Sequence[str]) -> list[Try]:
        """Everybody's at these deals."""

    async def finished_codes(self) -> set[str]: ...

    def keep_try(self, code: str, series: str, record: RoundRecord) -> Awaitable[None]:
        """Save a first try so far, even if nobody waits. The deals of one `series` make one record."""

    async def work_out_par(self, code: str) -> int | None:
        """The points that `expert` makes of the deal. None if the computer is too busy to say."""

    async def bot_move(self, view: View) -> Move:
        """The move of a bot in a deal with a code."""


class Careers(Protocol):
    async def open(self, name: str, to_play: bool = False) -> Career:
        """`to_play` makes a newcomer known, so that their tries can be saved."""

    def keep(self, match: SeenMatch) -> None:
        """Take note of a match's finished rounds. This never waits, and never fails."""


@dataclass(frozen=True)
class CareerDevice(StudyDevice):
    careers: Careers | None = None  # None where nothing is saved
