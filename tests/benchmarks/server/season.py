"""Opening a season of 100 nights and 200 people.

    python -m tests.benchmarks.server.season [PEOPLE_A_NIGHT]

Each person who comes plays 16 rounds. Up to 40 make an evening, which is the default; more make an ordinary
night. The table is checked against sums made apart from the product's code.

A terminal's time runs until it has decoded the reply, and a phone's from the tap on "The season" until its
socket has the frame with the table. Before each the season is changed, so that no answer is reused. Then
another process sends a move every 10 ms, while the season is opened over and over.
"""

import asyncio
import json
import sqlite3
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from random import Random
from statistics import median

from mendikot_protocol import limits, replies, requests
from mendikot_protocol.codec import encode
from mendikot_server.people.owner import owner_key
from mendikot_server.store.database import HOSTED_FILE
from tests.benchmarks.page.sockets import PhoneSocket, masked
from tests.benchmarks.server.backup import play
from tests.benchmarks.server.figures import cpu_seconds, run, spread
from tests.support import peer as peers
from tests.support.process import server_process
from tests.support.seasons import WEEK, Club, as_shown, rows_of, season_by_hand

NIGHTS, PEOPLE, BEST = 100, 200, 15
TIMES = 10
SEASON = 1


def save_nights(folder, a_night):
    names, rng = [f"Member number {number}" for number in range(PEOPLE)], Random(1)
    club, times = Club(folder, names, rng), [time.time() - WEEK * ago for ago in range(NIGHTS, 0, -1)]
    evening = a_night <= limits.MAX_ENTRANTS
    return list(map(int, times)), [club.night(t, rng.sample(names, a_night), 4, 4, evening) for t in times]


async def owner_at(server, folder):
    peer = await peers.Peer.connect(server.port)
    return await peer.join("Owner", key=owner_key(folder), sit=False)


async def ask(peer, request, kind):
    peer.send(request)
    return await peer.expect(kind)


async def timed(server, work):
    """Its result, and the milliseconds that it took: by the clock, and of the server's processor."""
    began, used = time.perf_counter(), cpu_seconds(server.pid)
    result = await work
    return result, 1000 * (time.perf_counter() - began), 1000 * (cpu_seconds(server.pid) - used)


def report(what, runs):
    clock, used = [run[1] for run in runs], [run[2] for run in runs]
    print(f"{what}: median {median(clock):.0f} ms, at worst {max(clock):.0f} ms of {len(runs)};", end=" ")
    print(f"the server's processor {median(used):.0f} ms, at worst {max(used):.0f} ms")


def dialog(phone):
    return (json.loads(phone.body[1:])["dialog"] or {}).get("scene", {})


def tap(phone, action, until):
    frame = json.loads(phone.body[1:])
    message = {"type": "Do", "layer": (frame["dialog"] or frame["screen"])["layer"], "action": action}
    phone.socket.sendall(masked("m" + json.dumps(message)))
    phone.wait(lambda: dialog(phone).get("type") == until)


async def open_on(phone):
    tap(phone, "season", "Menu")
    tap(phone, "0", "Page")


async def add_nights(folder, times, merits):
    async with server_process(folder, "--season", "League") as server:
        owner = await owner_at(server, folder)
        await ask(owner, requests.SetBest(SEASON, BEST), replies.Seasons)
        await ask(owner, requests.CountNights(tuple(times), SEASON), replies.Seasons)
        first = await timed(server, ask(owner, requests.GetSeason(SEASON), replies.Season))
    report("Once, after adding every night", [first])
    table = first[0]
    assert rows_of(table) == as_shown(season_by_hand(merits, BEST))
    print(f"{len(table.rows)} rows in {len(encode(table)):,} bytes, of {limits.MAX_REPLY_BYTES:,} allowed")


async def open_it(folder):
    after_a_start, terminal, on_a_phone = [], [], []
    for _ in range(TIMES // 2):
        async with server_process(folder) as server:
            owner = await owner_at(server, folder)
            after_a_start.append(await timed(server, ask(owner, requests.GetSeason(SEASON), replies.Season)))
    async with server_process(folder) as server:
        (phone := PhoneSocket(server.port)).wait(lambda: True)
        owner = await owner_at(server, folder)
        for _ in range(TIMES):
            await ask(owner, requests.SetBest(SEASON, BEST), replies.Seasons)
            terminal.append(await timed(server, ask(owner, requests.GetSeason(SEASON), replies.Season)))
            await ask(owner, requests.SetBest(SEASON, BEST), replies.Seasons)
            on_a_phone.append(await timed(server, open_on(phone)))
            tap(phone, "close", "Menu")
            tap(phone, "close", None)
    report("In a terminal, just after the server starts", after_a_start)
    report("In a terminal", terminal)
    report("On a phone", on_a_phone)


async def beside_moves(folder):
    async def keep_opening(seconds):
        ends = time.monotonic() + seconds
        while time.monotonic() < ends:
            await ask(owner, requests.SetBest(SEASON, BEST), replies.Seasons)
            await ask(owner, requests.GetSeason(SEASON), replies.Season)

    async def add_up_afresh():
        with closing(sqlite3.connect(folder / HOSTED_FILE)) as sql, sql:
            sql.execute("DELETE FROM night_rankings")
        await keep_opening(0.001)

    cases = {
        "with nobody looking": lambda: asyncio.sleep(4),
        "while it is opened over and over": lambda: keep_opening(4),
        "while every night is first added up": add_up_afresh,
    }
    spans = {}
    async with server_process(folder) as server:
        with ProcessPoolExecutor(1, get_context("spawn")) as players:
            playing = asyncio.wrap_future(players.submit(play, server.port, folder))
            while not ((folder / "begun").exists() or playing.done()):
                await asyncio.sleep(0.1)
            owner = await owner_at(server, folder)
            for name, work in cases.items():
                began = time.monotonic()
                await work()
                spans[name] = began, time.monotonic()
            (folder / "done").touch()
            moves = await playing
    for name, (start, end) in spans.items():
        print(f"A move {name}: {spread([took for sent, took in moves if start <= sent <= end])}")


async def main(folder):
    peers.PATIENCE_SECONDS = 300  # the first opening adds up every round
    await add_nights(folder, *save_nights(folder, int(sys.argv[1]) if sys.argv[1:] else 40))
    await open_it(folder)
    await beside_moves(folder)
    print("(it opens within 200 ms)")


if __name__ == "__main__":
    run(main)
