"""How long a long career takes to open, and what working out par costs a table.

    python -m tests.benchmarks.career_speed [--rounds 10000]

Memory is how far this process's peak rises, so this needs Linux. The table is hosted in the same process as
the career, which is the worst case. Its bots are `club`.
"""

import argparse
import asyncio
import resource
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median, quantiles

from mendikot_player.career import pages
from mendikot_player.text import Renderer
from mendikot_protocol import requests
from tests.support.careers import laptop_with_careers, save_matches
from tests.support.devices import running_server, start
from tests.support.scripted import texts_in

TRICKS = 100


async def timed(work):
    """In milliseconds of the clock and of the processor."""
    began, used = time.perf_counter(), time.process_time()
    await work
    return 1000 * (time.perf_counter() - began), 1000 * (time.process_time() - used)


async def open_career(device):
    """From nothing but the name to the rendered page."""
    overview = await (await device.careers.open("Asha")).overview()
    list(map(Renderer().text, texts_in(pages.career_page("Asha", overview))))


def peak_mib():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


async def openings(folder, rounds):
    times, before = [], peak_mib()
    async with laptop_with_careers(folder) as device:
        print("The first opening: {:.0f} ms ({:.0f} of CPU)".format(*await timed(open_career(device))))
        counting = (await device.careers.open("Asha")).counted()
        print(
            "Counting the rest, in the background: {:.0f} ms ({:.0f} of CPU)".format(*await timed(counting))
        )
    for _ in range(5):
        async with laptop_with_careers(folder) as device:
            times.append(await timed(open_career(device)))
    clock, cpu = map(median, zip(*times, strict=True))
    print(f"Each later opening of {rounds} rounds: {clock:.0f} ms ({cpu:.0f} of CPU)")
    print(f"Memory rose by {peak_mib() - before:.0f} MiB, to {peak_mib():.0f} MiB")


async def waits(session):
    """Play on, and time each of the player's moves until the table answers."""
    found = []
    while len(found) < TRICKS:
        await session.updates.until(lambda: session.turns.legal or session.turns.view.is_over, 30)
        position, began = session.table.position, time.perf_counter()
        if moves := session.turns.legal:
            session.turns.play(moves[0])
        else:
            session.send(requests.Ready(position))
        await session.updates.until(lambda position=position: session.table.position > position, 30)
        found += [1000 * (time.perf_counter() - began)] * bool(moves)
    return f"median {median(found):.1f} ms, 95% {quantiles(found, n=20)[-1]:.1f} ms"


async def main(folder, rounds):
    with ProcessPoolExecutor(1) as other:  # whose memory does not count
        other.submit(save_matches, folder, ["Asha", "Ravi", "Nani", "Dev"], rounds).result()
    await openings(folder, rounds)
    async with running_server(folder / "table", target=99) as night, laptop_with_careers(folder) as device:
        session = await night.laptop("Meera")
        for seat in (1, 2, 3):
            session.send(requests.SetBot(seat, "club"))
        await start(session)
        print("A move is answered, with no par to do:", await waits(session))
        career = await device.careers.open("Asha")
        before = (await career.overview()).waiting
        print("A move is answered, while par is worked out:", await waits(session))
        print("Rounds worked out meanwhile:", before - (await career.overview()).waiting)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=10_000)
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(main(Path(temporary), parser.parse_args().rounds))
