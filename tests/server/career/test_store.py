"""The career file, and the databases whose rounds it takes in."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from mendikot_player.core.errors import PlayerError
from mendikot_player.core.profile import SeatToken
from mendikot_player.study.open_round import OpenRound
from mendikot_player.text import BotName
from mendikot_server.career.service import CareerService
from mendikot_server.career.store import indexing
from mendikot_server.career.store.file import CAREER_FILE
from mendikot_server.store.database import HOSTED_FILE, LOCAL_FILE, Database
from mendikot_server.store.people import Roster
from tests.support.careers import laptop_with_careers, save_matches, worked_out
from tests.support.paths import VERSION_1


async def test_the_rounds_of_release_1_count_and_its_file_is_not_changed(tmp_path, quick_bots):
    with closing(sqlite3.connect(tmp_path / HOSTED_FILE)) as sql:
        sql.executescript(VERSION_1.read_text(encoding="utf-8"))
    before = (tmp_path / HOSTED_FILE).read_bytes()
    async with laptop_with_careers(tmp_path) as device:
        device.profile.keep_seat_token("bcce856b2f9147b3", "Asha", SeatToken(1, "1.secret"))
        career = await device.careers.open("Asha")
        assert (await worked_out(career)).summary.totals.rounds == 1
        record, movers = await career.kept((await career.matches(0, 9))[0].id)
        assert record.rounds[0].moves[0] == "hide AS"
        names = OpenRound(record.rules, record.rounds[0], movers[0]).names
        assert [isinstance(name, BotName) for name in names] == [False, False, True, True]
    assert (tmp_path / HOSTED_FILE).read_bytes() == before


async def test_namesakes_stay_apart_until_the_server_merges_them(tmp_path, quick_bots):
    save_matches(tmp_path, ["Asha", "Raj", "Raj"], 5)
    async with laptop_with_careers(tmp_path) as device:
        career = await device.careers.open("Asha")
        await career.overview()
        assert sorted(one.name for one in await career.family()) == ["Asha", "Raj", "Raj 2"]
        with closing(Database(tmp_path / HOSTED_FILE)) as database:
            roster = Roster(database)
            roster.join(*(roster.person(roster.named(name)) for name in ("Raj 2", "Raj")))
        await career.overview()
        assert sorted(one.name for one in await career.family()) == ["Asha", "Raj"]
        assert [one.totals.rounds for one in await career.family()] == [5, 5]


async def test_damage_is_named_and_costs_only_what_it_must(tmp_path, quick_bots):
    save_matches(tmp_path, ["Asha"], 5)
    (tmp_path / LOCAL_FILE).write_bytes(b"not a database" * 99)
    async with laptop_with_careers(tmp_path) as device:
        career = await device.careers.open("Asha")
        overview = await worked_out(career)
        assert (overview.summary.totals.rounds, len(overview.problems)) == (5, 1)
        (tmp_path / HOSTED_FILE).unlink()
        with pytest.raises(PlayerError, match="are not there now"):
            await career.kept((await career.matches(0, 1))[0].id)
        (tmp_path / CAREER_FILE).write_bytes(b"not a database" * 99)
        with pytest.raises(PlayerError, match=r"career\.sqlite is damaged"):
            await career.overview()


async def test_a_long_career_is_taken_in_by_steps_newest_first_even_if_the_program_ends_halfway(
    tmp_path, quick_bots, monkeypatch
):
    for folder in ("whole", "steps"):
        save_matches(tmp_path / folder, ["Asha", "Ravi"], 43)
    async with laptop_with_careers(tmp_path / "whole") as device:
        whole = await (career := await device.careers.open("Asha")).overview()
        newest = await career.matches(0, 2)
    monkeypatch.setattr(indexing, "ROUNDS_A_STEP", 8)
    with monkeypatch.context() as patch:
        patch.setattr(CareerService, "_take_in", lambda *_: asyncio.Event().wait())
        async with laptop_with_careers(tmp_path / "steps") as device:
            first = await (career := await device.careers.open("Asha")).overview()
            assert [one.score for one in await career.matches(0, 2)] == [one.score for one in newest]
    assert (first.summary.totals.rounds, first.uncounted, whole.uncounted) == (8, 7, 0)
    async with laptop_with_careers(tmp_path / "steps") as device:
        await (career := await device.careers.open("Asha")).counted()
        last = await career.overview()
    assert (last.uncounted, last.summary[:3]) == (0, whole.summary[:3])
    assert last.summary.totals.rounds == 43
