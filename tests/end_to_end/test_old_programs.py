"""Release 2's client, and programs written from its docs, keep working."""

import asyncio
import json
import re
import subprocess
import sys

import pytest

from mendikot_protocol import requests as ask
from mendikot_protocol.replies import Board, State
from mendikot_server.evening.past_nights import saved_nights
from tests.support.peer import Peer
from tests.support.process import server_process
from tests.support.terminal import A_ROUND, BIN, press_enter

BOTS = ("--bots", "easy", "--trump", "open")


async def test_its_client_plays_a_match(release_2, tmp_path):
    async with server_process(tmp_path / "host", *BOTS, "--target", 1) as server:
        said = await press_enter(A_ROUND + 2, tmp_path / "guest", server.address, **release_2.variables)
    assert "wins the match" in said
    (night,) = saved_nights(tmp_path / "host", 1)
    assert [(row.name, row.games_played) for row in night.rows if not row.bot] == [("Asha", 1)]


async def test_its_client_plays_under_house_rules(release_2, tmp_path):
    rules = "--trump", "band", "--hide", "blind", "--direction", "clockwise", "--whitewashed", "partner-deals"
    async with server_process(tmp_path / "host", *rules, "--deals", 1, "--bots", "family") as server:
        said = await press_enter(A_ROUND + 2, tmp_path / "guest", server.address, **release_2.variables)
    assert "wins the match" in said
    assert "You hid" not in said


async def test_its_client_plays_through_an_evening(release_2, tmp_path):
    evening = "--evening", "progressive", "--duplicate", "--games", 2, "--deals", 1, "--bots", "easy"
    async with server_process(tmp_path / "host", *evening) as server:
        television = await (await Peer.connect(server.port)).join("Television", watch=True)
        ending = asyncio.create_task(television.expect(Board, lambda board: board.phase == "over"))
        await press_enter(150, tmp_path / "guest", server.address, **release_2.variables)
        assert [(row.name, row.deals, row.possible) for row in (await ending).ranking] == [("Asha", 2, 4)]
        television.hang_up()


async def test_its_client_is_not_upset_by_what_todays_clients_do(release_2, tmp_path):
    async with server_process(tmp_path / "host", *BOTS) as server:
        ravi = await (await Peer.connect(server.port)).join("Ravi", updates=True)
        words = [server.address, "--name", "Asha", "--plain", "--no-discovery", "--data-dir", tmp_path]
        asha = await asyncio.create_subprocess_exec(
            BIN / "mendikot-client",
            *words,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=release_2.environment,
        )
        await ravi.expect(State, lambda state: state.table.seats[1].person)
        ravi.send(ask.SetRules({"target": 3}))
        phone = await (await Peer.connect(server.port)).join("Ravi", same_as=ravi.joined.person)
        asked = await ravi.expect(State, lambda state: state.table.polls)
        ravi.send(ask.Vote(asked.table.polls[0].id, True))
        await phone.expect(State, lambda state: state.seat == 0)
        phone.send(ask.React("wah"))
        phone.send(ask.Chat("It is me"))
        said = await asha.stdout.readuntil(b"Ravi: It is me")
        await asha.communicate(b"quit\n")
        ravi.hang_up()
        phone.hang_up()
    assert (asha.returncode, b"Connection lost" in said) == (0, False)


async def test_the_small_client_in_its_docs_plays_a_match(release_2, tmp_path):
    async with server_process(tmp_path, *BOTS, "--target", 1) as server:
        script = release_2.example("protocol.md")
        said = await asyncio.to_thread(release_2.run, script, "127.0.0.1", str(server.port))
    assert re.fullmatch(r"Team \d has won, \d to \d\.\n", said)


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


def test_its_public_names_take_the_same_arguments_and_its_example_runs(release_2):
    then = json.loads(release_2.run(PUBLIC))
    now = json.loads(subprocess.check_output([sys.executable, "-P", "-c", PUBLIC]))
    assert "rules.play" in then and then.keys() <= now.keys()
    for name, was in then.items():
        if was:
            assert now[name]["positional"][: len(was["positional"])] == was["positional"], name
            assert set(now[name]["required"]) <= set(was["required"]), name
            assert set(now[name]["names"]) >= set(was["names"]), name
    names = {}
    exec(release_2.example("architecture.md"), names)
    assert sum(names["result"].tricks) == 13


@pytest.mark.parametrize("command", ["mendikot-server", "mendikot-client"])
def test_its_flags_are_all_still_offered(release_2, command):
    then, now = (
        set(
            re.findall(
                r"--[a-z][a-z-]+[a-z]\b", subprocess.check_output([BIN / command, "--help"], env=env).decode()
            )
        )
        for env in (release_2.environment, None)
    )
    assert "--data-dir" in then and then <= now
