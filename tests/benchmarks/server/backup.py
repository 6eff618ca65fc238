"""A copy of 10,000 matches of seven rounds, made while four people play.

    python -m tests.benchmarks.server.backup

The server copies itself, as it does for the host's page, and then `--backup` does so from outside. Meanwhile
another process sends a move every 10 ms. The baseline is the same play with no copy being made.
"""

import asyncio
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from time import monotonic, sleep

from mendikot_protocol.setup import Setup
from mendikot_server.backup import kept
from mendikot_server.backup.save import write_copy
from mendikot_server.service import Service
from mendikot_server.settings import Settings
from mendikot_server.store.database import HOSTED_FILE
from tests.benchmarks.server.figures import run, spread
from tests.benchmarks.server.length import save_history
from tests.benchmarks.server.players import RealFoursome
from tests.support.process import run_command

MATCHES = 10_000
RUNS = 3
BETWEEN_MOVES = 0.01


def play(port, folder):
    """When each move was sent, and how long it took."""
    table, times = RealFoursome.seated(port), []
    (folder / "begun").touch()
    while not (folder / "done").exists():
        times.append(monotonic())
        table.play(1)
        sleep(BETWEEN_MOVES)
    return list(zip(times, table.seconds, strict=True))


async def by_the_command(data, file):
    assert (await run_command(data, "--backup", file))[0] == 0


async def main(folder):
    data, file = folder / "data", folder / "copy.zip"
    save_history(data, MATCHES)
    kept.LOOK_SECONDS = 3600  # the night's own copy would fall into the baseline
    cases = {
        "No copy": lambda *_: asyncio.sleep(4),
        "By the server": write_copy,
        "By --backup": by_the_command,
    }
    spans = {name: [] for name in cases}
    settings = Settings(database=data / HOSTED_FILE, bind="127.0.0.1", port=0, setup=Setup(pace="instant"))
    async with Service(settings) as server:
        with ProcessPoolExecutor(1, get_context("spawn")) as players:
            playing = asyncio.wrap_future(players.submit(play, server.port, folder))
            while not ((folder / "begun").exists() or playing.done()):
                await asyncio.sleep(0.1)
            for _ in range(RUNS):
                for name, work in cases.items():
                    began = monotonic()
                    await work(data, file)
                    spans[name].append((began, monotonic()))
            (folder / "done").touch()
            moves = await playing
    for name, runs in spans.items():
        seconds = [took for sent, took in moves if any(start <= sent <= end for start, end in runs)]
        lengths = ", ".join(f"{end - start:.2f}" for start, end in runs)
        print(f"{name}: {lengths} s\n    a move: {spread(seconds)}, at worst {1000 * max(seconds):.1f} ms")
    sizes = (path.stat().st_size / 1e6 for path in (data / HOSTED_FILE, file))
    print("The database is {:.0f} MB, and its copy {:.0f} MB.".format(*sizes))
    print("(a copy in at most 5 s, delaying no move by more than 50 ms)")


if __name__ == "__main__":
    run(main)
