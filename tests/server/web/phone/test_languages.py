"""Each person reads their own language, and no English is left in it."""

import json
import re

import pytest

from mendikot_player.core.session import turns
from mendikot_player.text import Renderer
from mendikot_player.text.language import own_name, renderer_for
from mendikot_protocol.setup import PACES, Pace
from mendikot_server.web.phone.messages import encoder_for
from tests.support.devices import until
from tests.support.fixtures import same_deals  # noqa: F401 - so the round is analysed only once
from tests.support.pages import Page, phone_server, play_round, quiet, words

# What is the same in every language: keys, the command that guests type, and the page's address.
KEPT = {"English", "Enter", "Wi", "Fi", "QR", "mendikot", "client", "http", "Python", "Mac"}
KEPT |= {"System", "Settings", "Privacy", "Security", "Local", "Network"}  # as a Mac shows them


def language_of(page):
    return [message for message in map(json.loads, page.sent) if message["type"] == "Words"][-1]["language"]


async def through_the_lesson(page):
    """Ask for each answer and play it, until the first game is offered or begins."""
    page.do("learn", "નાની")
    steps = set()
    while len(steps) < 8:
        await until(
            lambda: page.dialog or page.first or any(o.get("main") for o in page.scene.get("offers", ()))
        )
        front = page.body.get("front", {})
        if page.dialog:
            page.do("0")
        elif page.first:
            steps.add(words(page.scene["where"][0]))
            page.do(f"move:{front['suggested']}" if front["suggested"] else "hint")
        elif page.body:
            page.do(next(offer["id"] for offer in page.scene["offers"] if offer.get("main")))
        await quiet()


@pytest.mark.parametrize("code", ["gu", "mr", "hi", "zh"])
async def test_a_round_its_review_and_the_lesson_leave_no_english(monkeypatch, code):
    shown, renderer = [], renderer_for(code)
    monkeypatch.setattr(
        renderer, "spans", lambda text: shown.append(renderer.text(text)) or Renderer.spans(renderer, text)
    )
    monkeypatch.setattr(Page, "languages", (f"{code}-in", "en"))
    monkeypatch.setitem(PACES, "normal", Pace(0.02, 0.04, 0))  # the lesson's; its pauses must still be drawn
    encoder_for.cache_clear()
    async with phone_server(trump="open") as server:
        page = await server.page().join("આશા")
        page.do("start")
        await until(lambda: page.first)
        for action in ("menu", "help", "settings", "score_sheet", "invite", "chat"):
            page.do(action)
            await until(lambda: page.dialog)
            page.do("close")
            await until(lambda: not page.dialog)
        page.do("hint")
        await until(lambda: page.body["front"]["tip"])
        await play_round(page)
        await until(lambda: any(offer["id"] == "review" for offer in page.scene["offers"]))
        page.do("review")
        await until(lambda: page.scene.get("chart"))
        for _ in range(13):
            page.do("next-trick")
            await quiet()
        learner = await server.page().shows("Entry")
        await through_the_lesson(learner)
    encoder_for.cache_clear()
    assert len(set(shown)) > 200
    assert {text for text in shown if set(re.findall("[A-Za-z]{2,}", text)) - KEPT} == set()
    assert re.findall("Tara|Mohan|Leela", " ".join(page.sent + learner.sent)) == []


async def test_a_language_is_changed_in_mid_round_and_remembered():
    async with phone_server() as server:
        page = await server.page().join("Asha")
        page.do("start")
        hand = await until(lambda: page.first and page.hand)
        await page.menu("Settings")
        await page.choose("Language", own_name("mr"))
        assert (language_of(page), page.hand) == ("mr", hand)
        assert language_of(await server.page(stored=page.stored).shows("Play")) == "mr"


async def test_the_curtain_speaks_the_next_persons_language(monkeypatch):
    monkeypatch.setattr(turns, "GUARD_SECONDS", 0)
    monkeypatch.setattr(turns, "CLICK_GUARD_SECONDS", 0)
    async with phone_server() as server:
        tablet = await server.page().join("Asha")
        tablet.do("add_player")
        await until(lambda: tablet.dialog)
        tablet.do("answer", "Nani")
        await until(lambda: tablet.body["seats"][1]["own"] and not tablet.dialog)
        await tablet.menu("Settings")
        await tablet.choose("Language", "Nani", own_name("gu"))
        await until(lambda: tablet.dialog)
        tablet.do("close")
        await until(lambda: not tablet.dialog)
        tablet.do("start")
        spoken = {}
        while len(spoken) < 2:
            await until(lambda: tablet.body.get("front", {}).get("is_curtain"))
            spoken[re.search("Asha|Nani", words(tablet.body["front"]["title"]))[0]] = language_of(tablet)
            tablet.do("lift_curtain")
            tablet.do(f"move:{await until(lambda: tablet.first)}")
            await quiet()
        assert spoken == {"Asha": "en", "Nani": "gu"}
