"""A phone's comings and goings, and a page that misbehaves."""

import json
from random import Random

import pytest

from mendikot_player.core.offers import ActionId
from mendikot_protocol.setup import PACES, Pace
from mendikot_server.web.phone import phone
from mendikot_shared.rules import read_record
from tests.support.devices import until
from tests.support.pages import phone_server, play_round, quiet, words


async def at_their_turn(server, name="Asha"):
    page = await server.page().join(name)
    page.do("start")
    await until(lambda: page.first)
    return page


async def test_a_short_sleep_is_no_news_and_keeps_the_seat_the_host_and_an_open_dialog():
    async with phone_server() as server:
        asha, ravi = await server.page().join("Asha"), await server.page(address="192.168.1.32").join("Ravi")
        asha.do("settings")
        await until(lambda: asha.dialog)
        asha.sleep()
        ravi.sent.clear()
        await quiet()
        assert (ravi.sent, server.table().host) == ([], server.table().members[0].id)
        asha.wake()
        assert words((await until(lambda: asha.dialog))["title"]) == "Settings"


async def test_picking_a_card_clears_a_finished_trick_that_hides_the_next(monkeypatch):
    monkeypatch.setitem(PACES, "instant", Pace(0, 1000, 0))
    async with phone_server() as server:
        pages = [await server.page().join(name) for name in "ABCD"]
        pages[0].do("start")
        for _ in range(5):
            mover = await until(lambda: next((page for page in pages if page.first), None))
            mover.do(f"move:{(last := mover.first)}")
            await quiet()
        (follower,) = (page for page in pages if page.first)
        assert follower.body["trick_over"]
        follower.do(ActionId.END_REST)
        await until(lambda: not follower.body["trick_over"])
        assert [seat["card"] for seat in follower.body["seats"] if "card" in seat] == [last]


async def test_the_lobby_names_no_television_among_those_watching():
    async with phone_server() as server:
        asha = await server.page().join("Asha")
        for _ in range(2):
            await server.page(watch=True).shows("TableScene")
        await quiet()
        assert asha.scene["body"]["onlookers"] == []


async def test_after_a_long_sleep_they_are_away_and_come_back_to_the_same_cards(monkeypatch):
    monkeypatch.setattr(phone, "SLEEP_SECONDS", 0)
    async with phone_server() as server:
        asha, ravi = await server.page().join("Asha"), await server.page(address="192.168.1.32").join("Ravi")
        asha.do("start")
        await until(lambda: asha.first or ravi.first)
        hand = asha.hand
        asha.sleep()
        await until(lambda: not server.table().members[0].present)
        asha.wake()
        assert await until(lambda: asha.hand) == hand


async def test_a_second_tab_takes_the_seat_and_the_first_stops_and_offers_to_play_here():
    async with phone_server() as server:
        first = await at_their_turn(server)
        hand, second = first.hand, server.page(stored=first.stored)
        assert await until(lambda: second.hand) == hand
        assert words((await first.shows("Entry")).scene["offers"][0]["label"]) == "Play here"
        first.sleep()
        await quiet()
        first.wake()
        await first.shows("Entry")
        assert second.hand == hand
        first.do("join", "Asha")
        assert await until(lambda: first.hand) == hand
        await second.shows("Entry")


async def test_everyone_at_a_shared_tablet_is_back_after_a_reload():
    async with phone_server() as server:
        tablet = await server.page().join("Asha")
        tablet.do("add_player")
        await until(lambda: tablet.dialog)
        tablet.do("answer", "Nani")
        await until(lambda: tablet.body["seats"][1]["own"])
        await quiet()
        reloaded = await server.page(stored=tablet.stored).shows("Lobby")
        assert [seat["own"] for seat in reloaded.body["seats"]] == [True, True, False, False]


async def test_someone_who_has_left_is_not_seated_again_by_a_reload():
    async with phone_server() as server:
        asha = await server.page().join("Asha")
        asha.do("leave")
        await asha.shows("Entry")
        assert (await server.page(stored=asha.stored).shows("Entry")).picked == "Asha"


@pytest.mark.parametrize(
    ("typed", "seated"), [("", "Player"), ("  <b>Asha</b> ", "<b>Asha</b>"), ("x" * 33, None)]
)
async def test_any_name_is_seated_or_told_why_not(typed, seated):
    async with phone_server() as server:
        page = await server.page().shows("Entry")
        page.do("join", typed)
        await until(lambda: page.body or page.scene.get("problem"))
        assert (page.body["seats"][0]["name"] if page.body else None) == seated


async def test_a_password_is_asked_for_once():
    async with phone_server(password="chai") as server:
        page = await server.page().shows("Entry")
        page.do("join", "Asha")
        for typed, question in (("tea", "What is this"), ("chai", "That password did not work")):
            await until(lambda question=question: page.dialog and question in words(page.dialog["question"]))
            assert page.dialog["secret"]
            page.do("answer", typed)
        await page.shows("Lobby")
        await server.page(stored=page.stored).shows("Lobby")


async def test_a_round_is_saved_as_a_download_reviewed_and_tried_again():
    async with phone_server() as server:
        asha = await at_their_turn(server)
        await play_round(asha)
        await until(lambda: any(offer["id"] == "review" for offer in asha.scene["offers"]))
        asha.do("save_record")
        await until(lambda: asha.dialog)
        assert (
            read_record(asha.downloads[0]["text"].encode()).rounds[0].moves
            == server.table().match.round.moves
        )
        asha.do("close")
        await until(lambda: not asha.dialog)
        asha.do("review")
        assert len((await until(lambda: asha.scene.get("chart")))["chances"]) == 13
        asha.do("retry")
        await until(lambda: asha.scene.get("practice") and asha.first)


async def test_there_is_a_limit_to_phones(monkeypatch):
    monkeypatch.setattr(phone, "MAX_PHONES", 1)
    async with phone_server() as server:
        assert [server.page().closed for _ in range(2)] == [False, True]


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[" * 4000,
        '{"type": "Frame"}',
        '{"type": "Do", "layer": "0", "action": 1}',
        '{"type": "Open"',
    ],
    ids=lambda text: text[:20],
)
async def test_nonsense_ends_the_link(text):
    async with phone_server() as server:
        page = server.page()
        page.handler.receive(text)
        assert page.closed


@pytest.mark.parametrize("value", ["", "null", "[" * 3000, '{"name": 7}', '{"sort": "x", "text_size": "y"}'])
async def test_damaged_storage_is_nothing_remembered(value):
    async with phone_server() as server:
        keys = "settings", f"seats/{server.server_id}/asha", f"seated/{server.server_id}"
        page = await server.page(stored=dict.fromkeys(keys, value)).join("Asha")
        page.do("start")
        assert await until(lambda: page.first)


@pytest.mark.parametrize("seed", range(3))
async def test_no_taps_break_a_session_or_disturb_a_table(seed, caplog):
    rng = Random(seed)
    actions = [
        *ActionId,
        *"0123",
        "close",
        "answer",
        "join",
        "watch",
        "sit:9",
        "move:",
        "choose_value:x",
        "\0",
    ]
    async with phone_server() as server:
        asha = await at_their_turn(server)
        asha.do("tables")
        await asha.choose("Open another table")
        await asha.shows("Lobby")
        asha.do("start")
        await until(lambda: asha.first)
        hand, pest = asha.hand, await server.page(address="192.168.1.66").shows("Entry")
        for _ in range(300):
            offered = [offer["id"] for offer in pest.scene.get("offers", ()) if offer["id"] != "learn"]
            choice = rng.choice([rng.choice(actions), *offered[:1], f"move:{pest.first}"])
            pest.do(choice, rng.choice(["", "7", "Ravi", "{name}", json.dumps("x" * 400)]))
            await quiet()
        assert (pest.closed, asha.hand, [record.message for record in caplog.records]) == (False, hand, [])
