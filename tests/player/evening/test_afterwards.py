"""What a phone shows of an evening once it is closed."""

import csv

from tests.support.devices import until
from tests.support.pages import phone_server, quiet, words
from tests.support.pictures import texts_of


async def enter_until(pages, condition):
    while await until(lambda: condition() or any(page.first or page.main for page in pages)):
        if condition():
            return
        for page in pages:
            if action := f"move:{page.first}" if page.first else page.main:
                page.do(action)
        await quiet()


async def read(page, action):
    """Open a page, and close it again. Return its blocks."""
    await page.take(action)
    blocks = (await until(lambda: page.dialog))["blocks"]
    page.do("close")
    await until(lambda: not page.dialog)
    return blocks


def ranks_in(blocks):
    """Give every rank that these blocks have, with its name."""
    rows = [list(map(words, row)) for block in blocks for row in block.get("rows", ())]
    return [(row[0], row[1]) if row[0].isdigit() else row[0] for row in rows if row[0][0].isdigit()]


async def test_the_ranking_is_kept_and_no_other_is_shown_beside_it():
    async with phone_server() as server:
        host, guest, *_ = pages = [
            await server.page(address=f"192.168.1.{30 + n}").join(f"Guest {n}") for n in range(4)
        ]
        host.do("plan_evening")
        await host.choose("Games", "2", "Rounds", "1", "Use this plan")
        await host.shows("Room")
        await enter_until(pages, lambda: any(page.body.get("podium") for page in pages))
        await until(lambda: host.body.get("podium"))
        final = [(row["rank"], row["name"]) for row in host.body["ranking"]]
        host.do("end_evening")
        await host.choose("Yes")
        await guest.shows("Lobby")

        assert ranks_in(await read(guest, "standings")) == final
        await read(guest, "save_ranking")
        _, *rows = csv.reader(guest.downloads[-1]["text"].splitlines())
        assert [(rank, name) for rank, name, *_ in rows] == final
        (drawing,) = await read(guest, "save_picture")
        assert "Winners of the evening" in texts_of(drawing["svg"])

        await host.take("start")
        await guest.shows("Play")
        guest.do("score_sheet")
        assert ranks_in((await until(lambda: guest.dialog))["blocks"]) == final
