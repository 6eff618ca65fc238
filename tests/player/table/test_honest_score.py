"""Praise, the standings and the review go by who really played."""

from random import Random

import pytest

from mendikot_player.core.offers import ActionId
from mendikot_player.study import round_story
from mendikot_player.study.open_round import OpenRound
from mendikot_player.table.standings import shortened, standings_grid
from mendikot_protocol import requests
from mendikot_protocol.people import PersonInfo
from mendikot_protocol.replies import Standing, Standings
from mendikot_server.live import tables
from mendikot_shared.study.findings import TurningPoint
from mendikot_shared.study.reasons import Reason
from tests.support.devices import english, play_round, running_server, start, until
from tests.support.seats import person_at


def read(grid):
    return [[english(cell) for cell in row] for row in grid.rows]


@pytest.mark.parametrize("seed", [0, 1])
async def test_only_those_who_played_are_told_that_they_won(tmp_path, monkeypatch, seed):
    """Ravi's bot and Meera are partners against Asha."""
    monkeypatch.setattr(tables, "SystemRandom", lambda: Random(seed))
    async with running_server(tmp_path, target=1) as night:
        sessions = asha, ravi, _, _ = [await night.laptop(name) for name in ("Asha", "Ravi", "Nani", "Meera")]
        people = [person_at(session) for session in sessions]
        await start(*sessions)
        ravi.send(requests.StandIn(1, True))
        await until(lambda: ravi.table.seats[1].stand_in)
        await play_round(*sessions)
        winner = asha.table.match.winner
        praise = ("Well played, Asha and Nani!", "Well played, Meera!")[winner]
        for seat, person in enumerate(people):
            won = seat % 2 == winner and seat != 1
            headline = english(person.body.headline)
            assert (headline == "We won the match!") == ("You won!" in person.heard) == won
            assert (person.body.celebration == "match") == headline.startswith("We") == (seat % 2 == winner)
            assert praise in person.text
            assert praise in person.heard
            assert english(person.body.notes[-1]).startswith("This round does not count for Ravi,")
        await people[3].do(ActionId.SCORE_SHEET)
        assert people[3].has_read("A bot played for Ravi in round 1.")


async def test_a_returning_player_hears_what_the_bot_played_and_the_review_names_it(tmp_path):
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        await start(asha, ravi)
        await ravi.close(leave=True)
        while len(night.round.tricks) < 2:
            await until(lambda: asha.turns.legal)
            asha.turns.play(asha.turns.legal[0])
        await until(lambda: asha.turns.legal)
        played = [
            card
            for trick in (*night.round.tricks, night.round.trick)
            for seat, card in trick.plays(4)
            if seat == 1
        ]
        ravi = await night.laptop("Ravi")
        told = english(ravi.notices.current.text)
        assert told.startswith("A bot stood in for you. It played ")
        assert sum(map(told.count, "♠♥♣♦")) == len(played)
        ravi.send(requests.StandIn(1, True))
        await until(lambda: ravi.table.seats[1].stand_in)
        await play_round(asha, ravi)
        (finished,) = ravi.history.rounds
        round_ = OpenRound(ravi.table.rules, finished.record, finished.movers)
    assert round_.other_mover(round_.card_number(0, 0)) is None
    number, unrecorded = round_.card_number(0, 1), OpenRound(round_.rules, round_.record)
    card, reason = round_.record.moves[number], Reason("long_trump", {"suit": "S", "count": 5})
    facts = {"number": number, "trick": 0, "played": card, "other": card, "chances": (0.6, 0.4), "size": 1}
    for good in (True, False):
        point = TurningPoint(good=good, reason=reason, fault=Reason(), **facts)
        assert english(round_story.story(point, unrecorded)[0].text).startswith("You ")
        assert english(round_story.story(point, round_)[0].text).startswith("Ravi's bot played ")
        assert not english(round_story.headline(point, round_)).startswith("You")


async def test_the_standings_and_the_tables_follow_other_tables_and_show_in_the_lobby(tmp_path):
    async with running_server(tmp_path) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        waiting = person_at(asha)
        assert not waiting.is_offered(ActionId.STANDINGS)
        ravi.send(requests.OpenTable())
        await until(lambda: asha.tables and len(asha.tables.tables) == 2 and ravi.host)
        await start(ravi)
        await play_round(ravi)
        await waiting.do(ActionId.STANDINGS)
        (grid,) = waiting.seen[-1].blocks
        won = int(ravi.table.match.result.winner == ravi.players.all[0].seat % 2)
        assert read(grid)[0][:3] == ["1. Ravi", "0 of 0", f"{won} of 1"]


def twelve():
    rows = [
        Standing(
            f"P{n}", False, 1, 20 - n, 1, 2, 3, 25, rank=n, person=n, aliases=(PersonInfo(100 + n, "x"),)
        )
        for n in range(1, 13)
    ]
    return Standings(0, 3, (Standing("Bot", True, 3, 25, 0, 0, 3, 25), *rows))


@pytest.mark.parametrize("reader", [11, 111])
def test_rows_that_do_not_fit_are_counted_and_the_readers_own_stays(reader):
    grid = shortened(standings_grid(twelve(), [reader]), 4)
    assert [row[0] for row in read(grid)] == ["1. P1", "2. P2", "11. P11", "and 10 more"]
    assert (read(grid)[2], grid.own) == (["11. P11", "1 of 3", "9 of 25", "1", "2"], (2,))


def test_a_phones_grid_is_narrower_and_a_night_stored_by_release_1_has_no_rank():
    assert read(standings_grid(twelve(), narrow=True))[0] == ["1. P1", "1 of 3", "19 of 25", "3"]
    old = standings_grid(Standings(0, 1, (Standing("Asha", False, 1, 4),)))
    assert read(shortened(old, 1)) == [["Asha", "1", "4", "0", "0"]]
