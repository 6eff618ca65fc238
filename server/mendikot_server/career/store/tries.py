"""First tries at the deals that have a code, and each such deal's par."""

import sqlite3
from collections.abc import Iterator, Sequence
from pathlib import Path

from mendikot_player.career.values import Try
from mendikot_shared.bots import GENERATION
from mendikot_shared.career import deals
from mendikot_shared.career.sums import PERSON, net_points
from mendikot_shared.rules import RoundRecord, Tally, replay, score_round

from ...store.rescue import SavedMatch
from ...store.rows import decoded, encoded
from . import indexing, people
from .file import DAILY, marks, opened_to_read
from .people import Scope
from .reading import kept_match

_KINDS = tuple(PERSON if seat == deals.SEAT else deals.LEVEL for seat in range(deals.RULES.players))


def keep(
    sql: sqlite3.Connection, scope: Scope, code: str, series: str, record: RoundRecord, now: float
) -> None:
    """Save moves that carry on from the saved ones. Any others are a second try, which does not count."""
    ids = people.ids_of(sql, scope)
    query = f"""SELECT who, record, points, generation FROM tries WHERE code = ? AND who IN ({marks(ids)})
                ORDER BY points IS NULL"""
    row = sql.execute(query, (code, *ids)).fetchone()
    who, saved, points, generation = row or (scope.who, None, None, GENERATION)
    earlier = decoded(saved, RoundRecord).moves if saved else ()
    if points is not None or record.moves[: len(earlier)] != earlier:
        return
    if (round_ := replay(deals.RULES, record.deal, record.moves)).is_over:
        match = indexing.add_match(sql, f"daily {series} {who}", DAILY, encoded(deals.RULES), None)
        last = sql.execute("SELECT max(number), score FROM rounds WHERE match = ?", (match,)).fetchone()
        result = score_round(round_, Tally(decoded(last[1], tuple[int, int])) if last[0] else Tally())
        players, points = [(deals.SEAT, who, False)], net_points(result, deals.SEAT)
        finished = indexing.Finished((last[0] or 0) + 1, now, record.names, _KINDS, result, players, record)
        indexing.add_rounds(sql, match, [finished])
    sql.execute("REPLACE INTO tries VALUES (?, ?, ?, ?, ?)", (code, who, encoded(record), points, generation))


def at(sql: sqlite3.Connection, scope: Scope, codes: Sequence[str]) -> list[Try]:
    """Return one try for each person and deal. Its par is by the bots that it met, if they set one."""
    mine, found = people.ids_of(sql, scope), dict[tuple[str, str], Try]()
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
    ids = people.ids_of(sql, scope)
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
    with opened_to_read(folder) as sql:
        if sql is None:
            return
        for match, began in sql.execute(query, (DAILY,)).fetchall():
            record = kept_match(sql, match).record
            yield SavedMatch(match, began, record.rounds[0].names, record, whole=True)
