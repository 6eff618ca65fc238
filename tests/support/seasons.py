"""A data folder that is full of old nights, and a season's sums worked out apart from the product's code."""

import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from fractions import Fraction

from mendikot_protocol.evening import Plan
from mendikot_protocol.replies import Mover
from mendikot_server.evening import store as evenings
from mendikot_server.evening.model import Entrant, Evening, Game, GameTable
from mendikot_server.store.database import HOSTED_FILE, Database
from mendikot_server.store.history import Holder
from mendikot_server.store.people import Roster
from mendikot_server.store.rows import encoded
from mendikot_shared.rules import Rules, Tally, score_round
from tests.support.careers import careless_round

WEEK = 7 * 24 * 3600


def season_by_hand(nights, best=None):
    """Each night gives each name's merit. Return each name's rank, total, nights and nights won."""
    earned, won = defaultdict(list), Counter()
    for night in (night for night in nights if len(night) >= 4):
        order = sorted(night.values(), reverse=True)
        for name, merit in night.items():
            places = [place for place, other in enumerate(order) if other == merit]
            earned[name].append(sum(100 - Fraction(100 * p, len(order) - 1) for p in places) / len(places))
            won[name] += 0 in places
    merits = {name: (sum(sorted(own)[::-1][:best]), won[name]) for name, own in earned.items()}
    return {
        name: (1 + sum(other > merit for other in merits.values()), merit[0], len(earned[name]), won[name])
        for name, merit in merits.items()
    }


def as_shown(by_hand):
    return {
        name: (rank, int(100 * total + Fraction(1, 2)), *counts)
        for name, (rank, total, *counts) in by_hand.items()
    }


def rows_of(season):
    return {row.name: (row.rank, row.hundredths, row.nights, row.won) for row in season.rows}


class Club:
    """It writes nights into a folder whose server is stopped."""

    def __init__(self, folder, names, rng):
        self._file, self._rng, self._matches = folder / HOSTED_FILE, rng, 0
        self._rounds = [careless_round(seed) for seed in range(12)]
        with closing(Database(self._file)) as database:
            self.ids = {name: id_ for id_, name in Roster(database).add_people(names).items()}

    def night(self, when, names, games=2, deals=2, evening=True):
        """Save a night of these people, in fours. Return each name's merit."""
        figures, played = defaultdict(Counter), []
        with closing(sqlite3.connect(self._file)) as sql, sql:
            for game in range(games):
                order, tables = self._rng.sample(names, len(names)), []
                for first in range(0, len(order), 4):
                    four, start = order[first : first + 4], when + 1000 * game + first / 4
                    self._match(sql, start, four, deals, figures, with_moves=evening)
                    tables.append(GameTable(0, self._matches, tuple(self.ids[name] for name in four)))
                played.append(Game(tuple(tables), closed=True))
            if evening:
                entrants = tuple(Entrant(self.ids[name], name) for name in names)
                plan = Plan("progressive", games, deals)
                whole = Evening(id=0, plan=plan, room=0, entrants=entrants, games=tuple(played), over=True)
                result, last = evenings.result_of(sql, whole), evenings.last_played(sql, whole)
                insert = "INSERT INTO evenings VALUES (NULL, ?, ?, 1, ?, ?)"
                sql.execute(insert, (encoded(whole), last, encoded(result), last))
        by = ("points", "tens", "tricks") if evening else ("games", "rounds", "mendikot", "whitewash")
        return {name: tuple(own[figure] for figure in by) for name, own in figures.items()}

    def _match(self, sql, when, names, deals, figures, with_moves):
        self._matches += 1
        holders, tally = [Holder(self.ids[name], name) for name in names], Tally()
        for number in range(1, deals + 1):
            round_, moves = self._rng.choice(self._rounds)
            tally, finished = (result := score_round(round_, tally)).tally, when + 200.0 * (number - 1)
            movers = [
                Mover(seat, "person", one.name, one.person, None, tuple(moves[seat]))
                for seat, one in enumerate(holders)
            ]
            row = *map(encoded, (round_.deal, holders, result, movers)), self._matches, number, finished
            columns = "deal, holders, result, movers, match, number, finished"
            sql.execute(f"INSERT INTO rounds ({columns}) VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            played = enumerate(round_.moves if with_moves else ())  # only an evening's ranking reads them
            sql.executemany(
                "INSERT INTO moves (match, round, number, move, clock, played) VALUES (?, ?, ?, ?, 0, ?)",
                [(self._matches, number, place, move, finished) for place, move in played],
            )
            for seat, name in enumerate(names):
                figures[name].update(tens=result.tens[seat % 2], tricks=result.tricks[seat % 2])
                if result.winner == seat % 2:
                    figures[name].update({"points": result.points, "rounds": 1})
                    figures[name][result.reason] += result.reason in ("mendikot", "whitewash")
        winner = None if tally.score[0] == tally.score[1] else int(tally.score[1] > tally.score[0])
        sql.execute(
            "INSERT INTO matches VALUES (?, ?, ?, ?)", (self._matches, encoded(Rules()), when, winner)
        )
        for name in names[winner::2] if winner is not None else ():
            figures[name]["games"] += 1
