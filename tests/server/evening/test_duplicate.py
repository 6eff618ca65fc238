"""Every table has the same cards, and nobody learns of them early."""

import pytest

from mendikot_protocol import replies
from mendikot_protocol import requests as ask
from mendikot_server.career.store import file, indexing
from mendikot_server.evening.store import sealed_matches
from tests.support.evenings import board, by_table, gathered, play, started


@pytest.mark.parametrize("rules", [{"trump": "open"}, {"trump": "band", "hide": "blind"}])
def test_every_table_has_the_same_deals_and_the_dealer_moves_on(server, rules):
    people = gathered(server, 5, games=1, deals=2, duplicate=True)
    people[0].ask(ask.SetRules(rules))
    people[0].ask(ask.Start())
    play(server, people, lambda: board(people[0]).phase == "over")
    plays = [people[0].ask(ask.GetDeal(1, deal)).tables for deal in (1, 2)]
    for one, other in plays:
        assert one.round.record.deal == other.round.record.deal
        assert "hide" not in rules or one.round.record.moves[0] == other.round.record.moves[0]
        assert one.won[0] + other.won[0] == one.won[1] + other.won[1] == 2
    first, second = (tables[0].round.record.deal for tables in plays)
    assert second.dealer == (first.dealer + 1) % 4 and first.hands != second.hands


def test_a_lone_table_is_compared_with_four_club_bots(server):
    people = started(server, 4, games=1, deals=2, duplicate=True)
    play(server, people, lambda: board(people[0]).phase == "over")
    assert set(server.levels_asked) == {"club"}
    assert [row.possible for row in board(people[0]).ranking] == [4] * 4


def test_nothing_of_a_deal_reaches_anyone_before_every_table_has_played_it(server):
    people = started(server, 7, games=2, deals=2, duplicate=True)
    fast, slow = by_table(people)
    there, curious = fast[0].table.id, slow[0]
    outsiders = [
        server.join("Television", watch=True, table=there, updates=True),
        server.join("Second name", table=there, updates=True),
        server.join("Pretender", same_as=fast[0].person),
    ]
    curious.ask(ask.GoTo(there))
    assert curious.join(table=there).table.id == slow[1].table.id
    play(server, fast, lambda: fast[0].table.played_out)
    server.restart_and_return()
    server.wait(2)
    for visitor in (curious, *outsiders):
        assert visitor.refused(ask.GetDeal(1, 1)) == "not_now"
        assert visitor.ask(ask.GetStandings()).rows == ()
        assert {table.score for table in visitor.ask(ask.ListTables()).tables} == {(0, 0)}
        boards = [reply for reply in visitor.heard if isinstance(reply, replies.Board)]
        assert {table.score for one in boards for table in one.tables} == {None}
        assert not any(one.ranking for one in boards)
    for visitor in outsiders:
        assert visitor.refused(ask.GetRounds()) == "not_seated"
        assert visitor.refused(ask.Claim(0)) == "fixed"
        assert not any(reply.view for reply in visitor.heard if isinstance(reply, replies.State))
        assert not any(reply.rows for reply in visitor.heard if isinstance(reply, replies.Standings))
    assert rounds_in_careers(server) == 0
    play(server, slow, lambda: curious.table.match.round == 2)
    assert len(curious.ask(ask.GetDeal(1, 1)).tables) == 2
    assert curious.refused(ask.GetDeal(1, 2)) == "not_now"
    play(server, slow, lambda: board(curious).counted[0] == 2)
    assert rounds_in_careers(server) == 4


def rounds_in_careers(server):
    with file.opened(server.folder) as sql:
        indexing.catch_up(sql, [server.settings.database], sealed_matches, None)
        return sql.execute("SELECT count(*) FROM rounds").fetchone()[0]
