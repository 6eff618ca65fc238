"""Reading finished rounds and whose they were, from any database. It never returns a live hand."""

import sqlite3
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from msgspec import Struct

from mendikot_protocol.events import MoverKind
from mendikot_protocol.replies import FinishedRound, Mover
from mendikot_shared.rules import Deal, Move, Result, Round, RoundRecord, Rules, Tally, replay, score_round

from .database import version_of
from .rows import DamagedRowError, decoded, expecting_damage, one_row

Player: TypeAlias = int | str  # a person's ID, or a bot's name


class Holder(Struct, frozen=True):
    """Who had a seat when a round ended."""

    person: int | None  # None for a bot
    name: str


def credited(
    holders: Sequence[Holder], movers: Sequence[Mover], merged: Mapping[int, int]
) -> list[tuple[int, Player, Holder]]:
    """List whoever made at least half of a seat's moves, with the ID and name under which they played.

    `merged` gives, for an ID, the one whose row of the standings it shares. A stand-in's moves count for
    nobody, and skipped moves are left out. With no movers recorded, the round counts for the holders.
    It counts once for a person, even if two of their IDs had a seat.
    """
    last_first = sorted(_seats_played(holders, movers, merged), key=itemgetter(0), reverse=True)
    return list({player: (seat, player, holder) for seat, player, holder in last_first}.values())[::-1]


def _seats_played(
    holders: Sequence[Holder], movers: Sequence[Mover], merged: Mapping[int, int]
) -> list[tuple[int, Player, Holder]]:
    if not movers:
        return [(seat, _player(holder, merged), holder) for seat, holder in enumerate(holders)]
    total: dict[int, int] = defaultdict(int)
    made: dict[tuple[int, Player], int] = defaultdict(int)
    known_as = {}
    for mover in movers:
        if mover.kind != MoverKind.SKIPPED:
            total[mover.seat] += len(mover.moves)
        if mover.kind not in (MoverKind.SKIPPED, MoverKind.STAND_IN) and mover.moves:
            holder = Holder(mover.person, mover.name)
            key = mover.seat, _player(holder, merged)
            made[key] += len(mover.moves)
            known_as[key] = holder
    return [(*key, known_as[key]) for key, moves in made.items() if 2 * moves >= total[key[0]]]


class Players(NamedTuple):
    """Who took part in a round. Either list is empty if it was never saved, or cannot be read."""

    holders: list[Holder]
    movers: list[Mover]


def movers_column(sql: sqlite3.Connection) -> str:
    """Name the column for a query. A file that is only being read may be from before it was added."""
    return "movers" if version_of(sql) >= 2 else "NULL"


def players_in(holders: Any, movers: Any) -> Players:
    """Read a round's `holders` and `movers` columns."""
    players = Players([], [])
    with suppress(DamagedRowError):
        players.holders.extend(decoded(holders, list[Holder]))
    with suppress(DamagedRowError):
        players.movers.extend(decoded(movers, list[Mover]))
    return players


def moves_of(sql: sqlite3.Connection, match: int, number: int) -> tuple[Move, ...]:
    query = "SELECT move FROM moves WHERE match = ? AND round = ? ORDER BY number"
    return tuple(move for (move,) in sql.execute(query, (match, number)))


def replayed(sql: sqlite3.Connection, match: int, number: int) -> Round:
    query = "SELECT rules, deal FROM rounds JOIN matches ON id = match WHERE match = ? AND number = ?"
    rules, deal = one_row(sql, query, match, number)
    with expecting_damage("a saved round does not replay"):
        return replay(decoded(rules, Rules), decoded(deal, Deal), moves_of(sql, match, number))


def result_of(sql: sqlite3.Connection, match: int, number: int) -> Result:
    """Return a finished round's result. If the saved one cannot be read, work it out from the moves."""
    (saved,) = one_row(sql, "SELECT result FROM rounds WHERE match = ? AND number = ?", match, number)
    with suppress(DamagedRowError):
        if (result := decoded(saved, Result)).winner in (None, 0, 1):
            return result
    round_ = replayed(sql, match, number)
    if not round_.is_over:
        raise DamagedRowError("a finished round has lost moves")
    return score_round(round_, tally_before(sql, match, number))


def tally_before(sql: sqlite3.Connection, match: int, number: int) -> Tally:
    return result_of(sql, match, number - 1).tally if number > 1 else Tally()


def finished_rounds(
    sql: sqlite3.Connection, match: int, start: int = 0, most: int = -1
) -> list[FinishedRound]:
    """Return a match's finished rounds, skipping the first `start`."""
    query = f"""SELECT number, deal, holders, {movers_column(sql)} FROM rounds
                WHERE match = ? AND number > ? AND finished IS NOT NULL ORDER BY number LIMIT ?"""
    return [
        _finished_round(sql, match, number, decoded(deal, Deal), players_in(holders, movers))
        for number, deal, holders, movers in sql.execute(query, (match, start, most)).fetchall()
    ]


def seat_names(holders: list[Holder], seats: int) -> tuple[str, ...]:
    if len(holders) == seats:
        return tuple(holder.name for holder in holders)
    return tuple(f"Seat {seat}" for seat in range(seats))


def _player(holder: Holder, merged: Mapping[int, int]) -> Player:
    return holder.name if holder.person is None else merged.get(holder.person, holder.person)


def _finished_round(
    sql: sqlite3.Connection, match: int, number: int, deal: Deal, players: Players
) -> FinishedRound:
    seats, credits = len(deal.hands), credited(*players, merged={})
    return FinishedRound(
        RoundRecord(deal, moves_of(sql, match, number), seat_names(players.holders, seats)),
        result_of(sql, match, number),
        tuple(players.movers),
        tuple(
            tuple(player for place, player, _ in credits if place == seat and isinstance(player, int))
            for seat in range(seats)
        ),
    )
