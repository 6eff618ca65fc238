"""People's moves at one table while expert bots think at six others, against the same server at rest.

python -m tests.benchmarks.server.thinking
"""

import time

from tests.benchmarks.server.figures import cpu_seconds, run, spread
from tests.benchmarks.server.players import RealFoursome, at_a_new_table
from tests.support.process import server_process

BOT_TABLES = 6
TURNS, SECONDS = 4, 5  # of each, by turns


def bot_table(port, via):
    """Four experts: the one person there lets a bot stand in. It is paused."""
    client = at_a_new_table(port, via).start_alone()
    client.send("stand_in", seat=0, on=True)
    client.send("pause", on=True)
    return client


def play_for(seconds, people, others):
    people.seconds, end = [], time.monotonic() + seconds
    while time.monotonic() < end:
        time.sleep(0.01)
        people.play(1)
        for client in others:
            client.catch_up()
            if client.state["table"]["phase"] != "playing" and (ready := client.answer()):
                client.socket.sendall(ready)
                client.send("stand_in", seat=0, on=True)
    return people.seconds


async def main(folder):
    async with server_process(folder, "--bots", "expert", "--target", 99) as server:
        people = RealFoursome.seated(server.port)
        others = [bot_table(server.port, people.table["id"]) for _ in range(BOT_TABLES)]
        seconds = {True: [], False: []}
        for resting in [False, True] * TURNS:
            for client in others:
                client.send("pause", on=resting)
            play_for(1.5 if resting else 0.5, people, others)  # thoughts under way run to their end
            seconds[resting] += play_for(SECONDS, people, others)
        thought = sum(map(cpu_seconds, server.workers()))
        moves = sum(client.state["table"]["position"] for client in others)
    print(f"At rest:          {spread(seconds[True])}")
    print(f"Experts thinking: {spread(seconds[False])}")
    print(f"The experts made about {moves} moves in {thought:.0f} s of CPU.")
    if (log := folder / "server.log").exists():
        print(log.read_text())


if __name__ == "__main__":
    run(main)
