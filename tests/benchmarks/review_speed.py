"""How soon a review shows its first turning point and is done, and what it costs a table.

    python -m tests.benchmarks.review_speed [--rounds 40]

Each standard round is reviewed as a screen does it, with nothing kept and a worker that has yet to start. In
half of them the seat plays at random, and in the rest by the beginner's tips. Processor time is that of this
process and the worker together, so this needs Linux. Then a table of `club` bots in the same process is
timed, alone and while four people review without a pause.
"""

import argparse
import asyncio
import tempfile
import time
from itertools import count
from pathlib import Path
from statistics import median

from mendikot_player.study.review_state import ReviewState
from mendikot_protocol import requests
from mendikot_server.study.analyst import Analyst
from mendikot_shared.rules import Record, RoundRecord
from tests.benchmarks.career_speed import waits
from tests.support.careers import careless_round
from tests.support.devices import running_server, start

REVIEWERS = 4


def review(seed, analyst, on_change=lambda: None):
    end, _ = careless_round(seed)
    record = Record(end.rules, (RoundRecord(end.deal, end.moves),))
    return ReviewState(record, 0, seed % 2, analyst.analyse, on_change)


async def timed_review(folder, seed):
    """Seconds of the clock and of the processor: until the first turning point, if any, and until the end."""
    analyst, first = Analyst(folder), []

    def spent():
        files = (Path(f"/proc/{worker.pid}/schedstat") for worker in analyst._worker._idle)
        by_worker = sum(int(file.read_text().split()[0]) for file in files) / 1e9
        return time.perf_counter() - began, time.process_time() - used + by_worker

    state = review(seed, analyst, lambda: first.append(spent()) if state.points and not first else None)
    began, used = time.perf_counter(), time.process_time()
    await state.finished_review()
    whole = spent()
    await analyst.close()
    return first, whole


def report(what, times, target):
    for kind, seconds in zip(("clock", "processor"), zip(*times, strict=True), strict=True):
        middle, most, within = median(seconds), max(seconds), sum(one <= target for one in seconds)
        print(f"{what}, by the {kind}: median {middle:.2f} s, at most {most:.2f} s;", end=" ")
        print(f"{within} of {len(seconds)} within {target} s")


async def review_for_ever(analyst, seeds):
    for seed in seeds:
        await review(seed, analyst).finished_review()


async def main(folder, rounds):
    timed = [await timed_review(folder, seed) for seed in range(rounds)]
    report("The first turning point", [one for first, _ in timed for one in first], 1)
    report("The whole round", [whole for _, whole in timed], 3)
    report("A round that was kept", [(await timed_review(folder, seed))[1] for seed in range(rounds)], 1)
    async with running_server(folder / "table", target=99) as night:
        session, analyst, seeds = await night.laptop("Meera"), Analyst(folder), count(rounds)
        for seat in (1, 2, 3):
            session.send(requests.SetBot(seat, "club"))
        await start(session)
        print("A move is answered, with no review:", await waits(session))
        reviewers = [asyncio.create_task(review_for_ever(analyst, seeds)) for _ in range(REVIEWERS)]
        print(f"A move is answered, while {REVIEWERS} people review:", await waits(session))
        for reviewer in reviewers:
            reviewer.cancel()
        await analyst.close()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=40)
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary), parser.parse_args().rounds))
