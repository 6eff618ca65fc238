"""A match between houses, through Caddy with TLS."""

import asyncio

from tests.support.browser import MAIN, PHONE, cards, choose, join, tap_through
from tests.support.process import EASY
from tests.support.proxies import Internet
from tests.support.terminal import start_client


async def enter_until_the_end(client):
    told = ""
    while "Rematch" not in (prompt := (await client.stdout.readuntil(b"> ")).decode()):
        told += prompt
        client.stdin.write(b"\n")
    await client.communicate(b"")
    return told + prompt


async def test_a_phone_and_a_terminal_outside_play_with_a_phone_at_home(home, browsers, phone, tmp_path):
    internet = Internet(home, tmp_path)
    async with internet.server(tmp_path / "server", *EASY, "--target", "1") as link, internet.caddy():
        abroad, laptop = internet.machine(2), internet.machine(3)
        async with await browsers.launch("abroad", abroad.guest) as browser:
            asha, far = await join(await phone(), home.url, "Asha"), await browser.new_page(**PHONE)
            far.on("pageerror", lambda error: phone.errors.append(error.message))
            await join(far, link, "Meera")
            ravi = await start_client(laptop.guest, tmp_path / "ravi", "--name", "Ravi")
            ravi.stdin.write(f"Come and play: {link}. We start at eight!\n".encode())
            await asha.locator(".seat:has-text('far away')").nth(1).wait_for()

            await choose(far, "How others can join")
            assert await far.inner_text(".copyable span") == link
            assert "Wi-Fi" not in (shown := await far.inner_text("body")) and "192.168" not in shown
            await far.keyboard.press("Escape")

            await asha.tap(MAIN)
            hand = await cards(far)
            assert await far.locator(".badge[aria-label='far away']").count() == 2
            await far.evaluate("addEventListener('attached', () => document.body.dataset.again = '')")
            internet.move(abroad, 4)
            await far.wait_for_selector("body[data-again]")
            assert await cards(far) == hand

            playing = enter_until_the_end(ravi), tap_through(asha), tap_through(far)
            told, *_ = await asyncio.wait_for(asyncio.gather(*playing), 120)
    assert ravi.returncode == 0
    assert link in told and "192.168" not in told
    assert told.count("Meera plays") + told.count("Meera leads") >= 13
