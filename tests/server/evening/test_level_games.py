"""A game of an evening may end level. It is then played, and not won."""

import json
import sqlite3
from contextlib import closing

from mendikot_protocol import requests as ask
from mendikot_server.store.database import MIGRATIONS, Database, migrate
from mendikot_shared.rules.scoring import LEVEL
from tests.support import evenings
from tests.support.family import in_career


def test_a_level_game_counts_as_played_in_the_standings_and_in_a_career(server):
    asha, *_ = people = evenings.started(server, 4, games=3, deals=2)
    evenings.play(server, people, lambda: evenings.board(asha).phase == "over")
    query = "SELECT json_extract(result, '$.tally.score') FROM rounds WHERE number = 2"
    decided = sum(len(set(json.loads(score))) == 2 for (score,) in server.journal.sql.execute(query))
    standings = asha.ask(ask.GetStandings())
    assert decided < 3 == standings.games
    assert {row.games_played for row in standings.rows} == {3}
    assert sum(row.games for row in standings.rows) == 2 * decided
    assert in_career(server, asha.token, lambda career: career.overview()).summary.totals.matches == 3


def test_an_upgrade_finds_the_level_games_of_release_2(tmp_path):
    """Match 2 was cut short, 3 was won, and 4 is no game of an evening, so it goes on."""
    state = {"plan": {"deals": 2}, "games": [{"tables": [{"match": match} for match in (1, 2, 3)]}]}
    with closing(sqlite3.connect(tmp_path / "old.sqlite")) as sql, sql:
        migrate(sql, MIGRATIONS[:3])
        sql.executemany("INSERT INTO evenings (state, touched) VALUES (?, 0)", [[json.dumps(state)], ["{?"]])
        for match, winner, last in ((1, None, 2), (2, None, 1), (3, 1, 2), (4, None, 2)):
            sql.execute("INSERT INTO matches VALUES (?, '{\"deals\": 2}', 0, ?)", (match, winner))
            insert = "INSERT INTO rounds (match, number, deal, result, finished) VALUES (?, ?, '', ?, 1.0)"
            sql.execute(insert, (match, last, '{"tally": {"score": [1, 1]}}'))
    with closing(Database(tmp_path / "old.sqlite")) as database:
        winners = [winner for (winner,) in database.sql.execute("SELECT winner FROM matches ORDER BY id")]
    assert winners == [LEVEL, None, 1, None]
