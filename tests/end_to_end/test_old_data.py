"""Whatever an earlier release stored opens whole. Each file is written by that release, during the test."""

import json
import sqlite3
from contextlib import closing

import pytest
from msgspec import to_builtins

from mendikot_client.files.store import FileStore
from mendikot_player.core.profile import Profile
from mendikot_protocol.replies import Board, State
from mendikot_protocol.requests import OpenPrivate
from mendikot_server.evening.past_nights import saved_nights
from mendikot_server.export import export
from mendikot_shared.rules import read_record
from tests.support.careers import laptop_with_careers
from tests.support.peer import Peer
from tests.support.process import run_command, server_process
from tests.support.terminal import A_ROUND, press_enter

BOTS = ("--bots", "easy", "--trump", "open")
ENDLESS = (*BOTS, "--target", 99)
EVERY_MOVE = "SELECT match, round, number, move FROM moves ORDER BY match, round, number"


def rows_of(database, query):
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as sql:
        return sql.execute(query).fetchall()


@pytest.mark.parametrize("file", ["hosted.sqlite", "local.sqlite"])
@pytest.mark.parametrize(("release", "schema"), [("release_1", 1), ("release_2", 3)])
async def test_a_folder_left_in_mid_match_opens_whole_and_plays_on(request, tmp_path, release, schema, file):
    """The server and the client share the folder, as they do for a host who also plays."""
    old, database = request.getfixturevalue(release), tmp_path / file

    async def sit_down(presses, environment=None, **variables):
        if file == "local.sqlite":
            return await press_enter(presses, tmp_path, "--local", "--pace", "instant", *ENDLESS, **variables)
        async with server_process(tmp_path, *ENDLESS, env=environment) as server:
            return await press_enter(presses, tmp_path, server.address, **variables)

    await sit_down(A_ROUND + 5, old.environment, **old.variables)
    before = rows_of(database, EVERY_MOVE)
    assert before[-1][1] == 2 and before[-1][2] < 51
    await run_command(tmp_path, "--export", tmp_path / "then", env=old.environment)
    (then,), (now,) = (tmp_path / "then").iterdir(), export(tmp_path, tmp_path / "now").written
    assert (now.name, read_record(now.read_bytes())) == (then.name, read_record(then.read_bytes()))
    assert rows_of(database, "PRAGMA user_version") == [(schema,)]

    await sit_down(A_ROUND)
    assert rows_of(database, EVERY_MOVE)[: len(before)] == before
    assert rows_of(database, "SELECT count(*) FROM people") == [(1,)]
    (night,) = saved_nights(tmp_path, 5)
    assert [(row.name, row.rounds_played) for row in night.rows if not row.bot] == [("Asha", 2)]
    # The file that the release exported is known as ours, and so is brought up to date.
    assert export(tmp_path, tmp_path / "then").written == [then]


async def play_out(peer):
    while not peer.state.view.is_over:
        await peer.move()


async def ranking_file(folder, name, **options):
    assert (await run_command(folder, "--standings", folder / name, **options))[0] == 0
    return (folder / name).read_bytes()


async def test_an_evening_that_release_2_left_in_its_second_game_is_played_to_its_end(release_2, tmp_path):
    evening = "--evening", "progressive", "--duplicate", "--games", 2, "--deals", 1, *BOTS
    async with server_process(tmp_path, *evening, env=release_2.environment) as server:
        asha = await (await Peer.connect(server.port)).join()
        await asha.start()
        await play_out(asha)
        await asha.expect(Board, lambda board: board.phase == "playing" and len(board.counted) == 2)
        await asha.turn()
        await asha.move()
    asha.hang_up()
    token, left, moves = asha.joined.token, asha.state.view, rows_of(tmp_path / "hosted.sqlite", EVERY_MOVE)
    assert len(left.hand) == 12
    then = await ranking_file(tmp_path, "then.csv", env=release_2.environment)
    assert b"Asha" in then and await ranking_file(tmp_path, "now.csv") == then

    async with server_process(tmp_path, *evening) as server:
        asha = await (await Peer.connect(server.port)).join(token=token)
        assert asha.state.view == left
        await play_out(asha)
        ending = await asha.expect(Board, lambda board: board.phase == "over")
        asha.hang_up()
    assert [(row.name, row.deals, row.possible) for row in ending.ranking] == [("Asha", 2, 4)]
    assert set(rows_of(tmp_path / "hosted.sqlite", EVERY_MOVE)) > set(moves)


async def test_release_2s_career_keeps_its_rounds_and_its_first_tries(release_2, tmp_path):
    """A round at another's server and a try at a deal are in no file but career.sqlite."""
    folder, finished, begun = tmp_path / "guest", "6Y3N-S5QD", "ES94-32M4"

    async def play(presses, *words):
        return await press_enter(presses, folder, *words, "--pace", "instant", **release_2.variables)

    async with server_process(tmp_path / "host", *BOTS, "--target", 1, env=release_2.environment) as server:
        await press_enter(A_ROUND + 2, folder, server.address, **release_2.variables)
    await play(A_ROUND + 2, "--local", *ENDLESS)
    await play(A_ROUND, "--deal", finished)
    await play(3, "--deal", begun)
    then = await press_enter(0, folder, "--stats", **release_2.variables)
    saved = dict(rows_of(folder / "career.sqlite", "SELECT code, record FROM tries"))
    (won,) = (line for line in then.splitlines() if line.startswith("Won ") and "of 3 rounds." in line)

    assert won in (await press_enter(0, folder, "--stats")).splitlines()
    async with laptop_with_careers(folder) as device:
        career = await device.careers.open("Asha")
        tries = {one.code: one for one in await career.tries([finished, begun])}
        records = [(await career.kept(match.id))[0] for match in await career.matches(0, 9)]
    assert [len(record.rounds[0].moves) for record in records] == [52] * 3
    assert {code: list(one.record.moves) for code, one in tries.items()} == {
        code: json.loads(record)["moves"] for code, record in saved.items()
    }
    assert tries[begun].points is None and tries[finished].points is not None
    assert tries[begun].other_bots and tries[finished].other_bots

    assert "Again, for practice" in await press_enter(0, folder, "--deal", finished)
    assert "Again" not in await press_enter(A_ROUND, folder, "--deal", begun, "--pace", "instant")
    ((record,),) = rows_of(folder / "career.sqlite", f"SELECT record FROM tries WHERE code = '{begun}'")
    before, after = tries[begun].record.moves, json.loads(record)["moves"]
    assert (len(after), tuple(after[: len(before)])) == (52, before)
    assert "of 4 rounds." in await press_enter(0, folder, "--stats")


BEGIN_A_TRY_AS_A_PHONE_DID = """
import sys
from pathlib import Path
from mendikot_server.store.career import people, tries
from mendikot_server.store.career.file import opened
from mendikot_shared.career.deals import RULES, deal_of
from mendikot_shared.rules import RoundRecord, legal_moves, play, start

folder, server, person, code = sys.argv[1:]
round_ = start(RULES, deal_of(code))
while len(round_.tricks) < 4 or round_.to_move:
    round_ = play(round_, legal_moves(round_)[-1])
scope = people.Scope(people.at_server(server, person), server)
record = RoundRecord(round_.deal, round_.moves, tuple("ABCD"))
with opened(Path(folder)) as sql:
    tries.keep(sql, scope, code, code, record, 0)
print(*round_.moves)
"""


async def test_a_try_that_a_phone_left_at_release_2s_server_goes_on_from_the_same_card(release_2, tmp_path):
    async with server_process(tmp_path, env=release_2.environment) as server:
        (asha := await (await Peer.connect(server.port)).join()).hang_up()
    ((id_,),) = rows_of(tmp_path / "hosted.sqlite", "SELECT value FROM meta WHERE key = 'server'")
    words = str(tmp_path), id_, str(asha.joined.person), "6Y3N-S5QD"
    moves = release_2.run(BEGIN_A_TRY_AS_A_PHONE_DID, *words).split()
    async with server_process(tmp_path) as server:
        asha = await (await Peer.connect(server.port)).join(token=asha.joined.token, sit=False)
        asha.send(OpenPrivate("deal", "6Y3N-S5QD"))
        state = await asha.expect(State)
        asha.hang_up()
    played = [card for trick in (*state.view.tricks, state.view.trick) for card in trick.cards]
    assert (state.table.private, played) == ("deal", moves)


# Six tricks are quick to analyse. The deals are seeded, and the first card on offer is often a mistake.
PLAY_SHORT_ROUNDS = """
import os, random, sys
from mendikot_client import cli
from mendikot_server.live import tables

tables.SystemRandom = lambda: random.Random(1)
typed, keyboard = os.pipe()
os.write(keyboard, b"1\\n" * 21)
os.close(keyboard)
os.dup2(typed, 0)
flags = "--local --plain --no-discovery --name Asha --players 8 --packs 1 --trump open --target 99"
cli.main([*flags.split(), "--bots", "easy", "--pace", "instant", "--data-dir", sys.argv[1]])
"""
WORK_OUT_PAR = """
import asyncio, sys
from pathlib import Path
import msgspec
from mendikot_client.client import laptop
from mendikot_server.career.devices import LaptopCareers

async def main(folder):
    careers = LaptopCareers(folder, laptop(folder).profile)
    career = await careers.open("Asha")
    while (overview := await career.overview()).waiting:
        await asyncio.sleep(0.2)
    print(msgspec.json.encode([overview.summary.par, await career.puzzles(99)]).decode())
    await careers.close()

asyncio.run(main(Path(sys.argv[1])))
"""


async def test_the_par_and_the_puzzles_that_release_2_worked_out_are_kept(release_2, tmp_path):
    release_2.run(PLAY_SHORT_ROUNDS, str(tmp_path))
    par, puzzles = then = json.loads(release_2.run(WORK_OUT_PAR, str(tmp_path)))
    assert par and puzzles
    async with laptop_with_careers(tmp_path) as device:
        career = await device.careers.open("Asha")
        now = (await career.overview()).summary.par, await career.puzzles(99)
    assert json.loads(json.dumps(to_builtins(now))) == then
    assert "par was set by another version of the bots" in await press_enter(0, tmp_path, "--stats")


def without_new_fields(now, then):
    if isinstance(now, dict):
        return {key: without_new_fields(now[key], then[key]) for key in then}
    if isinstance(now, list):
        return [without_new_fields(*pair) for pair in zip(now, then, strict=True)]
    return now


KEEP_ONE_OF_EACH = """
import sys
from pathlib import Path
from mendikot_client.files.store import FileStore
from mendikot_player.profile import Profile, SeatToken, UnfinishedMatch
from mendikot_player.study.lesson import Progress
from mendikot_protocol.replies import Standing, Standings
from mendikot_shared.rules import make_rules

profile = Profile(FileStore(Path(sys.argv[1])))
profile.prefer(name="Asha", theme="light", four_colours=True, sound=False, text_size="large")
profile.choose_language("gu", "Nani", whole_device=False)
profile.keep_preset("Nani's", make_rules(trump="band", hide="blind", direction="clockwise"))
profile.keep_seat_token("one", "Asha", SeatToken(1, "secret", "mango", ("Nani",)))
profile.keep_unfinished_match("one", UnfinishedMatch("192.0.2.20", "Asha", 1.5, 2, (0, 1), 1))
profile.keep_address("one", "192.0.2.77")
profile.keep_night("one", Standings(5, 1, (Standing("Asha", False, 1, 4, 0, 0, 3, 25),)))
profile.store.write("lesson", ("asha",), Progress("done"))
"""


async def test_every_kind_of_file_that_release_2s_client_wrote_is_read_whole(release_2, tmp_path):
    release_2.run(KEEP_ONE_OF_EACH, str(tmp_path))
    profile = Profile(FileStore(tmp_path))
    (preset,), (night,) = profile.presets(), profile.nights()
    read = {
        "settings.json": profile.preferences,
        "presets/*": preset,
        "seats/*": profile.seat_token("one", "Asha"),
        "unfinished/*": profile.unfinished_match("one"),
        "nights/*": night,
    }
    for pattern, value in read.items():
        (file,) = (tmp_path / "client").glob(pattern)
        now = json.loads(json.dumps(to_builtins(value)))
        then = json.loads(file.read_bytes())
        assert without_new_fields(now, then) == then, pattern
    assert (profile.language, profile.language_of("Nani")) == ("en", "gu")
    assert profile.addresses_of("one") == {"192.0.2.20", "192.0.2.77"}
    assert "Welcome back!" in await press_enter(0, tmp_path, "--learn")
