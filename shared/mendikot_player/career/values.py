"""What a career's storage gives and takes. These hold no words."""

from collections.abc import Sequence
from typing import NamedTuple

from mendikot_protocol.replies import FinishedRound, Mover
from mendikot_shared.career.sums import Estimate, Mistake, Totals
from mendikot_shared.rules import Record, RoundRecord, Rules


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
    movers: Sequence[Sequence[Mover]]  # for each round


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
