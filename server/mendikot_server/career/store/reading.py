"""Reading a career, a family's totals and past matches out of the career file."""

import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from mendikot_player.career.values import KeptMatch, PastMatch, Relative
from mendikot_protocol.text import distinct
from mendikot_shared.career import sums
from mendikot_shared.career.sums import Partner, Played
from mendikot_shared.rules import Deal, Record, RoundRecord, Rules

from ...store import database, history
from ...store.database import Problem, StoreError
from ...store.nights import NIGHT_GAP_SECONDS
from ...store.rows import decoded, one_row
from . import people
from .file import DAILY, ELSEWHERE, marks
from .people import Scope

MOST_RELATIVES = 40

_Results = dict[int, tuple[int, int]]  # each finished match's winner, and how many rounds it had


def summary(sql: sqlite3.Connection, scope: Scope) -> sums.Summary:
    return sums.summarise(*_career(sql, people.ids_of(sql, scope), _results(sql)))


def family(sql: sqlite3.Connection, server: str | None) -> list[Relative]:
    """List those who have played most, in the order of the standings."""
    results, found = _results(sql), list[Relative]()
    for name, ids in people.everyone(sql, server).values():
        rounds, won = _career(sql, ids, results)
        if rounds and name:  # a guest has none, nor has someone who was forgotten
            gaps = (later.finished - earlier.finished for earlier, later in pairwise(rounds))
            par = sums.estimate([one.against_par for one in rounds if one.against_par is not None])
            nights = 1 + sum(gap >= NIGHT_GAP_SECONDS for gap in gaps)
            found.append(Relative(name, nights, sums.totals(rounds, won), par))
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
    query = """SELECT number, names, record, movers FROM rounds
               WHERE match = ? AND number = coalesce(?, number) ORDER BY number"""
    rows = sql.execute(query, (match, only)).fetchall()
    if source in (ELSEWHERE, DAILY):
        rounds = [(decoded(record, RoundRecord), movers) for _, _, record, movers in rows]
    else:
        path = Path(sql.execute("PRAGMA database_list").fetchone()[2]).with_name(source)
        rounds = list(_saved_rounds(path, int(key.partition("@")[0]), [row[:2] for row in rows]))
    record = Record(decoded(rules, Rules), tuple(round_ for round_, _ in rounds))
    return KeptMatch(record, [history.players_in(None, movers).movers for _, movers in rounds])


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


def _results(sql: sqlite3.Connection) -> _Results:
    query = "SELECT id, winner, (SELECT max(number) FROM rounds WHERE match = id) FROM matches"
    return {match: (winner, last or 0) for match, winner, last in sql.execute(query) if winner is not None}


def _career(
    sql: sqlite3.Connection, ids: Sequence[str], results: _Results
) -> tuple[list[Played], dict[int, bool]]:
    """Return a person's rounds, and whether they won each match of which they played at least half."""
    # A round counts once, even if two of their IDs had a seat.
    query = f"""SELECT min(seat) % 2, match, finished, points, opponents, partners, against_par, generation
                FROM plays WHERE who IN ({marks(ids)}) GROUP BY match, number ORDER BY finished, id"""
    rounds, by_team = [], Counter[tuple[int, int]]()
    for team, match, finished, points, opponents, partners, par, generation in sql.execute(query, ids):
        rounds.append(Played(match, finished, points, opponents, _partners(partners), par, generation))
        by_team[match, team] += 1
    won = {}
    for match in {match for match, _ in by_team} & results.keys():
        winner, length = results[match]
        if 2 * (by_team[match, 0] + by_team[match, 1]) >= length:
            won[match] = by_team[match, winner] > by_team[match, 1 - winner]
    return rounds, won


@lru_cache(maxsize=1024)
def _partners(saved: str) -> tuple[Partner, ...]:
    return decoded(saved, tuple[Partner, ...])
