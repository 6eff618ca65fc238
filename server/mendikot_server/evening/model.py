"""An evening and its parts. All are immutable. What was played on screens is in the games' matches."""

from collections.abc import Container, Mapping, Sequence
from typing import Any, NamedTuple, Self, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from mendikot_protocol.evening import EveningPhase, Plan
from mendikot_shared.rules import Result, Rules
from mendikot_shared.rules.real_cards import Taken

SEATS = 4

Seats: TypeAlias = tuple[int | None, ...]  # the people at one table, with None for a bot
Seating: TypeAlias = tuple[Seats, ...]  # the whole room, for one game


class Played(NamedTuple):
    """One deal at one table."""

    result: Result
    counts_for: tuple[tuple[int, ...], ...]  # by seat


Results: TypeAlias = Mapping[int, Sequence[Played]]  # each match's finished deals, by its ID


class Entrant(Struct, frozen=True):
    id: int
    name: str
    device: str | None = None  # people who share one are kept at one table
    partner: int | None = None  # for `pairs`
    gone: bool = False  # they keep their score, and may come back
    token: int | None = None  # the ID of the token that they play with, which is given their cards
    parted_from: int | None = None  # their own partner, while `partner` is only for the time being
    by_name: bool = False  # the organiser entered them, so they stay in whatever their device does
    looks_on: bool = False  # with real cards, they are `gone` from the draw but may be in the room


class GameTable(Struct, frozen=True):
    id: int
    match: int
    seats: Seats
    hurried: bool = False  # the organiser has had bots finish it


class RoundEntry(Struct, frozen=True):
    taken: Taken
    by: str
    when: float  # by the wall clock
    corrected: bool = False


class Sheet(Struct, frozen=True):
    """One table's game with real cards."""

    seats: tuple[int, ...]
    entries: tuple[RoundEntry, ...] = ()
    stopped: bool = False  # the organiser has had the room go on without the rest


class Game(Struct, frozen=True):
    tables: tuple[GameTable, ...]
    closed: bool = False  # everyone has been taken from its tables
    # A game with real cards has these, and no tables.
    sheets: tuple[Sheet, ...] = ()
    sitting_out: tuple[int, ...] = ()

    @property
    def seating(self) -> Seating:
        return tuple(table.seats for table in self.tables or self.sheets)

    @property
    def entered_everywhere(self) -> int:
        """Count the rounds that every sheet has, but for those that were stopped."""
        most = max((len(sheet.entries) for sheet in self.sheets), default=0)
        return min((len(sheet.entries) for sheet in self.sheets if not sheet.stopped), default=most)


class Evening(Struct, frozen=True, kw_only=True):
    id: int
    plan: Plan
    room: int  # the table at which people gather, wait and watch
    founder: int | None = None  # the organiser, whenever they are here
    entrants: tuple[Entrant, ...] = ()  # in order of arrival
    # These three are taken from the room's lobby at the start.
    rules: Rules = Rules()
    level: str = ""
    pace: str = ""
    games: tuple[Game, ...] = ()
    upcoming: Seating | None = None
    announced: Seating = ()  # `upcoming` as it was drawn, before anyone came or went
    moved: frozenset[int] = frozenset()  # those whose seat in that game has been changed since
    paused: bool = False
    announcement: str | None = None
    over: bool = False

    @property
    def phase(self) -> EveningPhase:
        if self.over:
            return EveningPhase.OVER
        if self.upcoming is not None:
            return EveningPhase.BETWEEN
        return EveningPhase.PLAYING if self.games else EveningPhase.GATHERING

    @property
    def active(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if not entrant.gone]

    @property
    def tables(self) -> tuple[GameTable, ...]:
        """The tables that people are at, other than the room."""
        return self.games[-1].tables if self.games and not self.games[-1].closed else ()

    @property
    def past(self) -> list[Seating]:
        """Who sat where in each game so far."""
        return [game.seating for game in self.games]

    @property
    def sitting_out(self) -> tuple[int, ...]:
        """With real cards, those left over from the game that has been drawn, or else from the latest."""
        if self.upcoming is None:
            return self.games[-1].sitting_out if self.games else ()
        seated = {person for seats in self.upcoming for person in seats}
        return tuple(entrant.id for entrant in self.active if entrant.id not in seated)

    @property
    def last_entered(self) -> float:
        """When the latest round with real cards was entered, or 0."""
        sheets = (sheet for game in self.games for sheet in game.sheets)
        return max((entry.when for sheet in sheets for entry in sheet.entries), default=0)

    @property
    def sealed(self) -> frozenset[int]:
        """The matches whose results would tell of cards that somebody has still to play."""
        secret = self.plan.duplicate and self.phase is EveningPhase.PLAYING
        return frozenset(table.match for table in self.tables if secret)

    def fitted(self, rules: Rules) -> Rules:
        """Return the rules with those changes that an evening needs."""
        return replace(rules, players=SEATS, packs=1, scoring="points", minutes=None, deals=self.plan.deals)

    def is_finished(self, sheet: Sheet) -> bool:
        return sheet.stopped or len(sheet.entries) >= self.plan.deals

    def entrant(self, person: int | None) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.id == person), None)

    def is_away(self, entrant: Entrant, present: Container[int]) -> bool:
        """With real cards nobody needs a device, so nobody is missed for want of one."""
        return not self.plan.real_cards and entrant.id not in present

    def table_of(self, person: int) -> GameTable | None:
        return next((table for table in self.tables if person in table.seats), None)

    def but(self, **changes: Any) -> Self:
        """Return a copy with these fields changed."""
        return replace(self, **changes)

    def with_entrant(self, person: int | None, **changes: Any) -> Self:
        entrants = (replace(one, **changes) if one.id == person else one for one in self.entrants)
        return self.but(entrants=tuple(entrants))

    def with_game(self, **changes: Any) -> Self:
        """Change the latest game."""
        return self.but(games=(*self.games[:-1], replace(self.games[-1], **changes)))

    def with_table(self, table_id: int, **changes: Any) -> Self:
        tables = (replace(table, **changes) if table.id == table_id else table for table in self.tables)
        return self.with_game(tables=tuple(tables))
