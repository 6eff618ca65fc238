"""What a phone is told of an evening: of its own seat, and from outside."""

import pytest

from mendikot_protocol.setup import PACES, Pace
from tests.support.devices import until
from tests.support.pages import phone_server, play_round, words
from tests.support.simulated import HOUR


async def phones(server, count):
    return [await server.page(address=f"192.168.1.{30 + n}").join(f"Guest {n}") for n in range(count)]


async def planned(host, *choices):
    await host.take("plan_evening")
    await host.choose(*choices, "Use this plan")
    await host.shows("Room")


def lines(page):
    return " ".join(map(words, page.body["lines"]))


async def tables_listed(page):
    await page.take("tables")
    choices = (await until(lambda: page.dialog))["choices"]
    page.do("close")
    await until(lambda: not page.dialog)
    return [(words(choice["label"]), words(choice.get("detail") or ())) for choice in choices]


@pytest.fixture
def long_breaks(monkeypatch):
    monkeypatch.setitem(PACES, "instant", Pace(0, 0, HOUR))


async def test_a_phone_shows_its_table_a_pause_and_a_change_of_partner(long_breaks):
    async with phone_server() as server:
        host, asha, ravi, mira = pages = await phones(server, 4)
        await planned(host, "Partners", "Fixed pairs", "Rounds", "1")
        await host.take("start")
        assert words((await ravi.shows("Play")).scene["label"]) == "Table 1"
        await play_round(*pages)
        await until(lambda: words(ravi.body.get("what_next") or ()).startswith("Next you are at table 1"))
        assert words(ravi.scene["label"]) == "Table 1"
        await host.take("pause_room")
        await until(lambda: words(ravi.body["what_next"]).startswith("The evening is paused. Next you are"))
        await mira.leave()
        await ravi.is_told("Your seat is the same, but your partner is now")
        assert "Your seat" not in host.banner + asha.banner


async def test_with_real_cards_a_move_is_told_to_the_phone_and_on_the_board():
    async with phone_server() as server:
        host, *_ = pages = await phones(server, 5)
        await planned(host, "Cards", "Real cards")
        await host.take("start")
        out = await until(
            lambda: next((page for page in pages if "You sit this game out" in lines(page)), None)
        )
        name = f"Guest {pages.index(out)}"
        leaver, other = [page for page in pages[1:] if page is not out][:2]
        await leaver.leave()
        await out.is_told("Your seat has changed: table 1, with")
        await until(lambda: f"Seats have changed. To table 1: {name}." in lines(other))
        await other.leave()
        await out.is_told("Seats have changed, and you now sit this game out.")
        assert "Seats have changed." in lines(out) and name in lines(out).partition("Sitting out:")[2]


async def test_another_table_hears_of_an_evening_which_is_one_entry_in_its_list():
    async with phone_server() as server:
        host, asha, ravi = await phones(server, 3)
        await asha.take("tables")
        await asha.choose("Open another table")
        await host.is_told("Guest 1 has moved to another table.")
        await ravi.take("tables")
        await ravi.choose("Guest 1's table")
        await planned(host, "Cards", "Duplicate")
        await asha.is_told("A club evening is gathering.")
        assert (await tables_listed(asha))[0] == ("A club evening", "Gathering, and you can join")
        assert "join_evening" not in host.offers
        await ravi.take("join_evening")
        await ravi.shows("Room")
        await host.take("start")
        await until(lambda: "join_evening" not in asha.offers)
        assert (await tables_listed(asha))[:-1] == [
            ("A club evening", "Game 1 of 4, and you can wait for a seat"),
            ("Guest 1's table", "you are here"),
        ]
        newcomer = await server.page().shows("Entry")
        assert words(newcomer.scene["note"]) == "A club evening and 1 table · 3 people are here"
