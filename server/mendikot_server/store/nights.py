"""Dividing the saved rounds into nights. A night ends after six hours without a finished round."""

import heapq
import sqlite3
import time
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import islice, takewhile
from typing import NamedTuple

from mendikot_shared.rules.scoring import LEVEL

from . import entered, private
from .database import version_of
from .history import Players, movers_column, players_in, result_of
from .people import links
from .rows import LATEST_TIME, DamagedRowError
from .standings import Night

NIGHT_GAP_SECONDS = 6 * 60 * 60

_ENTERED = 0  # no match has this ID

_ROUNDS = """
    SELECT finished, match, number FROM rounds
    WHERE finished BETWEEN 0 AND ? AND match NOT IN {private} ORDER BY finished DESC"""
# A round cannot have ended after a later round of its match, whatever the clock said at the time.
_FUTURE_ROUNDS = f"""
    SELECT (SELECT min(finished) FROM rounds WHERE match = r.match AND number >= r.number), match, number
    FROM rounds r WHERE finished > ? AND finished < {LATEST_TIME}
    AND match NOT IN {{private}} ORDER BY 1 DESC"""
_WINNER_IF_LAST = """
    SELECT winner FROM matches WHERE id = :match
    AND :number = (SELECT max(number) FROM rounds WHERE match = :match)"""


class _Round(NamedTuple):
    finished: float
    match: int  # or _ENTERED, and then `number` is the round's ID
    number: int


class Span(NamedTuple):
    """When a night's first round ended, and its last."""

    began: float
    ended: float


def tonight(sql: sqlite3.Connection, now: float, sealed: Collection[int] = ()) -> Night | None:
    """Return the night in progress, less the `sealed` matches. Rounds dated later do not hide it."""
    rounds = (round_ for round_ in _rounds(sql, now) if round_.finished <= now + NIGHT_GAP_SECONDS)
    rounds = (round_ for round_ in rounds if round_.match not in sealed)
    return next(_nights(sql, rounds, since=now - NIGHT_GAP_SECONDS), None)


def past_nights(sql: sqlite3.Connection, most: int) -> list[Night]:
    """Return the latest `most` nights, the newest first."""
    return list(islice(_nights(sql, _rounds(sql, time.time())), most))


def spans(sql: sqlite3.Connection, now: float) -> Iterator[Span]:
    """Yield when each night was, the newest first. It skips through a night six hours at a time."""
    horizon, hidden = now + NIGHT_GAP_SECONDS, private.matches_for(sql)
    future = [finished for finished, _, _ in sql.execute(_FUTURE_ROUNDS.format(private=hidden), (horizon,))]
    sources = [f"rounds WHERE match NOT IN {hidden} AND"] + ["entered_rounds WHERE"] * (version_of(sql) >= 4)

    def ends(which: str, after: float, before: float) -> list[float]:
        """Give some times of rounds between these two, with the earliest (min) or the latest (max) of all."""
        queries = (
            f"SELECT {which}(finished) FROM {source} finished > ? AND finished < ?" for source in sources
        )
        times = [sql.execute(query, (max(after, 0), min(before, horizon))).fetchone()[0] for query in queries]
        return [time_ for time_ in (*times, *future) if time_ and after < time_ < before]

    began: float = LATEST_TIME
    while latest := ends("max", 0, began):
        began = ended = max(latest)
        while earlier := ends("min", began - NIGHT_GAP_SECONDS, began):
            began = min(earlier)
        yield Span(began, ended)


def add_up(sql: sqlite3.Connection, night: Night, now: float, sealed: Collection[int]) -> Iterator[None]:
    """Count the rounds between a night's two ends, less the `sealed` matches. It yields after each."""
    began = night.began
    for round_ in takewhile(lambda one: one.finished >= began, _rounds(sql, now, night.ended)):
        if round_.finished <= night.ended and round_.match not in sealed:
            with suppress(DamagedRowError):
                _count(sql, night, round_)
        yield
    night.began = began


def _rounds(sql: sqlite3.Connection, now: float, until: float = LATEST_TIME) -> Iterator[_Round]:
    """Yield the finished rounds of the public tables, the newest first. It may skip those after `until`."""
    horizon, hidden = now + NIGHT_GAP_SECONDS, private.matches_for(sql)
    future = map(_Round._make, sql.execute(_FUTURE_ROUNDS.format(private=hidden), (horizon,)))
    past = map(_Round._make, sql.execute(_ROUNDS.format(private=hidden), (min(horizon, until),)))
    real = (_Round(finished, _ENTERED, id_) for finished, id_ in entered.times(sql, min(horizon, until)))
    return heapq.merge(future, past, real, reverse=True)


def _nights(sql: sqlite3.Connection, rounds: Iterable[_Round], since: float = -1) -> Iterator[Night]:
    """Yield the nights that ended after `since`, the newest first."""
    people = links(sql)
    night = None
    for round_ in rounds:
        if night and night.began - round_.finished >= NIGHT_GAP_SECONDS:
            yield night
            night = None
        if night is None and round_.finished <= since:
            return
        night = night or Night(round_.finished, people)
        with suppress(DamagedRowError):  # one round that is past repair must not cost everyone the standings
            _count(sql, night, round_)
    if night:
        yield night


def _count(sql: sqlite3.Connection, night: Night, round_: _Round) -> None:
    finished, match, number = round_
    if match == _ENTERED:
        _count_entered(night, finished, entered.round_of(sql, number))
        return
    # A match is counted with its last round, but all of its rounds say whose match it was.
    won = sql.execute(_WINNER_IF_LAST, {"match": match, "number": number}).fetchone()
    if won and won[0] in (0, 1, LEVEL):
        night.count_match(_players(sql, match, 1, number), won[0])
    for players in _players(sql, match, number, number):
        night.count_round(finished, players, result_of(sql, match, number))


def _count_entered(night: Night, finished: float, round_: entered.SavedRound) -> None:
    one, other = round_.result.tally.score
    if round_.ends_match:
        night.count_match([round_.players], LEVEL if one == other else int(other > one))
    night.count_round(finished, round_.players, round_.result)


def _players(sql: sqlite3.Connection, match: int, first: int, last: int) -> list[Players]:
    query = f"SELECT holders, {movers_column(sql)} FROM rounds WHERE match = ? AND number BETWEEN ? AND ?"
    return [players_in(*row) for row in sql.execute(query, (match, first, last))]
