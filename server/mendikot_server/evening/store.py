"""Saving evenings. A row holds who came and who sat where; what they played is in the ordinary matches."""

import sqlite3
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from mendikot_protocol.evening import EveningResult, Placing
from mendikot_protocol.replies import FinishedRound, Standings

from ..store.database import Database, explained
from ..store.history import finished_rounds
from ..store.journal import insert_table
from ..store.nights import Span
from ..store.people import Links, links
from ..store.rows import DamagedRowError, decoded, encoded, expecting_damage
from ..store.standings import Night
from ..table.model import Table
from .model import Evening, Game, Played, Results

MOST_EVENINGS = 5  # for each night, which keeps the reply small


class SavedEvening(NamedTuple):
    evening: Evening
    touched: float  # when it was last in use, by the wall clock


class Evenings:
    def __init__(self, database: Database) -> None:
        self._database, self._sql, self._path = database, database.sql, database.path
        self._links: tuple[int, Links] | None = None

    def add(self, evening: Evening) -> Evening:
        """Save a new evening, and give it its ID. It is the only one that is open."""
        with explained(self._path), self._sql:
            self._sql.execute("UPDATE evenings SET closed = 1")
            insert = "INSERT INTO evenings (state, touched) VALUES (?, ?)"
            return evening.but(id=self._sql.execute(insert, (encoded(evening), time.time())).lastrowid)

    def save(self, old: Evening, new: Evening) -> None:
        with explained(self._path), self._sql:
            self._write(old, new)

    def open_game(
        self, old: Evening, tables: Sequence[Table], opened: Callable[[list[Table]], Evening]
    ) -> tuple[Evening, list[Table]]:
        """Save a game's tables together with the evening that `opened` makes of them, or else neither."""
        with explained(self._path), self._sql:
            saved = [insert_table(self._sql, table) for table in tables]
            self._write(old, new := opened(saved))
        return new, saved

    def close(self, evening: Evening) -> None:
        with explained(self._path), self._sql:
            self._sql.execute("UPDATE evenings SET closed = 1 WHERE id = ?", (evening.id,))

    def load(self) -> SavedEvening | None:
        with explained(self._path):
            return open_evening(self._sql)

    def find(self, id_: int) -> Evening | None:
        with explained(self._path):
            row = self._sql.execute("SELECT state FROM evenings WHERE id = ?", (id_,)).fetchone()
            return decoded(row[0], Evening).but(id=id_) if row else None

    def links(self, knowing: Iterable[int] = ()) -> Links:
        """A newcomer changes no standings, so the links are also read again if they lack one of `knowing`."""
        if (
            self._links is None
            or self._links[0] != self._database.standings_version
            or any(person not in self._links[1].names for person in knowing)
        ):
            with explained(self._path):
                self._links = self._database.standings_version, links(self._sql)
        return self._links[1]

    def played(self, match: int, start: int = 0) -> list[Played]:
        with explained(self._path):
            return _played(self._sql, match, start)

    def rounds(self, game: Game, deal: int) -> list[FinishedRound]:
        """Return one deal as each of a game's tables played it."""
        with explained(self._path):
            return [
                one for table in game.tables for one in finished_rounds(self._sql, table.match, deal - 1, 1)
            ]

    def results(self, evening: Evening) -> dict[int, list[Played]]:
        with explained(self._path):
            return results_of(self._sql, evening)

    def _write(self, old: Evening, new: Evening) -> None:
        update = "UPDATE evenings SET state = ?, touched = ? WHERE id = ?"
        self._sql.execute(update, (encoded(new), time.time(), new.id))
        for table_id in {table.id for table in old.tables} - {table.id for table in new.tables}:
            self._sql.execute("DELETE FROM tables WHERE id = ?", (table_id,))
        entered = new.plan.real_cards and new.games != old.games
        if entered:
            from .real_cards.store import save_changed_sheets  # most families play on screens

            save_changed_sheets(self._sql, old, new)
        if new.over and (entered or not old.over) and (result := result_of(self._sql, new)):
            update = "UPDATE evenings SET result = ?, last_played = ? WHERE id = ?"
            self._sql.execute(update, (encoded(result), last_played(self._sql, new), new.id))
        self._database.standings_version += entered or new.over != old.over


def has_evenings(sql: sqlite3.Connection) -> bool:
    """A file that is only being read may be from before there were any."""
    return sql.execute("SELECT 1 FROM sqlite_master WHERE name = 'evenings'").fetchone() is not None


def with_evenings(sql: sqlite3.Connection, night: Night) -> Standings:
    """Return a night's standings, with the result of each evening that ended in it."""
    evenings = []
    if has_evenings(sql):
        query = (
            "SELECT result, state FROM evenings WHERE last_played BETWEEN ? AND ? ORDER BY id DESC LIMIT ?"
        )
        for saved, state in sql.execute(query, (night.began, night.ended, MOST_EVENINGS)).fetchall():
            with suppress(DamagedRowError):
                evenings.append(result := decoded(saved, EveningResult))
                evening = decoded(state, Evening)
                # Some of its people may since have been joined, parted or let in.
                rows, _ = _one_row_each(evening, {}, night.people)
                if {one.id for one in rows.entrants} != {placing.person for placing in result.ranking}:
                    evenings[-1] = result_of(sql, evening) or result
    named = (_as_now_known(result, night.people) for result in reversed(evenings))
    return replace(night.standings(), evenings=tuple(named))


def _as_now_known(result: EveningResult, people: Links) -> EveningResult:
    """Give each row its person's ID, name and face of today. Whoever is forgotten keeps their old name."""
    rows = (
        replace(row, person=one, name=people.names.get(one) or row.name, face=people.faces.get(one, row.face))
        for row in result.ranking
        for one in [people.person_of(row.person)]
    )
    organiser = result.organiser and people.person_of(result.organiser)
    return replace(result, ranking=tuple(rows), organiser=organiser)


def saved_results(sql: sqlite3.Connection, night: Span) -> list[str]:
    """Return the results of a night's evenings unread, to tell whether they have changed."""
    query = "SELECT result FROM evenings WHERE last_played BETWEEN ? AND ? ORDER BY id"
    return [str(result) for (result,) in sql.execute(query, night)]


def entered_in(sql: sqlite3.Connection, night: Span) -> set[int]:
    """Return the IDs of all who entered a night's evenings, whether or not they were ranked."""
    entered: set[int] = set()
    for (state,) in sql.execute("SELECT state FROM evenings WHERE last_played BETWEEN ? AND ?", night):
        with suppress(DamagedRowError):
            entered.update(one.id for one in decoded(state, Evening).entrants)
    return entered


def open_evening(sql: sqlite3.Connection) -> SavedEvening | None:
    row = sql.execute("SELECT id, state, touched FROM evenings WHERE NOT closed ORDER BY id DESC").fetchone()
    if row is None:
        return None
    with expecting_damage("a saved evening cannot be read"):
        evening = decoded(row[1], Evening).but(id=row[0])
        return SavedEvening(evening, max(float(row[2]), last_played(sql, evening)))


def sealed_matches(sql: sqlite3.Connection) -> frozenset[int]:
    """List the matches of a duplicate game in play, whose results nobody may be told yet."""
    with suppress(DamagedRowError):
        if has_evenings(sql) and (saved := open_evening(sql)):
            return saved.evening.sealed
    return frozenset()


def results_of(sql: sqlite3.Connection, evening: Evening) -> dict[int, list[Played]]:
    return {table.match: _played(sql, table.match) for game in evening.games for table in game.tables}


def result_of(sql: sqlite3.Connection, evening: Evening) -> EveningResult | None:
    ranking = ranking_of(evening, results_of(sql, evening), links(sql))
    correctable = (evening.id, evening.founder) if evening.plan.real_cards and evening.over else ()
    return EveningResult(evening.plan, ranking, *correctable) if ranking else None


def ranking_of(evening: Evening, results: Results, people: Links) -> tuple[Placing, ...]:
    evening, results = _one_row_each(evening, results, people)
    if evening.plan.real_cards:
        from .real_cards.scoring import ranking

        return ranking(evening, people.merged, people.faces)
    from . import scoring

    return scoring.ranking(evening, results, people.faces)


def last_played(sql: sqlite3.Connection, evening: Evening) -> float:
    """Return when the evening's last round ended, or 0. That time says which night it belongs to."""
    query = "SELECT coalesce(max(finished), 0) FROM rounds WHERE match = ? AND typeof(finished) = 'real'"
    matches = (table.match for game in evening.games for table in game.tables)
    return max(
        (sql.execute(query, (match,)).fetchone()[0] for match in matches), default=evening.last_entered
    )


def _one_row_each(evening: Evening, results: Results, people: Links) -> tuple[Evening, Results]:
    from . import scoring  # most nights have no evening

    ranked = people.ranked([people.person_of(one.id) for one in evening.entrants])
    return scoring.one_row_each(evening, results, people.merged, ranked)


def _played(sql: sqlite3.Connection, match: int, start: int = 0) -> list[Played]:
    played: list[Played] = []
    with suppress(DamagedRowError):  # a round that is past repair must not stop the evening
        while rounds := finished_rounds(sql, match, start + len(played), 1):
            played.append(Played(rounds[0].result, rounds[0].counts_for))
    return played
