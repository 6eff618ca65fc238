"""Each way of playing a card. They take a trick each of one round, since a new page costs more than any."""

import signal
from functools import partial

from tests.support.browser import MAIN, at_their_turn, cards, choose, until
from tests.support.process import EASY

LEGAL = '[data-card][aria-disabled="false"]'


async def the_first_press_only_picks(press, page, hand):
    name = await page.get_attribute(LEGAL, "data-card")
    card, kept = page.locator(f"[data-card='{name}']"), await page.query_selector_all("[data-card]")
    keys = ["Space"] * (press == "press")
    await getattr(card, press)(*keys)
    await choose(page, "How to play")  # the server has by now heard all that the press sent
    await page.tap(".sheet-body + [data-main]")
    await page.wait_for_selector(".sheet", state="detached")
    assert (await card.get_attribute("aria-pressed"), await cards(page)) == ("true", hand)
    await getattr(card, press)(*keys)
    await card.wait_for(state="detached")
    # The other cards are not drawn again.
    still_there = [await button.evaluate("(it) => it.isConnected") for button in kept]
    assert still_there == [other != name for other in hand]


async def enter_plays_the_card_that_a_hint_has_picked(page, _hand):
    await page.press("[data-key=hint]", "Enter")
    card = await page.wait_for_selector(".ringed")
    await page.keyboard.press("Enter")
    await card.wait_for_element_state("hidden")


async def a_held_enter_picks_a_card_and_does_not_play_it(page, hand):
    await page.focus(LEGAL)
    for _ in range(3):
        await page.keyboard.down("Enter")
    await page.keyboard.up("Enter")
    await page.tap("[data-key=menu]")
    await page.wait_for_selector(".sheet")
    assert (await page.locator("[aria-pressed=true]").count(), await cards(page)) == (1, hand)
    await page.keyboard.press("Escape")
    await page.wait_for_selector(".sheet", state="detached")
    await page.tap(MAIN)


async def a_played_card_moves_before_the_server_answers(server, page, hand):
    await page.tap(MAIN)
    hand.remove(await page.get_attribute(".ringed", "data-card"))
    server.process.send_signal(signal.SIGSTOP)
    await page.tap(MAIN)
    await page.wait_for_selector(".talk :text('Sending your move')")
    assert (await cards(page), await page.locator(".mat.bottom .card").count()) == (hand, 1)
    assert await page.locator(f"{MAIN}, {LEGAL}").count() == 0
    await page.tap("[data-key=menu]")
    await page.wait_for_selector("[data-key=menu][data-waits]")
    server.process.send_signal(signal.SIGCONT)
    await page.wait_for_selector(".talk :text('Sending your move')", state="detached")
    assert (await cards(page), await page.locator("[data-waits]").count()) == (hand, 0)
    await page.wait_for_selector(".sheet")
    await page.keyboard.press("Escape")
    await page.wait_for_selector(".sheet", state="detached")


async def test_a_card_is_picked_and_then_played_by_finger_mouse_or_key(home, phone, tmp_path):
    async with home.server(tmp_path, *EASY) as server:
        page = await phone(lively=True)
        await at_their_turn(page, home.url)
        ways = (
            partial(a_played_card_moves_before_the_server_answers, server),
            *(partial(the_first_press_only_picks, press) for press in ("tap", "click", "press")),
            a_held_enter_picks_a_card_and_does_not_play_it,
            enter_plays_the_card_that_a_hint_has_picked,
        )
        for played, way in enumerate(ways):
            await until(page, f"document.querySelectorAll('[data-card]').length === {13 - played}")
            await page.wait_for_selector(f".your-turn {LEGAL}")
            await way(page, await cards(page))
