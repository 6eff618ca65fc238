"""Reactions and chat as a browser draws them."""

import pytest

from mendikot_player.core.session.reactions import WORDS
from mendikot_player.text.language import languages, renderer_for
from tests.support.browser import at_their_turn, axe, join, until
from tests.support.process import EASY
from tests.support.screens import (
    SCREENS,
    measured,
    resize,
)

# Gives every seat the reaction that is on show, with each of these words in turn.
MISFITS = """(words) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const [bubble, emotion] = (window.shown ??= [...all(".bubble"), ...all(".emotion")]);
  for (const player of all(".player")) {
    player.querySelector("small, .bubble").replaceWith(bubble.cloneNode(true));
    player.querySelector(".emotion")?.remove();
    player.querySelector(".portrait-holder").append(emotion.cloneNode(true));
  }
  const meet = (...two) => {
    const [a, b] = two.map((one) => one.getBoundingClientRect());
    return a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  };
  return words.flatMap((word) => {
    for (const one of all(".bubble")) one.textContent = word;
    const covered = all(".spot, .where, .tricks-won, .middle > *, .badge").filter((fact) =>
      all(".bubble, .emotion").some((one) => meet(one, fact)));
    const spills = all(".bubble").some((one) => one.scrollWidth > one.clientWidth + 1);
    return [...covered.map((fact) => `${word} covers ${fact.className}`), spills && `${word} spills`];
  }).filter(Boolean).concat(faultsOfFit());
}"""


@pytest.mark.parametrize("players", ["4", "8"])
async def test_two_taps_react_and_no_reaction_covers_anything(home, phone, tmp_path, players):
    words = [renderer_for(code).text(text) for code in languages() for text in WORDS.values()]
    async with home.server(tmp_path, *EASY, "--players", players, "--game", "dehla-pakad"):
        page = await measured(phone)
        await at_their_turn(page, home.url)
        await page.tap("[data-key=react]")
        await page.tap(".portrait:has-text('Wah!')")
        await page.wait_for_selector(".mat.bottom .bubble:text('Wah!')")
        assert await page.inner_text(".mat.bottom .player b") == "You"
        await page.evaluate(MISFITS, [])
        await page.wait_for_selector("#said :text('Asha: Wah!')", state="attached")
        for width, height in SCREENS:
            await resize(page, width, height, "largest")
            assert await page.evaluate(MISFITS, words) == [], (width, height)


async def test_a_double_tap_on_the_button_sends_nothing(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        page = await join(await phone(lively=True), home.url, "Asha")
        button = page.locator("[data-key=react]")
        await button.tap(trial=True)
        box = await button.bounding_box()
        await button.tap()
        await page.wait_for_selector(".sheet")
        await page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert await axe(page) == []
        # On a busy machine the second tap may come too late to be ignored. It then opens the chat.
        if not await page.locator(".sheet input").count():
            await page.tap(".choice:has-text('Write your own')")
        await page.fill(".sheet input", "Chai?")
        await page.keyboard.press("Enter")
        await page.wait_for_selector("#said :text('Asha: Chai?')", state="attached")
        assert await page.locator("#said :text('Asha: ')").count() == 1


async def test_chat_that_is_too_long_comes_back_cut_between_whole_letters(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY):
        page = await join(await phone(), home.url, "Asha")
        await page.tap("[data-key=react]")
        await page.tap(".choice:has-text('Write your own')")
        await page.focus(".sheet input")
        await page.keyboard.insert_text("a" + "🇮🇳" * 200)
        await page.keyboard.press("Enter")
        await until(page, "document.querySelector('.sheet input')?.value.length < 800")
        assert await page.input_value(".sheet input") == "a" + "🇮🇳" * 149
