"""A season, worked as phones and a television work it."""

import csv
import json
import time
from random import Random

from mendikot_player.season.pages import season_page
from mendikot_protocol.limits import NIGHTS_PER_PAGE
from mendikot_protocol.people import OWNER_KEY_FILE
from mendikot_protocol.replies import Season
from mendikot_protocol.season import SeasonInfo, SeasonRow
from tests.support.devices import english, until
from tests.support.pages import pages_at, words
from tests.support.scripted import texts_in
from tests.support.seasons import WEEK, Club, as_shown, season_by_hand

NAMES = ["Asha", "Bina", "Chetan", "Dev", "Esha", "Farid"]


def old_nights(folder, count):
    club = Club(folder, NAMES, rng := Random(5))
    times = [time.time() - WEEK * ago for ago in range(count, 0, -1)]
    return [club.night(when, rng.sample(NAMES, 4), games=1, evening=n % 2) for n, when in enumerate(times)]


async def owners_phone(server, folder):
    key = json.dumps({"key": (folder / OWNER_KEY_FILE).read_text()})
    return await server.page(stored={"owner": key}).join("Nani")


async def says(page, text):
    await until(lambda: text in words((page.dialog or {}).get("text") or ()))


def labels(page):
    return [words(choice["label"]) for choice in (page.dialog or {}).get("choices", ())]


async def grid_behind(page, label):
    await page.choose(label)
    blocks = await until(lambda: page.dialog and page.dialog.get("blocks"))
    page.do("close")
    await until(lambda: page.dialog and "choices" in page.dialog)
    return [list(map(words, row)) for row in next(block for block in blocks if "rows" in block)["rows"]]


def as_numbers(rows):
    return {
        name: (int(rank), round(100 * float(points)), int(n), int(won)) for rank, name, points, n, won in rows
    }


async def test_the_owner_runs_a_season_and_everyone_can_look(tmp_path):
    nights = old_nights(tmp_path, 4)
    async with pages_at(tmp_path) as server:
        owner, guest = await owners_phone(server, tmp_path), await server.page().join("Ravi")
        stranger = await server.page().shows("Entry")
        assert "season" not in guest.offers + stranger.offers and "begin_season" not in guest.offers

        await owner.take("begin_season")
        await owner.answer("Winter")
        await says(owner, "It has no results yet. Tonight counts in the season “Winter”.")
        await owner.choose("Add earlier nights")
        await says(owner, "Choose the earliest.")
        owner.do("2")
        await owner.choose("Yes")
        await says(owner, "3 nights so far.")
        await owner.choose("Nights that count", "Only their best")
        await owner.answer("none")
        await owner.answer("૨")
        await owner.choose("Leave tonight out")
        await says(owner, "Tonight counts in no season.")
        expected = as_shown(season_by_hand(nights[1:], 2))

        await guest.take("season")
        assert as_numbers(await grid_behind(guest, "See the points table")) == expected
        assert labels(guest) == ["See the points table", "Past nights", "Save as a spreadsheet", "Done"]
        await guest.choose("Save as a spreadsheet")
        _, *rows = csv.reader((await until(lambda: guest.downloads))[-1]["text"].splitlines())
        assert as_numbers(rows) == expected

        await owner.choose("Past nights")
        await until(lambda: owner.dialog and words(owner.dialog["title"]) == "Past nights")
        owner.do("0")
        earned = {row[1]: round(100 * float(row[-1])) for row in await grid_behind(owner, "Points for")}
        assert earned == {name: row[1] for name, row in as_shown(season_by_hand(nights[-1:])).items()}
        assert [row[1] for row in await grid_behind(owner, "See the ranking")] == list(earned)
        await owner.choose("Leave it out of the season")
        await says(owner, "This night counts in no season.")
        await owner.choose("Done", "Done", "Rename")
        await owner.answer("Winter league")
        await owner.choose("End the season", "Yes")
        await says(owner, "It ended after 2 nights.")
        await owner.choose("Begin a new season")
        await owner.answer("winter LEAGUE")
        await says(owner, "Another season has that name already.")
        await owner.choose("Begin a new season")
        await owner.answer("Spring")
        await says(owner, "Tonight counts in the season “Spring”.")

        await stranger.take("season")  # from the first screen, and so at no table
        await stranger.choose("Another season", "Winter league")
        assert as_numbers(await grid_behind(stranger, "See the points")) == as_shown(
            season_by_hand(nights[1:3], 2)
        )


async def test_a_television_shows_what_a_phone_or_its_own_menu_asks_for(tmp_path):
    nights = old_nights(tmp_path, NIGHTS_PER_PAGE + 1)
    async with pages_at(tmp_path) as server:
        owner, television = await owners_phone(server, tmp_path), await server.page(watch=True).shows("Lobby")

        def on_show():
            return {row["name"]: row for row in television.body.get("ranking", ())}

        await owner.take("begin_season")
        await owner.answer("Winter")
        await owner.choose("Add earlier nights", "Earlier nights")
        await until(lambda: len(labels(owner)) == len(nights) + 1)
        owner.do(str(len(nights) - 1))
        await owner.choose("Yes", "Show it on the television")
        shown = {name: round(100 * float(row["figure"])) for name, row in (await until(on_show)).items()}
        assert shown == {name: row[1] for name, row in as_shown(season_by_hand(nights)).items()}
        await owner.choose("Nights that count", "Only their best")
        await owner.answer("1")
        await until(lambda: all(float(row["figure"]) <= 100 for row in on_show().values()))
        await owner.choose("Take it off the television")
        await television.shows("Lobby")

        await television.take("nights")
        await until(lambda: television.dialog)
        television.do("0")
        await television.choose("Show it on this screen")
        assert (await until(on_show)).keys() == nights[-1].keys() and not television.dialog
        await television.take("stop_showing")
        await television.shows("Lobby")


def test_a_table_with_namesakes_says_how_to_join_them():
    def page(*names):
        rows = tuple(SeasonRow(person, name, "", 1, 0, 1, 0) for person, name in enumerate(names))
        return " ".join(map(english, texts_in(season_page(Season(SeasonInfo(1, "Winter"), 1, rows)))))

    assert "listed twice" in page("Asha", "ASHA") and "listed twice" not in page("Asha", "Bina")
