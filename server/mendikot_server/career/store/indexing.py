"""Taking finished rounds into the career file: this folder's own, and those played at other servers."""

import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from mendikot_player.career.values import SeenMatch
from mendikot_protocol.events import MoverKind
from mendikot_protocol.replies import Mover
from mendikot_shared.bots import LEVELS
from mendikot_shared.career.sums import BOT, PERSON, Partner, net_points
from mendikot_shared.rules import Result, RoundRecord
from mendikot_shared.rules.scoring import LEVEL

from ...store import history, private
from ...store.database import StoreError, reading
from ...store.history import Holder, credited
from ...store.people import links
from ...store.rows import DamagedRowError, decoded, encoded, is_time, one_row
from . import people
from .file import ELSEWHERE, marks

ROUNDS_A_STEP = 500  # so that a step is short, and holds little
_MATCHES_A_QUERY = 500

_WEAKEST_FIRST = (PERSON, BOT, *LEVELS)  # mixed opponents are listed under the first that is among them

# Lists the matches in a database whose results nobody may be told yet.
Sealed: TypeAlias = Callable[[sqlite3.Connection], Collection[int]]


class Finished(NamedTuple):
    """A round to be taken in."""

    number: int
    when: float
    names: tuple[str, ...]
    kinds: tuple[str, ...]  # by seat
    result: Result
    players: list[tuple[int, str, bool]]  # each seat that counts for someone, who, and whether they had help
    record: RoundRecord | None = None  # unless a database beside the file has it
    movers: Sequence[Mover] = ()  # likewise


class Backlog(NamedTuple):
    """What a step of catching up has left undone."""

    matches: int  # that are still to be looked at
    places: Mapping[Path, int]  # how many of the newest have been, in each database that has more
    problems: list[StoreError]  # why any database could not be read


class _NewRounds(NamedTuple):
    key: str
    rules: str
    winner: int | None
    rounds: list[Finished]


def catch_up(
    sql: sqlite3.Connection,
    sources: Sequence[Path],
    sealed: Sealed,
    owns: people.Owns | None,
    after: Backlog | None = None,
) -> Backlog:
    """Take in the people of these databases, and from each the newest of the rounds that are missing.

    Given the backlog of an earlier step, it goes on from there.
    """
    left, places, problems = 0, {}, []
    for path in filter(Path.exists, after.places if after else sources):
        start = after.places[path] if after else 0
        try:
            with reading(path) as source:
                source.execute("BEGIN")  # a running server must not change the rows between two queries
                server = server_of(source)
                known = links(source)
                matches, place = _step(_new_rounds(sql, source, server, start, sealed(source)))
                if place is not None:
                    left += one_row(source, f"SELECT count(*) FROM {_counted(source)}")[0] - place
                    places[path] = place
        except StoreError as error:
            problems.append(error)
            continue
        people.take_in(sql, server, known, owns)
        for key, rules, winner, rounds in matches:
            add_rounds(sql, add_match(sql, key, path.name, rules, winner), rounds)
    return Backlog(left, places, problems)


def add_seen(sql: sqlite3.Connection, match: SeenMatch, own: Sequence[Path], now: float) -> None:
    """Keep the rounds of a match at another's server whole, since that server may never be seen again."""
    for path in filter(Path.exists, own):
        with suppress(StoreError), reading(path) as source:
            if server_of(source) == match.server:
                return
    for person, name in match.people.items():
        people.note(sql, people.at_server(match.server, person), name, owner=people.on_laptop(name))
    number = add_match(sql, f"{match.id}@{match.server}", ELSEWHERE, encoded(match.rules), match.winner)
    for place, round_ in enumerate(match.rounds, 1):
        names, movers = round_.record.names, round_.movers
        players = [
            (seat, people.at_server(match.server, person), _is_aided(movers, seat))
            for seat, credits in enumerate(round_.counts_for)
            for person in credits
            if person in match.people
        ]
        kinds = _kinds([Holder(None, name) for name in names], movers)
        # Only now is a round's time known, so one that is heard of late is dated late.
        taken = Finished(place, now, names, kinds, round_.result, players, round_.record, movers)
        if sql.execute("SELECT 1 FROM rounds WHERE match = ? AND number = ?", (number, place)).fetchone():
            continue
        add_rounds(sql, number, [taken])


def add_match(sql: sqlite3.Connection, key: str, source: str, rules: str, winner: int | None) -> int:
    sql.execute(
        """INSERT INTO matches (key, source, rules, winner) VALUES (?, ?, ?, ?)
           ON CONFLICT (key) DO UPDATE SET winner = coalesce(excluded.winner, winner)""",
        (key, source, rules, winner),
    )
    return int(sql.execute("SELECT id FROM matches WHERE key = ?", (key,)).fetchone()[0])


def add_rounds(sql: sqlite3.Connection, match: int, rounds: Iterable[Finished]) -> None:
    lines, plays = [], []
    for number, when, names, kinds, result, players, record, movers in rounds:
        texts = encoded(names), encoded(kinds), encoded(result.tally.score), record and encoded(record)
        lines.append((match, number, when, *texts, encoded(movers) if movers else None))
        for seat, who, aided in players:
            company = _company(names, kinds, seat)
            plays.append((who, when, match, number, seat, net_points(result, seat), *company, aided))
    sql.executemany("INSERT INTO rounds VALUES (?, ?, ?, ?, ?, ?, ?, ?)", lines)
    sql.executemany("INSERT INTO plays VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL)", plays)


def server_of(source: sqlite3.Connection) -> str:
    row = source.execute("SELECT value FROM meta WHERE key = 'server'").fetchone()
    return str(row[0]) if row else ""


def _step(found: Iterator[tuple[int, _NewRounds]]) -> tuple[list[_NewRounds], int | None]:
    """Take whole matches until there are enough rounds. Return them, and the place of the first one left."""
    taken, rounds = list[_NewRounds](), 0
    for place, match in found:
        if rounds >= ROUNDS_A_STEP:
            return taken, place
        taken.append(match)
        rounds += len(match.rounds)
    return taken, None


def _counted(source: sqlite3.Connection) -> str:
    """The matches that belong in a career, as a table for a query."""
    return f"matches WHERE id NOT IN {private.matches_for(source, *private.SET_CARDS)}"


def _new_rounds(
    sql: sqlite3.Connection, source: sqlite3.Connection, server: str, start: int, sealed: Collection[int]
) -> Iterator[tuple[int, _NewRounds]]:
    """Yield each match of which the career file lacks something, newest first, with its place among all."""
    query = f"""SELECT number, finished, holders, {history.movers_column(source)}, result FROM rounds
                WHERE match = ? AND number > ? AND finished IS NOT NULL"""
    for place, (match, saved, last, taken) in enumerate(_beside_taken(sql, source, server, start), start):
        winner = saved if saved in (0, 1, LEVEL) else None
        if match in sealed or taken == (last, winner):
            continue
        rounds = []
        for row in source.execute(query, (match, taken[0] if taken else 0)):
            with suppress(DamagedRowError):  # a round that is past repair is left out
                rounds.append(_finished(source, server, match, *row))
        if rounds or (taken and taken[1] is None and winner is not None):
            (rules,) = one_row(source, "SELECT rules FROM matches WHERE id = ?", match)
            yield place, _NewRounds(f"{match}@{server}", str(rules), winner, rounds)


def _beside_taken(
    sql: sqlite3.Connection, source: sqlite3.Connection, server: str, start: int
) -> Iterator[tuple[int, int | None, int, tuple[int, int | None] | None]]:
    """Yield each match's ID, winner and last round, and the last round and winner that were taken in."""
    last = "(SELECT coalesce(max(number), 0) FROM rounds WHERE match = id)"
    newest_first = f"SELECT id, winner FROM {_counted(source)} ORDER BY started DESC, id LIMIT -1 OFFSET ?"
    matches = source.execute(f"SELECT id, winner, {last} FROM ({newest_first})", (start,))
    while rows := matches.fetchmany(_MATCHES_A_QUERY):
        keys = [f"{row[0]}@{server}" for row in rows]
        query = f"SELECT key, {last}, winner FROM matches WHERE key IN ({marks(keys)})"
        taken = {row[0]: row[1:] for row in sql.execute(query, keys)}
        for (match, winner, number), key in zip(rows, keys, strict=True):
            yield match, winner, number, taken.get(key)


def _finished(
    source: sqlite3.Connection, server: str, match: int, number: int, when: float, *columns: str
) -> Finished:
    holders, movers = history.players_in(*columns[:2])
    if not holders or not is_time(when) or any(mover.seat >= len(holders) for mover in movers):
        raise DamagedRowError("a round's players or time cannot be read")
    try:
        result = decoded(columns[2], Result)
    except DamagedRowError:
        result = history.result_of(source, match, number)
    players = [
        (seat, people.at_server(server, player), _is_aided(movers, seat))
        for seat, player, _ in credited(holders, movers, {})
        if isinstance(player, int)
    ]
    names = tuple(holder.name for holder in holders)
    return Finished(number, when, names, _kinds(holders, movers), result, players)


def _kinds(holders: Sequence[Holder], movers: Sequence[Mover]) -> tuple[str, ...]:
    """Say who made most of each seat's moves: a person, or a bot of some level."""
    kinds = [BOT if holder.person is None else PERSON for holder in holders]
    for mover in sorted(movers, key=lambda mover: len(mover.moves)):
        if mover.kind in (MoverKind.BOT, MoverKind.STAND_IN):
            kinds[mover.seat] = mover.level if mover.level in LEVELS else BOT
        elif mover.kind != MoverKind.SKIPPED:
            kinds[mover.seat] = BOT if mover.person is None else PERSON
    return tuple(kinds)


def _is_aided(movers: Sequence[Mover], seat: int) -> bool:
    """Whether the seat's moves were not all one person's own first thoughts."""
    own = [mover for mover in movers if mover.seat == seat and mover.kind != MoverKind.SKIPPED]
    return len(own) > 1 or any(mover.hints or mover.undos for mover in own)


@lru_cache(maxsize=256)
def _company(names: tuple[str, ...], kinds: tuple[str, ...], seat: int) -> tuple[str, str]:
    """The kind of a seat's opponents, and its partners, as they are saved."""
    others = (place for place in range(seat % 2, len(kinds), 2) if place != seat)
    partners = (Partner(kinds[place], names[place] if kinds[place] == PERSON else "") for place in others)
    return min(kinds[1 - seat % 2 :: 2], key=_WEAKEST_FIRST.index), encoded(list(dict.fromkeys(partners)))
