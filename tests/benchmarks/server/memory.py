"""The server's memory and idle CPU as people run it, with discovery on, beside the bare relay's.

    python -m tests.benchmarks.server.memory

It starts itself again in a network namespace, so that no announcement leaves the machine.
"""

import os
import sys
import time

from tests.benchmarks.server.figures import cpu_seconds, peak_mib, run
from tests.benchmarks.server.players import Client, RealFoursome, RelayFoursome, at_a_new_table, relay
from tests.support.namespaces import LOOPBACK_ONLY
from tests.support.process import server_process

SETTLE_SECONDS = 7  # for the announcement, and for keeping the machine awake, to begin
IDLE_SECONDS = 20


def idle(clients, seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(0.05)
        for client in clients:
            client.catch_up()


async def with_people(folder):
    async with server_process(folder / "people", where=()) as server:
        with relay(folder) as baseline:
            real = RealFoursome.seated(server.port)
            real.play(10 * 52)
            RelayFoursome(baseline.port, 0, real.sizes).play(10 * 52)
            idle(real.clients, SETTLE_SECONDS)
            before = cpu_seconds(server.pid), cpu_seconds(baseline.pid)
            idle(real.clients, IDLE_SECONDS)
            for name, process, earlier in zip(
                ("Mendikot:  ", "Bare relay:"), (server, baseline), before, strict=True
            ):
                share = (cpu_seconds(process.pid) - earlier) / IDLE_SECONDS
                print(f"{name} {peak_mib(process.pid):.1f} MiB, {share:.2%} of a core when idle")
    print("(one table of four people: at most 45 MiB, and under 1%)")


async def with_bots(folder):
    async with server_process(folder / "bots", where=()) as server:
        clients = [Client(server.port).join().start_alone()]
        idle(clients, SETTLE_SECONDS)
        play_with_hints(clients)
        report("Three default bots, and hints", server)
        for _ in range(2):
            clients.append(at_a_new_table(server.port, clients[0].state["table"]["id"]).start_alone())
        play_with_hints(clients)
        report("Three such tables at once", server)
    print("(at most 150 MiB; pages that the processes share are counted in each)")


def play_with_hints(clients, turns=14):
    for _ in range(turns):
        for client in clients:
            state = client.wait(lambda _, client=client: client.answer())
            client.send("get_hint", position=state["table"]["position"])
            client.socket.sendall(client.answer())
            client.wait(lambda after, state=state: after["table"]["position"] > state["table"]["position"])


def report(what, server):
    own, *workers = map(peak_mib, [server.pid, *server.workers()])
    parts = " + ".join(f"{mib:.1f}" for mib in (own, *workers))
    print(f"{what}: {own + sum(workers):.1f} MiB (server and workers: {parts})")


async def main(folder):
    await with_people(folder)
    await with_bots(folder)


if __name__ == "__main__":
    if sys.argv[1:] != ["--inside"]:
        again = [sys.executable, "-m", __spec__.name, "--inside"]
        os.execvp("unshare", ["unshare", "-rn", "sh", "-c", f'{LOOPBACK_ONLY} && exec "$@"', "sh", *again])
    run(main)
