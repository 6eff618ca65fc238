"""The processor time that an evening of 128 with real cards takes, with so many of them on phones.

    python -m tests.benchmarks.page.real_cards [PHONES]

The pages are in the server's process, with no browser or socket, so the time includes reading their frames.
"""

import asyncio
import sys
import time
from statistics import median

from mendikot_protocol.limits import MAX_REAL_CARD_ENTRANTS
from tests.support.devices import until
from tests.support.pages import phone_server

ENTRIES, IDLE_SECONDS = 4, 3


async def press(page, id_):
    await until(lambda: (page.main or "").startswith(id_) and not page.dialog)
    page.do(page.main)


async def gather(server, phones):
    organiser = await server.page().join("Host")
    await organiser.menu("Run a club evening")
    await organiser.choose("Cards", "Real cards", "Use this plan")
    if names := [f"Member Patel {number}" for number in range(MAX_REAL_CARD_ENTRANTS - phones)]:
        await organiser.take("enter_people")
        await organiser.answer("\n".join(names))
        await organiser.choose("Add them")
    others = [await server.page(address=f"192.168.2.{n}").join(f"Guest Shah {n}") for n in range(1, phones)]
    return [organiser, *others]


async def enter(organiser, pages, table):
    """Give the time until every phone shows the round."""
    await press(organiser, "enter_round")
    await organiser.choose(f"Table {table + 1}, round 1")
    began = time.process_time()
    await organiser.choose("3 tens")
    await until(lambda: all(page.body["tables"][table]["score"] == [1, 0] for page in pages))
    return time.process_time() - began


async def main(phones):
    async with phone_server() as server:
        pages = await gather(server, phones)
        for button in ("start", "start_game"):
            await press(pages[0], button)
        times = [await enter(pages[0], pages, table) for table in range(ENTRIES)]
        print(f"A round, until all show it: median {median(times):.2f} s, at worst {max(times):.2f} s")
        began = time.process_time()
        await asyncio.sleep(IDLE_SECONDS)
        print(f"Between rounds: {(time.process_time() - began) / IDLE_SECONDS:.0%} of a core")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 32))
