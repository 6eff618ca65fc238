"""From the button on the host's page to a relative's seat, through a stand-in for the tunnel."""

import os
import signal
from contextlib import AsyncExitStack

from mendikot_server.host import tickets
from tests.support.browser import MAIN, PHONE, PORT, axe, choose
from tests.support.cloudflared import StandIn
from tests.support.screens import LANDSCAPE, UPRIGHT, ZOOMED, resize
from tests.support.tapping import FIT

SHARE_SHEET = "if (isSecureContext) navigator.share = async ({ url }) => { window.shared = url; };"


async def fits(page):
    for width, height in (ZOOMED, LANDSCAPE, UPRIGHT):
        await resize(page, width, height)
        assert await page.evaluate("faultsOfFit()") == [], (width, height)
    return await axe(page) == []


async def test_a_relative_is_invited_and_a_wrong_link_says_whom_to_ask(home, browsers, tmp_path):
    folder, tunnel = tmp_path / "data", StandIn(tmp_path / "bin")
    env = os.environ | tunnel.environment | {"PATH": f"{tunnel.folder}:{os.environ['PATH']}"}
    async with home.server(folder, env=env), AsyncExitStack() as stack:
        browser = await browsers.launch("beside", home.host.prefix)  # the stand-in's edge is on loopback
        stack.push_async_callback(browser.close)
        context = await browser.new_context(**PHONE, ignore_https_errors=True, reduced_motion="reduce")
        await context.add_init_script(path=FIT)
        await context.add_init_script(SHARE_SHEET)
        host, guest = await context.new_page(), await context.new_page()

        await host.goto(f"{home.url}?host#owner={tickets.issue(folder)}")
        await host.tap("[data-key=invite]")
        await host.tap(".sheet button:has-text('Invite one person')")
        await host.tap(".sheet button:has-text('Yes, start it')")
        await host.fill(".sheet input", "Mira")
        await host.tap(f".sheet {MAIN}")
        link = await host.inner_text(".copyable span")
        assert await fits(host)

        await guest.goto(link[:-1])
        await guest.wait_for_selector(".turned-away :text('Ask whoever invited you')")
        assert await fits(guest)
        await guest.goto(link)
        await guest.tap(f"{MAIN}:has-text('Continue as Mira')")
        await guest.wait_for_selector(".lobby")
        assert guest.url == tunnel.starts[0]["url"]
        assert "Scan to join" not in await guest.inner_text(".lobby")
        await choose(guest, "How others can join")
        await guest.tap(".copyable button:text-is('Share')")
        assert await guest.evaluate("window.shared") == guest.url  # a personal key is not passed on
        assert await fits(guest)

        await guest.goto(f"http://127.0.0.1:{PORT + 1}/")
        await guest.wait_for_selector(".turned-away :text('plain http://')")
        await host.wait_for_selector(".advice :text('plain http://')")

        await guest.clock.install()
        await guest.goto(link)
        await guest.wait_for_selector(MAIN)
        os.kill(tunnel.starts[0]["pid"], signal.SIGKILL)  # the next one has another address
        await guest.wait_for_selector("body.offline")
        await guest.clock.fast_forward(15_000)
        await guest.wait_for_selector("#status :text('ask the host for a new link')")
