"""The parts of the messages about an evening."""

from enum import StrEnum, auto
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from .limits import MAX_ENTRANTS, MAX_NAME_LENGTH, MAX_REAL_CARD_ENTRANTS
from .message import Natural, Word
from .real_cards import EnteredRound

Format: TypeAlias = Literal["progressive", "pairs"]
FORMATS: tuple[Format, ...] = ("progressive", "pairs")
COUNTS = range(1, 100)  # of games in an evening, and of deals in a game

_Count: TypeAlias = Annotated[int, Meta(ge=COUNTS[0], le=COUNTS[-1])]
_Name: TypeAlias = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
_Mean: TypeAlias = Annotated[float, Meta(ge=0, lt=2**53)]

# A guess, from 52 cards at about four seconds each, and a look at the result.
_MINUTES_A_DEAL = 4
_MINUTES_BETWEEN_GAMES = 1


class EveningPhase(StrEnum):
    GATHERING = auto()
    PLAYING = auto()
    BETWEEN = auto()  # the next game's seats are drawn, and people are about to be taken to them
    OVER = auto()
    CLOSED = auto()  # the room is an ordinary lobby again


class Plan(Struct, frozen=True):
    """What the organiser chooses."""

    format: Format
    games: _Count = 4
    deals: _Count = 4  # in each game
    duplicate: bool = False
    hints: bool = False
    real_cards: bool = False  # then there is no duplicate, and there are no hints

    @property
    def most_entrants(self) -> int:
        return MAX_REAL_CARD_ENTRANTS if self.real_cards else MAX_ENTRANTS

    @property
    def minutes(self) -> int:
        """About how long the evening takes, to the nearest five minutes."""
        return 5 * max(1, round(self.games * (self.deals * _MINUTES_A_DEAL + _MINUTES_BETWEEN_GAMES) / 5))


class EntrantInfo(Struct, frozen=True):
    person: Natural
    name: _Name
    away: bool
    partner: Natural | None
    face: Word = ""
    expected: bool = False  # only named so far, so a game on screens would begin without them


class BoardSeat(Struct, frozen=True):
    name: _Name
    person: Natural | None  # None for a bot
    face: Word = ""
    moved: bool = False  # given this place since the latest seats were announced


class BoardTable(Struct, frozen=True):
    seats: tuple[BoardSeat, BoardSeat, BoardSeat, BoardSeat]
    id: Natural | None = None  # None until the table is opened, and always with real cards
    deals: Natural = 0  # that it has finished
    tricks: Natural = 0  # played in the next deal
    score: tuple[Natural, Natural] | None = None  # None while it would tell of cards still to be played
    paused: bool = False
    dealer: Annotated[int, Meta(ge=0, le=3)] | None = None  # with real cards, the seat that deals next
    entered: tuple[EnteredRound, ...] = ()
    stopped: bool = False  # with real cards, the organiser has ended its game before its last round


class EveningSummary(Struct, frozen=True):
    """What the list of tables says of a table that is part of an evening."""

    phase: Word
    table: Natural | None  # its number, from 1; None for the room
    game: Natural  # how many have begun
    games: Natural
    has_seat: bool  # for someone who comes now


class Placing(Struct, frozen=True):
    """One person's row of the ranking."""

    person: Natural
    name: _Name
    rank: Natural | None  # None for someone who played too few duplicate deals
    deals: Natural = 0
    points: Natural = 0
    tens: Natural = 0
    tricks: Natural = 0
    won: Natural = 0  # in duplicate, from the comparisons with other tables
    possible: Natural = 0
    face: Word = ""
    # With real cards: the games that they sat out, and what those gave them on top of `points` and `tens`.
    sat_out: Natural = 0
    given_points: _Mean = 0.0
    given_tens: _Mean = 0.0

    @property
    def total_points(self) -> float:
        return self.points + self.given_points

    @property
    def total_tens(self) -> float:
        return self.tens + self.given_tens

    @property
    def percent(self) -> float:
        return 100 * self.won / self.possible if self.possible else 0


class EveningResult(Struct, frozen=True):
    plan: Plan
    ranking: tuple[Placing, ...]
    # These are given only if it can be corrected: it had real cards, and it has ended.
    id: Natural | None = None
    organiser: Natural | None = None
