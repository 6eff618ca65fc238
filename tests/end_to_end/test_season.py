"""A season that begins with a night of release 2, worked in --plain."""

import asyncio
import csv
import sqlite3
from contextlib import closing

from mendikot_protocol.replies import Board
from mendikot_protocol.requests import Start
from tests.support.peer import Peer
from tests.support.process import server_process
from tests.support.seasons import WEEK, as_shown, season_by_hand
from tests.support.terminal import run_client

EVENING = "--evening", "progressive", "--games", 1, "--deals", 1


async def play_to_the_podium(peer):
    await peer.turn()
    while not peer.state.view.is_over:
        await peer.move()


async def last_weeks_evening(release, folder):
    async with server_process(folder, *EVENING, env=release.environment) as server:
        people = [await (await Peer.connect(server.port)).join(name) for name in ("A", "B", "C", "D")]
        people[0].send(Start())
        await asyncio.gather(*map(play_to_the_podium, people))
        ending = await people[0].expect(Board, lambda board: board.phase == "over")
        for peer in people:
            peer.hang_up()
    with closing(sqlite3.connect(folder / "hosted.sqlite")) as sql, sql:
        sql.execute("UPDATE rounds SET finished = finished - ?", (WEEK,))
        sql.execute("UPDATE evenings SET last_played = last_played - ?, closed = 1", (WEEK,))
    return {row.name: -row.rank for row in ending.ranking}


async def test_the_owner_adds_an_evening_of_release_2_and_saves_the_table(release_2, tmp_path):
    merits = await last_weeks_evening(release_2, tmp_path)
    typed = "season", "add", "2", "yes", "see", "save", "", "quit"
    async with server_process(tmp_path, "--season", "Winter") as server:
        assert "Tonight counts in the season" in server.invitation
        flags = server.address, "--name", "Nani", "--plain"
        done = await asyncio.to_thread(run_client, tmp_path, *flags, typed="\n".join(typed) + "\n")
    expected = as_shown(season_by_hand([merits]))
    assert (done.returncode, done.stderr) == (0, "")
    for name, (rank, hundredths, _, won) in expected.items():
        assert f"Rank {rank}, Name {name}, Points {hundredths / 100}, Nights 1, Won {won}." in done.stdout
    (file,) = (tmp_path / "rankings").iterdir()
    _, *rows = csv.reader(file.read_text("utf-8-sig").splitlines())
    assert {name: round(100 * float(points)) for _, name, points, *_ in rows} == {
        name: row[1] for name, row in expected.items()
    }
