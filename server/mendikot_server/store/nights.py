"""Standings by person, night by night, worked out from the saved rounds."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from msgspec import json

from mendikot_protocol.limits import MAX_STANDINGS
from mendikot_protocol.replies import Standing, Standings
from mendikot_protocol.text import distinct
from mendikot_shared.rules import Result
from mendikot_shared.rules.position import team_of

from .database import HOSTED_FILE, LOCAL_FILE, reading
from .history import Holder

NIGHT_GAP_SECONDS = 6 * 60 * 60

# Newest first. A game is counted with its last round.
_ROUNDS = """
    SELECT r.finished, r.holders, r.result,
           CASE WHEN r.number = (SELECT max(number) FROM rounds WHERE match = r.match) THEN m.winner END
    FROM rounds r JOIN matches m ON m.id = r.match WHERE r.finished IS NOT NULL ORDER BY r.finished DESC"""


class _Night:
    def __init__(self, ended: float, first_ids: dict[int, int]) -> None:
        self.began = self.ended = ended
        self._first_ids = first_ids  # someone who changed laptops is still one person
        self._games = 0
        self._names: dict[int | str, str] = {}
        self._wins: Counter[tuple[int | str, str]] = Counter()

    def count(self, finished: float, holders: list[Holder], result: Result, game_winner: int | None) -> None:
        self.began = finished
        self._games += game_winner is not None
        for seat, holder in enumerate(holders):
            who = holder.name if holder.person is None else self._first_ids.get(holder.person, holder.person)
            self._names.setdefault(who, holder.name)
            self._wins[who, "games"] += game_winner == team_of(seat)
            if result.winner == team_of(seat):
                self._wins.update([(who, "rounds"), (who, result.reason)])

    def standings(self) -> Standings:
        def wins(who: int | str) -> list[int]:
            return [self._wins[who, kind] for kind in ("games", "rounds", "mendikot", "whitewash")]

        best = sorted(self._names, key=wins, reverse=True)[:MAX_STANDINGS]
        labels: dict[int | str, str] = {}
        # Of two namesakes, the one who played last keeps the name, as at the table.
        for who in filter(set(best).__contains__, self._names):
            labels[who] = distinct(self._names[who], labels.values())
        rows = tuple(Standing(labels[who], isinstance(who, str), *wins(who)) for who in best)
        return Standings(int(self.began), self._games, rows)


def tonight(sql: sqlite3.Connection, now: float) -> Standings:
    night = next(_nights(sql), None)
    return (
        night.standings() if night and now - night.ended < NIGHT_GAP_SECONDS else Standings(int(now), 0, ())
    )


def past_nights(sql: sqlite3.Connection, most: int) -> list[Standings]:
    """Return the standings of the latest `most` nights, the newest first."""
    return [night.standings() for night in islice(_nights(sql), most)]


def saved_nights(folder: Path, most: int) -> list[Standings]:
    """Read the latest nights of a data folder: `most` hosted, then `most` local. Raises StoreError."""
    nights = []
    for path in (folder / HOSTED_FILE, folder / LOCAL_FILE):
        if path.exists():
            with reading(path) as sql:
                nights += past_nights(sql, most)
    return nights


def _nights(sql: sqlite3.Connection) -> Iterator[_Night]:
    first_ids = dict(sql.execute("SELECT id, succeeds FROM people WHERE succeeds IS NOT NULL"))
    night = None
    for finished, holders, result, game_winner in sql.execute(_ROUNDS):
        if night and night.began - finished >= NIGHT_GAP_SECONDS:
            yield night
            night = None
        night = night or _Night(finished, first_ids)
        night.count(
            finished, json.decode(holders, type=list[Holder]), json.decode(result, type=Result), game_winner
        )
    if night:
        yield night
