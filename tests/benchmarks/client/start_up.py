"""From the command until the lobby is on screen, against importing prompt_toolkit alone.

    python -m tests.benchmarks.client.start_up

The three take turns. A local game starts with an empty data folder, so it also creates its database.
"""

import os
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.support.playing import server
from tests.support.terminal import Terminal, client

RUNS = 30


def until_lobby(folder, *arguments):
    began = time.perf_counter()
    with client(folder, "--name", "Asha", *arguments, afresh=True) as terminal:
        written = b""
        while b"Lobby" not in written or b"help" not in written:
            written += os.read(terminal.master, 65536)
        return time.perf_counter() - began


def baseline():
    began = time.perf_counter()
    with Terminal("python", "-c", "import prompt_toolkit") as terminal:
        terminal.process.wait()
        return time.perf_counter() - began


def main(folder):
    with server(folder) as host:
        runs = [
            (baseline(), until_lobby(folder, host.address), until_lobby(folder / str(run), "--local"))
            for run in range(RUNS)
        ]
    bare, *ours = map(median, zip(*runs, strict=True))
    print(f"import prompt_toolkit: median {1000 * bare:.0f} ms")
    for name, seconds in zip(("HOST", "--local"), ours, strict=True):
        print(
            f"mendikot-client {name}: median {1000 * seconds:.0f} ms, {seconds / bare:.2f} times (at most 2)"
        )


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch))
