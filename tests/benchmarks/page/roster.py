"""A roster of 500: how soon it is sent, painted and searched.

    python -m tests.benchmarks.page.roster

- Sent: from connecting until the first screen's scene has come over a bare WebSocket, or until a terminal's
  client has the roster.
- Painted, in Chromium at 360x640: from when the page opens its socket, or from a typed letter, until the
  first task after the next frame that shows the faces.
"""

import shutil
import time
from statistics import median

from playwright.async_api import async_playwright

from mendikot_client.net.address import parse_address
from mendikot_client.net.tcp import TcpTransport
from mendikot_player.people.roster import fetch_roster
from mendikot_protocol.requests import GetRoster
from tests.benchmarks.page.sockets import PhoneSocket
from tests.benchmarks.server.figures import run
from tests.support.browser import PHONE, until
from tests.support.devices import enrol
from tests.support.process import server_process

PEOPLE = 500
TIMES = 20

WATCH = """
window.times = [];
const painted = (since) =>
  requestAnimationFrame(() => setTimeout(() => times.push(performance.now() - since)));
addEventListener("input", (event) => painted(event.timeStamp));
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    const opened = performance.now();
    this.addEventListener("message", ({ data }) => data.startsWith('m{"type":"Frame"') && painted(opened));
  }
};
"""


def report(what, times):
    print(f"{what}: median {median(times):.0f} ms, at worst {max(times):.0f} ms")


async def main(folder):
    enrol(folder, [f"Cousin {number}" for number in range(PEOPLE)])
    to_terminal, to_page, opened, searched = [], [], [], []
    async with server_process(folder) as server, async_playwright() as playwright:
        PhoneSocket(server.port).wait(lambda: True)  # the first page makes the server import its code
        for _ in range(TIMES):
            began = time.perf_counter()
            await fetch_roster(TcpTransport(parse_address(server.address)), GetRoster())
            fetched = time.perf_counter()
            (phone := PhoneSocket(server.port)).wait(lambda: True)
            to_page.append(1000 * (time.perf_counter() - fetched))
            to_terminal.append(1000 * (fetched - began))
            assert len(phone.screen["scene"]["people"]) == PEOPLE
            phone.socket.close()
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await (await browser.new_context(**PHONE)).new_page()
        await page.add_init_script(WATCH)
        for number in range(TIMES):
            await page.goto(f"http://{server.address}/")
            await until(page, "times.length === 1")
            await page.wait_for_timeout(500)
            await page.fill("input[name=name]", str(number % 10))
            await until(page, "times.length === 2")
            first, second = await page.evaluate("times")
            opened.append(first)
            searched.append(second)
        await browser.close()
    report("Sent to a terminal", to_terminal)
    report("Sent to a page", to_page)
    report("Painted", opened)
    report("A search, painted", searched)
    print("(100 ms each)")


if __name__ == "__main__":
    run(main)
