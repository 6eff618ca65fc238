"""First tries at the deals that have a code, and each such deal's par.

A try is played and saved at a private table. It is copied here because a person may play from several of a
folder's databases, and release 2 saved tries nowhere else.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from mendikot_player.career.values import Try
from mendikot_shared.bots import GENERATION
from mendikot_shared.career import deals
from mendikot_shared.career.sums import PERSON, net_points
from mendikot_shared.rules import Move, Round, RoundRecord, Tally, score_round

from ...store import history, private
from ...store.database import FILES, StoreError, migrate, reading
from ...store.people import links
from ...store.rescue import SavedMatch
from ...store.rows import DamagedRowError, decoded, encoded, is_time, one_row
from . import indexing, people
from .file import DAILY, MIGRATIONS, marks, opened_to_read
from .people import Scope
from .reading import kept_match

_KINDS = tuple(PERSON if seat == deals.SEAT else deals.LEVEL for seat in range(deals.RULES.players))
_TABLE_WAIT_SECONDS = 1  # every table waits while the server reads the file


class _AtTable(NamedTuple):
    """A first try as its table has saved it."""

    who: str
    saved: private.FirstTry
    round: Round
    names: tuple[str, ...]


def take_in(sql: sqlite3.Connection, folder: Path, owns: people.Owns | None) -> bool:
    """Copy whatever is new at the folder's tables. Return whether any try has been finished."""
    over, found = set(sql.execute("SELECT code, who FROM tries WHERE points IS NOT NULL")), list[_AtTable]()
    for path in filter(Path.exists, map(folder.joinpath, FILES)):
        with suppress(StoreError), reading(path) as source:  # the career says which file cannot be read
            source.execute("BEGIN")  # a running server must not change the rows between two queries
            people.take_in(sql, server := indexing.server_of(source), links(source), owns)
            for saved in private.first_tries(source):
                if (saved.code, who := people.at_server(server, saved.person)) not in over:
                    with suppress(DamagedRowError):
                        round_ = history.replayed(source, saved.match, 1)
                        found.append(_AtTable(who, saved, round_, _names(source, saved.match)))
    return True in [_keep(sql, one) for one in sorted(found, key=lambda one: _when(one.saved))]


def so_far(folder: Path, server: str, person: int, code: str) -> tuple[tuple[Move, ...], bool]:
    """Return the moves of a person's first try, and whether it is over. Raises StoreError."""
    with opened_to_read(folder, _TABLE_WAIT_SECONDS) as sql:
        row = sql and _first(sql, people.at_server(server, person), code)
        return (decoded(row[1], RoundRecord).moves, row[2] is not None) if row else ((), False)


def _first(sql: sqlite3.Connection, who: str, code: str) -> tuple[str, str, int | None, int] | None:
    ids = people.ids_of(sql, Scope(who))
    query = f"""SELECT who, record, points, generation FROM tries WHERE code = ? AND who IN ({marks(ids)})
                ORDER BY points IS NULL, length(record) DESC"""
    row: tuple[str, str, int | None, int] | None = sql.execute(query, (code, *ids)).fetchone()
    return row


def _keep(sql: sqlite3.Connection, one: _AtTable) -> bool:
    """Of a person's tries in several databases, the first to end counts. Return whether this is that one."""
    code, round_ = one.saved.code, one.round
    who, saved, points, generation = _first(sql, one.who, code) or (one.who, None, None, GENERATION)
    is_further = saved is None or len(round_.moves) > len(decoded(saved, RoundRecord).moves)
    if points is not None or not is_further:
        return False
    record = RoundRecord(round_.deal, round_.moves, one.names)
    if round_.is_over:
        key = f"daily {_series(one.saved)} {one.who}"
        match = indexing.add_match(sql, key, DAILY, encoded(deals.RULES), None)
        last = sql.execute("SELECT max(number), score FROM rounds WHERE match = ?", (match,)).fetchone()
        result = score_round(round_, Tally(decoded(last[1], tuple[int, int])) if last[0] else Tally())
        players, points, number = [(deals.SEAT, one.who, False)], net_points(result, deals.SEAT), last[0] or 0
        finished = indexing.Finished(number + 1, _when(one.saved), one.names, _KINDS, result, players, record)
        indexing.add_rounds(sql, match, [finished])
    sql.execute("DELETE FROM tries WHERE code = ? AND who = ?", (code, who))
    sql.execute(
        "REPLACE INTO tries VALUES (?, ?, ?, ?, ?)", (code, one.who, encoded(record), points, generation)
    )
    return round_.is_over


def _names(source: sqlite3.Connection, match: int) -> tuple[str, ...]:
    """Those who held the seats are saved only when a round ends, and are not shown before."""
    (saved,) = one_row(source, "SELECT holders FROM rounds WHERE match = ?", match)
    return history.seat_names(history.players_in(saved, None).holders, deals.RULES.players)


def _when(saved: private.FirstTry) -> float:
    return next((when for when in (saved.finished, saved.started) if when and is_time(when)), 0)


def _series(saved: private.FirstTry) -> str:
    """A day's deals make one record, even if the last are begun after midnight. Any other deal is its own."""
    begun = date.fromtimestamp(saved.started if is_time(saved.started) else 0)
    days = (str(begun - timedelta(days=back)) for back in (0, 1))
    return next((day for day in days if saved.code in deals.daily_codes(day)), saved.code)


def at(sql: sqlite3.Connection, scope: Scope, codes: Sequence[str]) -> list[Try]:
    """Return one try for each person and deal. Its par is by the bots that it met, if they set one."""
    mine, found = people.ids_of(sql, Scope(scope.who)), dict[tuple[str, str], Try]()
    players = {who: (key, one.name) for key, one in people.everyone(sql).items() for who in one.ids}
    query = f"SELECT * FROM tries WHERE code IN ({marks(codes)}) ORDER BY points IS NULL"
    pars = "SELECT points, generation FROM pars WHERE code = ? ORDER BY generation != ?, generation DESC"
    for code, who, record, points, generation in sql.execute(query, codes).fetchall():
        par, set_by = sql.execute(pars, (code, generation)).fetchone() or (None, GENERATION)
        (player, name), other_bots = players.get(who, (who, "")), {generation, set_by} != {GENERATION}
        player = scope.who if who in mine else player
        one = Try(player, name, who in mine, code, decoded(record, RoundRecord), points, par, other_bots)
        if name or one.is_mine:  # someone who was forgotten has none
            found.setdefault((player, code), one)
    return list(found.values())


def finished_codes(sql: sqlite3.Connection, scope: Scope) -> set[str]:
    ids = people.ids_of(sql, Scope(scope.who))
    query = f"SELECT code FROM tries WHERE who IN ({marks(ids)}) AND points IS NOT NULL"
    return {code for (code,) in sql.execute(query, ids)}


def par_of(sql: sqlite3.Connection, code: str) -> int | None:
    query = "SELECT points FROM pars WHERE code = ? AND generation = ?"
    row = sql.execute(query, (code, GENERATION)).fetchone()
    return int(row[0]) if row else None


def save_par(sql: sqlite3.Connection, code: str, points: int) -> None:
    sql.execute("INSERT OR IGNORE INTO pars VALUES (?, ?, ?)", (code, GENERATION, points))


def saved_series(folder: Path) -> Iterator[SavedMatch]:
    """Yield each person's finished deals of a day as one match, for --export. Raises StoreError."""
    query = "SELECT id, min(finished) FROM matches JOIN rounds ON match = id WHERE source = ? GROUP BY id"
    with opened_to_read(folder) as saved, closing(sqlite3.connect(":memory:")) as sql:
        if saved:
            saved.backup(sql)  # the newest tries are added to a copy, since an export changes nothing
        migrate(sql, MIGRATIONS)
        take_in(sql, folder, None)
        for match, began in sql.execute(query, (DAILY,)).fetchall():
            record = kept_match(sql, match).record
            yield SavedMatch(match, began, record.rounds[0].names, record, whole=True)
