"""1,000 connections at 250 tables, against the bare relay.

    python -m tests.benchmarks.server.load

First each table makes a move a second, and then each connection does. Moves are timed from when they were
due, so the clients' own delays count too: all 1,000 are in this one process. Between rounds a table's
slots go to `ready`, which is not timed.
"""

import heapq
import selectors
from itertools import cycle
from random import Random
from time import perf_counter

from mendikot_server.net.listener import allow_many_connections
from tests.benchmarks.server.figures import cpu_seconds, peak_mib, run, spread
from tests.benchmarks.server.players import RealFoursome, RelayFoursome, relay
from tests.support.process import server_process

TABLES = 250
SECONDS = 10


def play(tables, moves_a_second):
    """How long each move took."""
    rng, began, gap = Random(0), perf_counter(), 1 / moves_a_second
    due = sorted((began + rng.uniform(0, gap), number) for number in range(len(tables)))
    last_due, end = {}, began + SECONDS
    with selectors.DefaultSelector() as selector:
        for number, table in enumerate(tables):
            table.seconds.clear()
            for client in table.clients:
                selector.register(client.socket, selectors.EVENT_READ, (number, client))
        while due or last_due:
            while due and due[0][0] <= perf_counter():
                when, number = heapq.heappop(due)
                last_due[number] = when
                tables[number].send(due=when)
            for key, _ in selector.select(due[0][0] - perf_counter() if due else 1):
                number, client = key.data
                tables[number].read(client)
                done = number in last_due and not tables[number].awaited
                if done and (when := last_due.pop(number) + gap) < end and perf_counter() < end:
                    heapq.heappush(due, (when, number))
    return [seconds for table in tables for seconds in table.seconds]


def measure(name, process, tables):
    for each, rate in (("table", 1), ("connection", 4)):
        before, began = cpu_seconds(process.pid), perf_counter()
        seconds = play(tables, rate)
        share = (cpu_seconds(process.pid) - before) / (perf_counter() - began)
        print(f"{name}, a move a second from each {each}: {spread(seconds)}, {share:.0%} of a core")
    print(f"{name}: {peak_mib(process.pid):.1f} MiB")


async def main(folder):
    allow_many_connections()
    async with server_process(folder) as server:
        tables = [RealFoursome.seated(server.port)]
        while len(tables) < TABLES:
            tables.append(RealFoursome.seated(server.port, via=tables[0].table["id"]))
            # Tables of a real night are at different points of their rounds.
            tables[-1].play(len(tables) % 26)
            for table in tables[len(tables) % 10 :: 10]:
                for client in table.clients:
                    client.catch_up()
        measure("Mendikot", server, tables)
    with relay(folder) as baseline:
        bare = [
            RelayFoursome(baseline.port, number, cycle(table.sizes)) for number, table in enumerate(tables)
        ]
        measure("Bare relay", baseline, bare)
    print("(99% within 50 ms, and at most 120 MiB)")


if __name__ == "__main__":
    run(main)
