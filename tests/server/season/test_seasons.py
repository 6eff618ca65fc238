"""Seasons at a server: which nights count, who is who, and who may change what."""

import csv
import sqlite3
from contextlib import closing
from random import Random

import pytest

from mendikot_protocol import limits, replies
from mendikot_protocol import requests as ask
from mendikot_protocol.errors import Code
from mendikot_protocol.season import OnTelevision
from mendikot_server import cli
from mendikot_server.season import rankings
from tests.support import evenings
from tests.support.seasons import WEEK, Club, as_shown, rows_of, season_by_hand
from tests.support.simulated import DUSK, HOUR

NAMES = ["Asha", "Bina", "Chetan", "Dev", "Esha", "Farid", "Gita", "Hari", "Ila"]
FOUR = ("Jay", "Kavi", "Lata", "Mira")


@pytest.fixture
def weeks(server):
    """Four earlier nights, the oldest first, of which the second had no evening. Each gives its merits."""
    nights = []

    def write():
        server.club = club = Club(server.folder, NAMES, rng := Random(3))
        for week in range(4):
            nights.append(club.night(DUSK - (4 - week) * WEEK, rng.sample(NAMES, 8), evening=week != 1))

    server.restart(meanwhile=write)
    return nights


def owner_of(server):
    return server.join("Owner", key=server.key, sit=False)


def begun(owner, name="Spring"):
    return owner.ask(ask.BeginSeason(name)).seasons[0].id


def nights_of(visitor):
    return visitor.ask(ask.GetNights()).nights[::-1]


def with_every_night(server):
    season = begun(owner := owner_of(server))
    owner.ask(ask.CountNights(tuple(night.since for night in nights_of(owner)), season))
    return owner, season


def table(visitor, season):
    return rows_of(visitor.ask(ask.GetSeason(season)))


def play_a_night(server, four=None):
    four = [one.join() for one in four] if four else [server.join(name) for name in FOUR]
    for request in (ask.SetRules({"target": 1}), ask.Start()):
        next(one for one in four if one.person == four[0].table.host).ask(request)
    server.play(four, until=lambda: four[0].table.phase == "match_over")
    return four


def sheet(server, name):
    file = server.folder / "season.csv"
    assert cli.main(["--data-dir", str(server.folder), "--standings", str(file), "--season", name]) == 0
    return list(csv.reader(file.read_text("utf-8-sig").splitlines()))


def test_earlier_nights_are_added_and_left_out_and_the_best_are_counted(server, weeks):
    season = begun(owner := owner_of(server))
    assert table(owner, season) == {}
    times = [night.since for night in nights_of(owner)]
    owner.ask(ask.CountNights(tuple(times), season))
    assert table(owner, season) == as_shown(season_by_hand(weeks))
    owner.ask(ask.CountNights((times[2],), None))
    owner.ask(ask.SetBest(season, 2))
    server.restart()
    assert table(owner.join(sit=False), season) == as_shown(season_by_hand([*weeks[:2], weeks[3]], 2))
    assert [night.season for night in nights_of(owner)] == [season, season, None, season]


def test_a_night_says_who_won_it_and_what_each_rank_earned(server, weeks):
    owner, season = with_every_night(server)
    for listed, merits in zip(nights_of(owner), weeks, strict=True):
        alone, night = as_shown(season_by_hand([merits])), owner.ask(ask.GetNight(listed.since))
        assert list(listed.winners) == sorted(name for name in merits if merits[name] == max(merits.values()))
        assert (listed.ranked, night.season) == (8, season)
        assert {(one.rank, one.hundredths) for one in night.earned} == {row[:2] for row in alone.values()}


def test_the_table_follows_a_rename_a_join_and_a_parting(server, weeks):
    owner, season = with_every_night(server)
    before, ids = table(owner, season), server.club.ids
    owner.ask(ask.Rename(ids["Asha"], "Ashaben"))
    assert table(owner, season)["Ashaben"] == before["Asha"]
    played = next(n for n, week in zip(nights_of(owner), weeks, strict=True) if "Asha" in week)
    standings = owner.ask(ask.GetNight(played.since)).standings
    assert all("Ashaben" in [row.name for row in one.ranking] for one in standings.evenings)
    owner.ask(ask.Rename(ids["Asha"], "Asha"))

    owner.ask(ask.Merge(ids["Asha"], owner.person))  # with someone who played on no night
    assert table(owner, season) == {name.replace("Asha", "Owner"): row for name, row in before.items()}
    owner.ask(ask.Merge(ids["Bina"], ids["Dev"]))  # with someone who played on the same nights
    joined = table(owner, season)
    assert "Bina" not in joined and joined["Dev"][2] == sum("Bina" in w or "Dev" in w for w in weeks)
    assert [night.ranked for night in nights_of(owner)] == [8 - ({"Bina", "Dev"} <= set(w)) for w in weeks]
    for name in ("Asha", "Bina"):
        owner.ask(ask.Part(ids[name]))
    assert table(owner, season) == before
    owner.ask(ask.Forget(ids["Gita"]))
    assert table(owner, season) == before


def test_a_settled_night_is_added_up_once_unless_its_result_changes(server, weeks, monkeypatch):
    owner, season = with_every_night(server)
    before, read, add_up = table(owner, season), [], rankings.add_up
    monkeypatch.setattr(rankings, "add_up", lambda *given: read.append(given[1]) or add_up(*given))

    def correct():
        with closing(sqlite3.connect(server.settings.database)) as sql, sql:
            sql.execute("UPDATE evenings SET result = json_set(result, '$.ranking[0].rank', 9) WHERE id = 1")
            sql.execute("UPDATE night_rankings SET ranking = 'damaged' WHERE began > ?", (DUSK - 1.5 * WEEK,))

    server.restart()
    assert (table(owner.join(sit=False), season), read) == (before, [])
    server.restart(meanwhile=correct)
    first, *_ = owner.join(sit=False).ask(ask.GetNight(int(DUSK - 4 * WEEK))).standings.evenings[0].ranking
    weeks[0][first.name] = (-1,)
    read.clear()
    assert table(owner, season) == as_shown(season_by_hand(weeks)) != before
    assert len(read) == 2


def test_each_night_counts_unless_left_out_until_the_season_ends(server):
    spring = begun(owner := owner_of(server))
    four = play_a_night(server)
    assert sorted(row[1:] for row in table(owner, spring).values()) == [(1667, 1, 0)] * 2 + [(8333, 1, 1)] * 2

    server.restart(after=WEEK, season="spring")
    assert owner.join(sit=False).ask(ask.CountTonight(False)).tonight is None
    server.restart(after=HOUR, season="spring")
    play_a_night(server, four)

    server.restart(after=WEEK)
    play_a_night(server, four)
    owner.join(sit=False).ask(ask.SetSeasonOpen(spring, False))
    summer = begun(owner, "Summer")
    four[0].ask(ask.EndMatch())
    play_a_night(server, four)  # the same night, which stays the old season's last

    server.restart(after=WEEK)
    play_a_night(server, four)
    assert [night.season for night in nights_of(owner.join(sit=False))] == [spring, None, spring, summer]
    assert [owner.ask(ask.GetSeason(one)).nights for one in (spring, summer)] == [2, 1]


def test_the_flag_begins_a_season_and_goes_between_two(server):
    four = None
    for name in ("Tuesday", "Friday", "TUESDAY"):
        server.restart(after=WEEK, season=name)
        four = play_a_night(server, four)
    tuesday, friday = (owner := owner_of(server)).ask(ask.GetSeasons()).seasons
    assert [night.season for night in nights_of(owner)] == [tuesday.id, friday.id, tuesday.id]
    owner.ask(ask.RenameSeason(tuesday.id, "League"))
    server.restart(after=WEEK, season="Tuesday")
    assert [one.name for one in owner.join(sit=False).ask(ask.GetSeasons()).seasons] == ["League", "Friday"]


def test_a_duplicate_game_in_play_tells_nothing_through_the_season(server):
    season = begun(owner := owner_of(server))
    people = evenings.started(server, 8, games=1, deals=1, duplicate=True)
    fast, _ = evenings.by_table(people)
    evenings.play(server, fast, lambda: fast[0].view.is_over)
    (night,) = nights_of(owner)
    standings = owner.ask(ask.GetNight(night.since)).standings
    assert (night.ranked, standings.rows, standings.evenings, table(owner, season)) == (0, (), (), {})
    evenings.play(server, people, lambda: evenings.board(people[0]).phase == "over")
    merits = {row.name: -row.rank for row in evenings.board(people[0]).ranking}
    assert table(owner, season) == as_shown(season_by_hand([merits]))


def test_only_the_owner_changes_a_season_and_bad_values_are_refused(server):
    season, asha = begun(owner := owner_of(server)), server.join("Asha")
    changes = (
        ask.BeginSeason("Mine"),
        ask.RenameSeason(season, "Mine"),
        ask.SetBest(season, 1),
        ask.SetSeasonOpen(season, False),
        ask.CountNights((), season),
        ask.CountTonight(False),
    )
    for visitor in (asha, server.join("Television", watch=True)):
        assert {visitor.refused(change) for change in changes} == {Code.NOT_OWNER}
        assert visitor.ask(ask.GetSeason(season, request_id=7)).request_id == 7
    for request, code in (
        (ask.BeginSeason("Summer"), Code.SEASON_OPEN),
        (ask.BeginSeason(" SPRING"), Code.SEASON_NAME_TAKEN),
        (ask.RenameSeason(season, "\u200b"), Code.BAD_NAME),
        (ask.SetBest(season, 0), Code.BAD_VALUE),
        (ask.GetSeason(99), Code.BAD_VALUE),
        (ask.GetNight(5), Code.BAD_VALUE),
        (ask.CountNights((5,), season), Code.BAD_VALUE),
        (ask.ShowOnTelevision(OnTelevision()), Code.BAD_VALUE),
    ):
        assert owner.refused(request) == code, request


def test_the_television_is_asked_by_the_host_and_gives_way_to_play(server):
    host, guest = server.join("Asha"), server.join("Ravi")
    television = server.join("Television", watch=True, updates=True)

    def shown():
        server.wait(1)
        return television.last(replies.Seasons).on_television

    server.wait(1)
    assert television.last(replies.Seasons) is None
    what = OnTelevision(begun(owner_of(server)))
    assert guest.refused(ask.ShowOnTelevision(what)) == Code.NOT_HOST
    for end in (lambda: server.wait(limits.TELEVISION_SECONDS), lambda: host.ask(ask.Start())):
        host.ask(ask.ShowOnTelevision(what))
        assert shown() == what
        end()
        assert shown() is None


def test_only_the_organiser_and_the_owner_can_cover_an_evenings_board(server):
    what = OnTelevision(begun(owner := owner_of(server)))
    organiser, elsewhere = evenings.gathered(server, 2)
    elsewhere.ask(ask.OpenTable())
    assert elsewhere.table.host == elsewhere.person
    assert elsewhere.refused(ask.ShowOnTelevision(what)) == Code.NOT_ORGANISER
    assert organiser.ask(ask.ShowOnTelevision(what)).on_television == what
    assert owner.ask(ask.ShowOnTelevision(None)).on_television is None


def test_the_table_is_written_while_the_server_runs_and_is_in_a_copy(server, weeks, capsys, tmp_path_factory):
    owner, _ = with_every_night(server)
    owner.ask(ask.Rename(server.club.ids["Ila"], "=Ila"))
    header, *rows = written = sheet(server, "spring")
    assert header == ["rank", "name", "points", "nights", "won"]
    assert [int(row[0]) for row in rows] == sorted(int(row[0]) for row in rows)
    assert {
        name.replace("'=", ""): (int(rank), round(100 * float(points)), int(nights), int(won))
        for rank, name, points, nights, won in rows
    } == as_shown(season_by_hand(weeks))

    elsewhere = tmp_path_factory.mktemp("elsewhere")
    copy, file = str(elsewhere / "copy.zip"), elsewhere / "season.csv"
    assert cli.main(["--data-dir", str(server.folder), "--backup", copy]) == 0
    there = ["--data-dir", str(elsewhere / "data")]
    assert cli.main([*there, "--standings", str(file), "--season", "Spring"]) == 1
    assert "It has no seasons yet." in capsys.readouterr().err
    assert cli.main([*there, "--restore", copy]) == 0
    assert cli.main([*there, "--standings", str(file), "--season", "Sprung"]) == 1
    assert "The seasons are: Spring." in capsys.readouterr().err
    assert cli.main([*there, "--standings", str(file), "--season", "Spring"]) == 0
    assert list(csv.reader(file.read_text("utf-8-sig").splitlines())) == written
