"""Reading finished rounds. Nothing here can return a live hand."""

import sqlite3
from collections.abc import Iterator

from msgspec import Struct, json

from mendikot_protocol.replies import FinishedRound
from mendikot_shared.rules import Deal, Move, Record, Result, RoundRecord, Rules


class Holder(Struct, frozen=True):
    """Who had a seat when a round ended."""

    person: int | None  # None for a bot
    name: str


def moves_of(sql: sqlite3.Connection, match: int, number: int) -> tuple[Move, ...]:
    query = "SELECT move FROM moves WHERE match = ? AND round = ? ORDER BY number"
    return tuple(move for (move,) in sql.execute(query, (match, number)))


def finished_rounds(
    sql: sqlite3.Connection, match: int, start: int = 0, most: int = -1
) -> list[FinishedRound]:
    """Return a match's finished rounds, skipping the first `start`."""
    query = """SELECT number, deal, holders, result FROM rounds
               WHERE match = ? AND number > ? AND result IS NOT NULL ORDER BY number LIMIT ?"""
    return [
        FinishedRound(
            RoundRecord(
                json.decode(deal, type=Deal),
                moves_of(sql, match, number),
                tuple(holder.name for holder in json.decode(holders, type=list[Holder])),
            ),
            json.decode(result, type=Result),
        )
        for number, deal, holders, result in sql.execute(query, (match, start, most)).fetchall()
    ]


def records(sql: sqlite3.Connection) -> Iterator[tuple[float, Record]]:
    """Yield every match that has a finished round, with the time that it started."""
    for match, rules, started in sql.execute(
        "SELECT id, rules, started FROM matches ORDER BY started"
    ).fetchall():
        if rounds := finished_rounds(sql, match):
            yield started, Record(json.decode(rules, type=Rules), tuple(round_.record for round_ in rounds))
