"""Moves at home, while strangers with no key open 1,000 connections a second to the public port.

    python -m tests.benchmarks.server.strangers [--seconds 20] [--rate 1000]

The strangers are another process, on loopback, and send what a proxy would. Each has an address of its own,
so no limit by address helps. They take turns at five things. One guest with a key rejoins every second.
"""

import argparse
import asyncio
import json
import re
import socket
import sys
import time
from collections import Counter
from contextlib import suppress
from statistics import quantiles

from mendikot_protocol import VERSION
from tests.benchmarks.server.figures import cpu_seconds, peak_mib, run, spread
from tests.benchmarks.server.players import RealFoursome, packed
from tests.support.process import server_process

NAME = "cards.example.org"
MOVE_SECONDS = 0.02  # between moves, which are timed from when they were due
TARGET_SECONDS = 0.05


def masked(opcode, data):
    return bytes([0x80 | opcode, 0x80 | len(data), 0, 0, 0, 0]) + data


def request(path, number, upgrade):
    address = socket.inet_ntoa((0xC6120000 + number % 2**17).to_bytes(4, "big"))  # reserved for benchmarks
    lines = [
        f"GET {path} HTTP/1.1",
        f"Host: {NAME}",
        f"Origin: https://{NAME}",
        f"X-Forwarded-For: {address}",
    ]
    if upgrade:
        lines += ["Upgrade: websocket", "Connection: Upgrade", "Sec-WebSocket-Version: 13"]
        lines += ["Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA=="]
    return "\r\n".join([*lines, "", ""]).encode()


def joining(password=None):
    join = packed("join", name="Eve", password=password, watch=True)
    return masked(2, packed("hello", version=VERSION)) + masked(2, join)


def opening(head):
    return masked(1, re.search(rb"v[0-9a-f]{16}", head)[0]) + masked(1, b'm{"type": "Open"}')


# Each is a path, and pairs of what to wait for and what to send then. With nothing to send, it hangs up.
KINDS = {
    "fetch the page": ("/", [(rb"</html>", None)]),
    "join with no key": ("/play", [(rb"\r\n\r\n", lambda _: joining()), (rb"not_invited", None)]),
    "open a page with no key": ("/socket", [(rb"v[0-9a-f]{16}", opening), (rb"TurnedAway", None)]),
    "hold a WebSocket": ("/play", [(rb"server_full|timed_out", None)]),
    "say nothing": (None, [(rb".", None)]),
}


class Caller(asyncio.Protocol):
    def __init__(self, number, path, steps, done):
        self._number, self._path, self._steps, self._done = number, path, list(steps), done
        self._heard, self._began = b"", time.perf_counter()

    def connection_made(self, transport):
        self._transport = transport
        if self._path:
            transport.write(request(self._path, self._number, self._path != "/"))

    def data_received(self, data):
        self._heard += data
        if self._heard.startswith(b"HTTP/1.1 429"):
            self._steps = [(rb".", None)]
        while self._steps and re.search(self._steps[0][0], self._heard):
            _, answer = self._steps.pop(0)
            if answer:
                self._transport.write(answer(self._heard))
            else:
                self._done.append(time.perf_counter() - self._began)
                self._transport.abort()


async def flood(port, key, rate, seconds):
    """This runs in the other process, and prints what it did."""
    loop, tasks = asyncio.get_running_loop(), set()
    guest = "/play", [(rb"\r\n\r\n", lambda _: joining(key)), (rb"joined", None)]
    answered, opened = {kind: [] for kind in (*KINDS, "guest")}, Counter()

    async def call(number, kind):
        with suppress(OSError):
            await loop.create_connection(
                lambda: Caller(number + 1 if kind in KINDS else 0, *KINDS.get(kind, guest), answered[kind]),
                "127.0.0.1",
                port,
            )
            opened[kind] += 1

    await call(0, "guest")
    while not answered["guest"]:
        await asyncio.sleep(0.01)
    print("ready", flush=True)
    began = time.perf_counter()
    for number in range(rate * seconds):
        if (wait := began + number / rate - time.perf_counter()) > 0:
            await asyncio.sleep(wait)
        for kind in [list(KINDS)[number % len(KINDS)], *["guest"] * (number % rate == rate // 2)]:
            tasks.add(task := loop.create_task(call(number, kind)))
            task.add_done_callback(tasks.discard)
    await asyncio.gather(*tasks)
    took = time.perf_counter() - began
    await asyncio.sleep(1)
    print(json.dumps({"took": took, "opened": opened, "answered": answered}))


def play(table, seconds):
    table.seconds, began = [], time.perf_counter()
    for number in range(round(seconds / MOVE_SECONDS)):
        due = began + number * MOVE_SECONDS
        time.sleep(max(0, due - time.perf_counter()))
        for client in table.clients:
            client.catch_up()
        table.send(due)
        while table.awaited:
            table.read(next(iter(table.awaited)))
    return table.seconds


async def main(folder):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    async with server_process(folder, "--public-url", f"https://{NAME}", "--public-port", port) as server:
        await server.process.stdout.readuntil(b"/#")
        key = (await server.process.stdout.readline()).decode().strip()
        table = RealFoursome.seated(server.port)
        print(f"Alone:           {spread(play(table, 3))}")
        flags = [f"--rate={ARGS.rate}", f"--seconds={ARGS.seconds}", f"--flood={port}", f"--key={key}"]
        strangers = await asyncio.create_subprocess_exec(
            sys.executable, "-m", __spec__.name, *flags, stdout=asyncio.subprocess.PIPE
        )
        ready = asyncio.ensure_future(strangers.stdout.readline())
        while not (await asyncio.wait([ready], timeout=0.01))[0]:
            play(table, MOVE_SECONDS)
        cpu = cpu_seconds(server.pid)
        began = time.perf_counter()
        moves = play(table, ARGS.seconds)
        cpu = (cpu_seconds(server.pid) - cpu) / (time.perf_counter() - began)
        report = json.loads((await strangers.communicate())[0])
        worst, opened = quantiles(moves, n=100)[-1], report["opened"]
        rate = sum(opened[kind] for kind in KINDS) / report["took"]
        print(f"Among strangers: {spread(moves)}")
        print(f"They opened {rate:.0f} connections a second.")
        print(f"The server took {cpu:.0%} of a core, and {peak_mib(server.pid):.0f} MiB.")
        for kind in *list(KINDS)[:3], "guest":
            print(f"  {kind}: {spread(report['answered'][kind], f'answered of {opened[kind]:,}')}")
        print(f"The server's log: {'WRITTEN' if (folder / 'server.log').exists() else 'empty'}")
        is_met = worst <= TARGET_SECONDS and rate >= 0.98 * ARGS.rate
        print(f"99% within 50 ms, at {ARGS.rate} a second: {'met' if is_met else 'MISSED'}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("--seconds", type=int, default=20)
    parser.add_argument("--rate", type=int, default=1000)
    parser.add_argument("--flood", type=int, help=argparse.SUPPRESS)
    parser.add_argument("--key", help=argparse.SUPPRESS)
    ARGS = parser.parse_args()
    if ARGS.flood:
        asyncio.run(flood(ARGS.flood, ARGS.key, ARGS.rate, ARGS.seconds))
    else:
        run(main)
