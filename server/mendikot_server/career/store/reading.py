"""Reading a career, a family's totals and past matches out of the career file."""

import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from operator import itemgetter
from pathlib import Path

from mendikot_player.career.values import KeptMatch, PastMatch, Relative
from mendikot_protocol.events import MoverKind
from mendikot_protocol.replies import Mover
from mendikot_protocol.text import distinct
from mendikot_shared.career import sums
from mendikot_shared.career.sums import MENDIKOT, PERSON, WHITEWASH, MatchPlayed, Measured, Partner, Stint
from mendikot_shared.rules import Deal, Record, RoundRecord, Rules

from ...store import database, history
from ...store.database import Problem, StoreError
from ...store.nights import NIGHT_GAP_SECONDS
from ...store.rows import decoded, one_row
from . import people
from .file import DAILY, ELSEWHERE, marks
from .people import Scope

MOST_RELATIVES = 40


def summary(sql: sqlite3.Connection, scope: Scope) -> sums.Summary:
    return _summary(sql, people.ids_of(sql, scope))


def family(sql: sqlite3.Connection, server: str | None) -> list[Relative]:
    """List those who have played most, in the order of the standings."""
    found = []
    for name, ids in people.everyone(sql, server).values():
        # A guest has no name, nor has someone who was forgotten.
        if name and (theirs := _summary(sql, ids)).totals.rounds:
            found.append(Relative(name, _nights(sql, ids), theirs.totals, theirs.par))
    named: list[Relative] = []
    for one in sorted(found, key=lambda one: -one.totals.rounds)[:MOST_RELATIVES]:
        named.append(one._replace(name=distinct(one.name, [other.name for other in named])))
    return sorted(named, key=lambda one: (-one.totals.matches_won, -one.totals.rounds_won))


def past_matches(sql: sqlite3.Connection, scope: Scope, start: int, most: int) -> list[PastMatch]:
    ids = people.ids_of(sql, scope)
    # Beside max(), SQLite takes the other columns from the row that has the maximum.
    latest = f"""SELECT match, max(finished), seat, number FROM plays WHERE who IN ({marks(ids)})
                 GROUP BY match ORDER BY 2 DESC, 1 DESC LIMIT ? OFFSET ?"""
    ending = """SELECT max(number), score, winner, source FROM rounds JOIN matches ON id = match
                WHERE match = ?"""
    seats = "SELECT names, kinds FROM rounds WHERE match = ? AND number = ?"
    found = []
    for match, when, seat, number in sql.execute(latest, (*ids, most, start)).fetchall():
        names, kinds = one_row(sql, seats, match, number)
        rounds, score, winner, source = one_row(sql, ending, match)
        who, held = decoded(names, tuple[str, ...]), decoded(kinds, tuple[str, ...])
        points = decoded(score, tuple[int, int])
        found.append(PastMatch(match, when, seat, who, held, rounds, points, winner, source == DAILY))
    return found


def kept_match(sql: sqlite3.Connection, match: int, only: int | None = None) -> KeptMatch:
    """Return a match's finished rounds, or the one with that number. Raises StoreError if they are gone."""
    key, source, rules = one_row(sql, "SELECT key, source, rules FROM matches WHERE id = ?", match)
    query = """SELECT number, names, record, movers, kinds FROM rounds
               WHERE match = ? AND number = coalesce(?, number) ORDER BY number"""
    rows = sql.execute(query, (match, only)).fetchall()
    if source in (ELSEWHERE, DAILY):
        rounds = [(decoded(record, RoundRecord), movers) for _, _, record, movers, _ in rows]
    else:
        path = Path(sql.execute("PRAGMA database_list").fetchone()[2]).with_name(source)
        rounds = list(_saved_rounds(path, int(key.partition("@")[0]), [row[:2] for row in rows]))
    record = Record(decoded(rules, Rules), tuple(round_ for round_, _ in rounds))
    kinds = (decoded(row[4], tuple[str, ...]) for row in rows)
    return KeptMatch(record, [_movers(*round_, held) for round_, held in zip(rounds, kinds, strict=True)])


def _movers(record: RoundRecord, saved: str | None, kinds: Sequence[str]) -> list[Mover]:
    """A deal with a code has no movers saved, nor has a round of release 1. Their bots are known by kind."""
    movers = history.players_in(None, saved).movers
    recorded = {mover.seat for mover in movers if mover.kind != MoverKind.UNRECORDED}
    seats = enumerate(zip(record.names, kinds, strict=False))
    return movers + [
        Mover(seat, MoverKind.BOT, name)
        for seat, (name, kind) in seats
        if kind != PERSON and seat not in recorded
    ]


def _saved_rounds(
    path: Path, match: int, rounds: Sequence[tuple[int, str]]
) -> Iterator[tuple[RoundRecord, str | None]]:
    """Read the rounds with these numbers and names from their own database, each with its movers."""
    gone = StoreError(Problem.MOVES_GONE, path)
    if not path.exists():
        raise gone
    with database.reading(path) as saved:
        query = f"SELECT deal, {history.movers_column(saved)} FROM rounds WHERE match = ? AND number = ?"
        for number, names in rounds:
            if (row := saved.execute(query, (match, number)).fetchone()) is None:
                raise gone
            moves = history.moves_of(saved, match, number)
            yield RoundRecord(decoded(row[0], Deal), moves, decoded(names, tuple[str, ...])), row[1]


def _summary(sql: sqlite3.Connection, ids: Sequence[str]) -> sums.Summary:
    measured = f"""SELECT finished, against_par, coalesce(generation, 0) FROM {_plays(ids)}
                   WHERE against_par IS NOT NULL ORDER BY finished, id"""
    return sums.summarise(_matches(sql, ids), [Measured(*row) for row in sql.execute(measured, ids)])


def _matches(sql: sqlite3.Connection, ids: Sequence[str]) -> Counter[MatchPlayed]:
    """SQLite adds up the rounds, and matches that are alike are counted together, so little is held."""
    stints = f"""SELECT match AS number_of_match, max(finished), seat % 2, opponents, partners, count(*),
                 sum(points > 0), sum(points = {MENDIKOT}), sum(points = {WHITEWASH})
                 FROM {_plays(ids)} GROUP BY match, seat % 2, opponents, partners ORDER BY 1, 3, 4, 5"""
    query = f"""SELECT stint.*, winner, (SELECT coalesce(max(number), 0) FROM rounds WHERE match = id)
                FROM ({stints}) AS stint CROSS JOIN matches ON id = number_of_match"""
    by_match = groupby(sql.execute(query, ids), itemgetter(0))
    alike = Counter(tuple([row[2:] for row in sorted(rows)]) for _, rows in by_match)
    found = Counter[MatchPlayed]()
    for rows, times in alike.items():
        played = (
            Stint(team, kind, _partners(partners), *counts) for team, kind, partners, *counts, _, _ in rows
        )
        found[MatchPlayed(tuple(played), *rows[0][-2:])] += times
    return found


def _plays(ids: Sequence[str]) -> str:
    """A person's rounds, as a table for a query that is given their IDs.

    A round counts once, even if two of their IDs had a seat. Ruling that out doubles the work, and only IDs
    at one server can have met.
    """
    theirs = f"FROM plays WHERE who IN ({marks(ids)})"
    if len({who.partition("@")[2] for who in ids}) == len(ids):
        return f"(SELECT * {theirs})"
    return f"(SELECT *, min(seat) {theirs} GROUP BY match, number)"


def _nights(sql: sqlite3.Connection, ids: Sequence[str]) -> int:
    times = sql.execute(f"SELECT finished FROM plays WHERE who IN ({marks(ids)}) ORDER BY finished", ids)
    return 1 + sum(later - earlier >= NIGHT_GAP_SECONDS for (earlier,), (later,) in pairwise(times))


@lru_cache(maxsize=1024)
def _partners(saved: str) -> tuple[Partner, ...]:
    return decoded(saved, tuple[Partner, ...])
