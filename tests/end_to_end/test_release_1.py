"""The two promises: what was written against release 1 keeps working, and what it stored opens whole."""

import asyncio
import json
import re
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from mendikot_protocol import requests as ask
from mendikot_protocol.replies import State
from mendikot_server.evening.past_nights import saved_nights
from mendikot_server.export import export
from mendikot_shared.rules import read_record
from tests.server.peer import Peer
from tests.server.process import run_command, server_process
from tests.support.release_1 import unpack
from tests.terminal import BIN, run_client

BOTS = ("--bots", "easy", "--trump", "open")
A_ROUND = 14  # presses of Enter: one for each card, and one to start or go on


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    return unpack(tmp_path_factory.mktemp("release-1"))


async def play(folder, *arguments, presses, **variables):
    """Asha presses Enter so many times in --plain, and then her input ends."""
    words = (*arguments, "--name", "Asha", "--plain")
    done = await asyncio.to_thread(run_client, folder, *words, typed="\n" * presses, **variables)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def at(server):
    return f"127.0.0.1:{server.port}"


def rows_of(database, query):
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as sql:
        return sql.execute(query).fetchall()


async def test_release_1s_client_plays_a_match_on_this_server(old, tmp_path):
    async with server_process(tmp_path / "host", *BOTS, "--target", 1) as server:
        said = await play(tmp_path / "guest", at(server), presses=A_ROUND + 2, **old.variables)
    assert "wins the match" in said
    (night,) = saved_nights(tmp_path / "host", 1)
    assert [(row.name, row.games_played) for row in night.rows if not row.bot] == [("Asha", 1)]


async def test_release_1s_client_plays_under_house_rules_that_it_does_not_know(old, tmp_path):
    rules = "--trump", "band", "--hide", "blind", "--direction", "clockwise", "--whitewashed", "partner-deals"
    async with server_process(tmp_path / "host", *rules, "--deals", 1, "--bots", "family") as server:
        said = await play(tmp_path / "guest", at(server), presses=A_ROUND + 2, **old.variables)
    assert "wins the match" in said
    assert "You hid" not in said


async def test_release_1s_client_is_not_upset_by_what_newer_clients_do(old, tmp_path):
    async with server_process(tmp_path / "host", *BOTS) as server:
        ravi = await (await Peer.connect(server.port)).join("Ravi", updates=True)
        words = [at(server), "--name", "Asha", "--plain", "--no-discovery", "--data-dir", tmp_path]
        asha = await asyncio.create_subprocess_exec(
            BIN / "mendikot-client",
            *words,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=old.environment,
        )
        await ravi.expect(State, lambda state: state.table.seats[1].person)
        ravi.send(ask.SetRules({"target": 3}))
        phone = await (await Peer.connect(server.port)).join("Ravi", same_as=ravi.joined.person)
        asked = await ravi.expect(State, lambda state: state.table.polls)
        ravi.send(ask.Vote(asked.table.polls[0].id, True))
        await phone.expect(State, lambda state: state.seat == 0)
        phone.send(ask.Chat("It is me"))
        said = await asha.stdout.readuntil(b"Ravi: It is me")
        await asha.communicate(b"quit\n")
        ravi.hang_up()
        phone.hang_up()
    assert (asha.returncode, b"Connection lost" in said) == (0, False)


@pytest.mark.parametrize("file", ["hosted.sqlite", "local.sqlite"])
async def test_a_folder_that_release_1_left_in_mid_match_opens_whole_and_plays_on(old, tmp_path, file):
    """The server and the client share the folder, as they do for a host who also plays."""
    flags, database = (*BOTS, "--target", 99), tmp_path / file

    async def sit_down(presses, environment=None, **variables):
        if file == "local.sqlite":
            return await play(tmp_path, "--local", "--pace", "instant", *flags, presses=presses, **variables)
        async with server_process(tmp_path, *flags, env=environment) as server:
            return await play(tmp_path, at(server), presses=presses, **variables)

    await sit_down(A_ROUND + 5, old.environment, **old.variables)
    every_move = "SELECT match, round, number, move FROM moves ORDER BY match, round, number"
    before = rows_of(database, every_move)
    assert before[-1][1] == 2 and before[-1][2] < 51
    await run_command(tmp_path, "--export", tmp_path / "then", env=old.environment)
    (then,), (now,) = (tmp_path / "then").iterdir(), export(tmp_path, tmp_path / "now").written
    assert (now.name, read_record(now.read_bytes())) == (then.name, read_record(then.read_bytes()))
    assert rows_of(database, "PRAGMA user_version") == [(1,)]

    await sit_down(A_ROUND)
    assert rows_of(database, every_move)[: len(before)] == before
    assert rows_of(database, "SELECT count(*) FROM people") == [(1,)]
    (night,) = saved_nights(tmp_path, 5)
    assert [(row.name, row.rounds_played) for row in night.rows if not row.bot] == [("Asha", 2)]
    # The file that release 1 exported is known as ours, and so is brought up to date.
    assert export(tmp_path, tmp_path / "then").written == [then]


PUBLIC = """
import inspect, json
from mendikot_shared import bots, rules

def described(thing):
    if not (inspect.isfunction(thing) or hasattr(thing, "__struct_fields__")):
        return None
    parameters = inspect.signature(thing).parameters.values()
    return {
        "positional": [one.name for one in parameters if one.kind <= one.POSITIONAL_OR_KEYWORD],
        "required": [one.name for one in parameters if one.default is one.empty],
        "names": [*(one.name for one in parameters), *(name for name in dir(thing) if name[0] != "_")],
    }

modules = {"bots": bots, "rules": rules}
public = {f"{at}.{name}": getattr(module, name) for at, module in modules.items() for name in module.__all__}
print(json.dumps({name: described(thing) for name, thing in public.items()}))
"""


def test_release_1s_public_names_take_the_same_arguments_and_its_example_runs(old):
    then, now = (
        json.loads(subprocess.check_output([sys.executable, "-P", "-c", PUBLIC], env=environment))
        for environment in (old.environment, None)
    )
    assert "rules.play" in then and then.keys() <= now.keys()
    for name, was in then.items():
        if was:
            assert now[name]["positional"][: len(was["positional"])] == was["positional"], name
            assert set(now[name]["required"]) <= set(was["required"]), name
            assert set(now[name]["names"]) >= set(was["names"]), name
    page, names = (old.folder / "docs/architecture.md").read_text(encoding="utf-8"), {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert sum(names["result"].tricks) == 13


@pytest.mark.parametrize("command", ["mendikot-server", "mendikot-client"])
def test_release_1s_flags_are_all_still_offered(old, command):
    then, now = (
        set(
            re.findall(
                r"--[a-z][a-z-]+[a-z]\b", subprocess.check_output([BIN / command, "--help"], env=env).decode()
            )
        )
        for env in (old.environment, None)
    )
    assert "--data-dir" in then and then <= now
