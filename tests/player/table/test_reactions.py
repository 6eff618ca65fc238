"""Sending, seeing, hearing and muting reactions, on a page and in a terminal."""

import json

import pytest

from mendikot_client.screen.toolkit.text import cells_wide
from mendikot_player.core.session.reactions import WORDS
from mendikot_player.text.language import languages, renderer_for
from mendikot_protocol import limits
from mendikot_protocol import requests as ask
from mendikot_protocol.reactions import Reaction
from mendikot_protocol.replies import Reacted
from tests.support.devices import english, running_server, start, until
from tests.support.pages import phone_server, quiet, words
from tests.support.playing import BRISK
from tests.support.terminal import run_client
from tests.support.window import window


def bubbles(page):
    return {n: words(seat["bubble"]["text"]) for n, seat in enumerate(page.body["seats"]) if "bubble" in seat}


def said(page):
    return [line for text in page.sent for line in json.loads(text).get("lines", ())]


@pytest.mark.parametrize("code", languages())
def test_each_reaction_has_words_of_its_own_that_fit_a_terminal_with_eight_seats(code):
    own = {renderer_for(code).text(WORDS[reaction]) for reaction in Reaction}
    assert len(own) == len(Reaction) and max(map(cells_wide, own)) <= 7


async def test_each_reader_sees_and_hears_it_in_their_own_language_for_a_moment(monkeypatch):
    monkeypatch.setattr("mendikot_player.core.session.reactions.SHOWN_SECONDS", 0.5)
    async with phone_server() as server:
        asha, wei = await server.page().join("Asha"), await server.page(address="192.168.1.32").shows("Entry")
        wei.do("language", "zh")
        await wei.join("Wei")
        television = await server.page(watch=True).shows("Lobby")
        asha.do("start")
        await asha.shows("Play")
        await asha.take("react")
        await asha.choose("Wah!")
        await until(lambda: "Asha：好牌！" in said(wei) and bubbles(television))
        assert [bubbles(page) for page in (asha, wei, television)] == [
            {0: "Wah!"},
            {0: "好牌！"},
            {0: "Wah!"},
        ]
        assert "Wah" not in asha.banner and "react" not in television.offers
        await until(lambda: not bubbles(wei))


async def test_in_the_lobby_it_shows_with_its_senders_face_and_chat_is_a_tap_further():
    async with phone_server() as server:
        asha = await server.page().join("Asha")
        asha.do("react:chalo")
        await asha.is_told("Asha: Chalo!")
        assert asha.scene["banner"]["faces"] == [asha.body["seats"][0]["face"], "chalo"]
        await asha.take("react")
        await asha.choose("Write your own")
        await asha.answer("Chai first")
        await asha.is_told("Asha: Chai first")
        for _ in range(limits.REACTION_BURST):
            asha.do("react:wah")
        await asha.is_told("That is a lot of reactions.")


async def test_muting_hides_everyone_elses_and_is_kept():
    async with phone_server() as server:
        asha, ravi = await server.page().join("Asha"), await server.page(address="192.168.1.32").join("Ravi")
        asha.do("settings")
        await asha.choose("reactions")
        asha.do("close")
        ravi.do("react:wah")
        asha = await server.page(stored=asha.stored).shows("Lobby")
        asha.do("start")
        await ravi.shows("Play")
        for page in (ravi, asha):
            page.do("react:haha")
        await until(lambda: bubbles(ravi) == {0: "Ha ha!", 1: "Ha ha!"})
        await quiet()
        assert bubbles(asha) == {0: "Ha ha!"} and "Ravi: Ha ha!" not in said(asha)


@pytest.mark.parametrize("players", [4, 8])
async def test_one_key_reacts_in_a_terminal_and_covers_no_card(tmp_path, players):
    async with running_server(tmp_path, players=players) as night:
        asha, ravi = await night.laptop("Asha"), await night.laptop("Ravi")
        await start(asha, ravi)
        await until(lambda: asha.turns.legal or ravi.turns.legal)
        async with window(asha) as sender, window(ravi) as reader:
            before = reader.text().splitlines()
            await sender.press("!")
            await reader.sees("Wah!")
            changed = [new for old, new in zip(before, reader.text().splitlines(), strict=True) if old != new]
            assert len(changed) == 1 and "Wah!" in changed[0]
            await sender.press("z", "4")
            await reader.sees("Thanks!")


async def test_an_unknown_reaction_is_ignored_and_a_ready_made_line_is_translated(tmp_path):
    async with running_server(tmp_path) as night:
        asha = await night.laptop("Asha")
        (runner,) = night.service.tables.runners.values()
        runner.show(Reacted("from_a_later_release", "Asha", 0, 1))
        asha.send(ask.Chat("Well played!", "well_played"))
        await until(lambda: asha.notices.chat)
        assert asha.reactions.latest is None
        assert english(line := asha.notices.last.text) == "Asha: Well played!"
        assert "Well" not in renderer_for("gu").text(line)


def test_a_typed_word_reacts(tmp_path):
    done = run_client(tmp_path, "--local", "--name", "Asha", *BRISK, typed="\nWah!\nreact\nsorry\n")
    assert "Asha: Wah!" in done.stdout and "Asha: Sorry!" in done.stdout
