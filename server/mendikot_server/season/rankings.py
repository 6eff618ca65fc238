"""Who came where on each night.

Adding up a night means reading all of its rounds, which is too slow for a whole season. So each ranking is
kept, with a digest of what it was made from, and is made again only when that differs.
"""

import hashlib
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from mendikot_protocol.evening import Placing
from mendikot_protocol.limits import MAX_ROSTER
from mendikot_protocol.replies import Standing, Standings
from mendikot_protocol.season import SeasonInfo, SeasonRow

from ..evening import store as evenings
from ..evening.model import Evening
from ..store.nights import NIGHT_GAP_SECONDS, Span, add_up, spans
from ..store.people import Links
from ..store.rows import DamagedRowError, decoded, encoded
from ..store.standings import Night
from . import scoring
from .steps import Steps
from .store import Marks


class Ranking(NamedTuple):
    ranks: dict[int, int]  # by person
    names: dict[int, str]  # as they were, for whoever has since been forgotten


class _Kept(Struct, frozen=True):
    digest: str
    ids: list[int]  # everyone who had any part in the night
    ranks: dict[int, int]
    names: dict[int, str]


class Rankings:
    """The rankings as they stand at one moment. It keeps new ones, if the file can be written."""

    def __init__(self, sql: sqlite3.Connection, people: Links) -> None:
        self._sql, self._people, self._now = sql, people, time.time()
        self._unfinished = _unfinished_evening(sql)
        self._last_played = evenings.last_played(sql, self._unfinished) if self._unfinished else -1

    def of(self, span: Span) -> Steps[Ranking]:
        kept, merged = self._kept(span) or (yield from self._made(span)), self._people.merged
        if merged.keys().isdisjoint(kept.ranks):
            return Ranking(kept.ranks, kept.names)
        return Ranking(
            {merged.get(id_, id_): rank for id_, rank in kept.ranks.items()},
            {merged.get(id_, id_): name for id_, name in kept.names.items()},
        )

    def of_all(self, nights: Iterable[Span]) -> Steps[list[Ranking]]:
        rankings = []
        for span in nights:
            rankings.append((yield from self.of(span)))
            yield
        return rankings

    def whole(self, span: Span) -> Steps[tuple[Standings, Ranking]]:
        """An evening that has not ended is given as it stands."""
        _, standings = yield from self._read(span)
        return standings, _ranking(standings)

    def _read(self, span: Span) -> Steps[tuple[Night, Standings]]:
        playing = self._unfinished if self._is_in_play(span) else None
        night = Night(span.ended, self._people)
        night.began = span.began
        yield from add_up(self._sql, night, self._now, playing.sealed if playing else ())
        standings = evenings.with_evenings(self._sql, night)
        if playing and (so_far := evenings.result_of(self._sql, playing)):
            standings = replace(standings, evenings=(*standings.evenings, so_far))
        return night, standings

    def _is_in_play(self, span: Span) -> bool:
        return span.began <= self._last_played <= span.ended

    def _kept(self, span: Span) -> _Kept | None:
        query = "SELECT ranking FROM night_rankings WHERE began = ?"
        with suppress(DamagedRowError):
            for (saved,) in self._sql.execute(query, (span.began,)).fetchall():
                kept = decoded(saved, _Kept)
                return kept if kept.digest == self._digest(span, kept.ids) else None
        return None

    def _made(self, span: Span) -> Steps[_Kept]:
        night, standings = yield from self._read(span)
        ranks, names = _ranking(standings)
        ids = night.ids | evenings.entered_in(self._sql, span)
        everyone = sorted(ids | ranks.keys() | set(map(self._people.person_of, ids)))
        kept = _Kept(self._digest(span, everyone), everyone, ranks, names)
        is_settled = span.ended <= self._now - NIGHT_GAP_SECONDS and not self._is_in_play(span)
        if is_settled:
            # A file that is only read, or a full disk, just costs the time again.
            with suppress(sqlite3.OperationalError), self._sql:
                self._sql.execute("REPLACE INTO night_rankings VALUES (?, ?)", (span.began, encoded(kept)))
        return kept

    def _digest(self, span: Span, ids: Sequence[int]) -> str:
        """It has which of the IDs are one person, but not who, so most joins leave it as it is."""
        people = list(map(self._people.merged.get, ids, ids))
        first = dict(zip(reversed(people), reversed(ids), strict=True))
        ranked = self._people.ranked(people) if self._people.waiting else first
        groups = [first[person] if person in ranked else None for person in people]
        basis = span.ended, groups, evenings.saved_results(self._sql, span)
        return hashlib.sha256(encoded(basis).encode()).hexdigest()


def _unfinished_evening(sql: sqlite3.Connection) -> Evening | None:
    with suppress(DamagedRowError):  # which must not cost everyone the season
        if (saved := evenings.open_evening(sql)) and not saved.evening.over:
            return saved.evening
    return None


def _ranking(night: Standings) -> Ranking:
    """An evening stands for its night."""
    evening = night.main_evening
    rows: Sequence[Placing | Standing] = evening.ranking if evening else night.rows
    ranked = [(row.person, row.rank, row.name) for row in rows if row.person and row.rank]
    return Ranking({one: rank for one, rank, _ in ranked}, {one: name for one, _, name in ranked})


def nights_in(sql: sqlite3.Connection, season: int) -> Iterator[Span]:
    """Yield them, the newest first."""
    marks = Marks(sql)
    return (night for night in spans(sql, time.time()) if marks.season_of(night) == season)


def season_rows(season: SeasonInfo, nights: Sequence[Ranking], people: Links) -> tuple[SeasonRow, ...]:
    """`nights` come the newest first. A guest who may be one of the others waits for that to be settled."""
    then: dict[int, str] = {}
    ranks = []
    for night in reversed(nights):
        then |= night.names
        ranks.append(night.ranks)
    totals = scoring.table(ranks, season.best, then.keys() - people.ranked(then))
    rows = (
        SeasonRow(
            total.person,
            people.names.get(total.person) or then[total.person],
            people.faces.get(total.person, ""),
            total.rank,
            scoring.hundredths(total.points),
            total.nights,
            total.won,
        )
        for total in totals
    )
    return tuple(sorted(rows, key=lambda row: (row.rank, row.name)))[:MAX_ROSTER]
