"""The page in Chromium at 360x640: its weight, how quickly it paints, and how quickly it wakes.

    python -m tests.benchmarks.page.browser [--unhurried]

- Weight: every byte that a first visit receives until its first hand shows, headers and WebSocket
  included, counted by a relay on loopback.
- Painting, with the CPU slowed four times and motion on: from the time stamp of the finger landing, or from
  when a scene's message is delivered, until the first task after the next frame is rendered.
  The page moves a card in that frame, and draws the words in a later one, so that time is given too.
  Each tap comes as soon as it can, and Playwright checks its target from inside the slowed page. With
  --unhurried it comes after half a second, at a point on the screen, with no such check.
- Waking: the relay stops carrying the open sockets without closing them, as in sleep. The time
  runs from `visibilitychange` until a scene comes over a new one.
"""

import asyncio
import shutil
import sys
from statistics import median, quantiles

from playwright.async_api import async_playwright

from tests.benchmarks.server.figures import run
from tests.support.browser import PHONE, until
from tests.support.process import server_process

TURNS = 65
WAKINGS = 10

WATCH = """
Object.assign(window, { taps: [], scenes: [], wholeScenes: [], lastScene: 0 });
const painted = (list, since) =>
  requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => list.push(performance.now() - since);
    port2.postMessage(0);
  });
const afterThePagesOwnTimer = (work) => requestAnimationFrame(() => setTimeout(() => setTimeout(work)));
const picks = (event) => event.target.closest('[aria-pressed="false"]');
addEventListener("pointerdown", (event) => picks(event) && painted(taps, event.timeStamp), true);
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", (event) => {
      if (!event.data.startsWith('m{"type":"Frame"')) return;
      lastScene = performance.now();
      painted(scenes, event.timeStamp);
      afterThePagesOwnTimer(() => painted(wholeScenes, event.timeStamp));
    });
  }
};
"""
WAKE = """async () => {
  const since = performance.now();
  document.dispatchEvent(new Event("visibilitychange"));
  while (lastScene < since) await new Promise((done) => setTimeout(done, 2));
  return lastScene - since;
}"""


class Relay:
    def __init__(self, port):
        self.port, self.received, self.epoch = port, 0, 0

    async def carry(self, from_page, to_page):
        from_server, to_server = await asyncio.open_connection("127.0.0.1", self.port)
        epoch = self.epoch

        async def copy(reader, writer, counted):
            while data := await reader.read(65536):
                self.received += len(data) * counted
                if epoch == self.epoch:
                    writer.write(data)
            writer.close()

        copies = copy(from_page, to_server, False), copy(from_server, to_page, True)
        await asyncio.gather(*copies, return_exceptions=True)


def report(what, times):
    slow = quantiles(times, n=20)[-1]
    print(f"{what}: median {median(times):.0f} ms, 95% within {slow:.0f} ms ({len(times)})")


async def tap_at_once(page, selector):
    await page.tap(selector)
    await page.wait_for_timeout(150)


async def tap_unhurried(page, selector):
    await page.wait_for_selector(selector)
    await asyncio.sleep(0.3)  # a new hand is still being dealt
    box = await page.locator(selector).first.bounding_box()
    await asyncio.sleep(0.2)
    await page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    await asyncio.sleep(0.15)


async def play(page, tap):
    for _ in range(TURNS):
        await page.wait_for_selector(".your-turn, .result")
        if await page.query_selector(".result"):
            await page.tap("[data-main]")
        await tap(page, '.your-turn [data-card][aria-disabled="false"]')
        await tap(page, "[data-main]")


async def main(folder):
    flags = "--bots", "easy", "--pace", "fast", "--target", "99"
    async with server_process(folder, *flags) as server, async_playwright() as playwright:
        relay = Relay(server.port)
        listener = await asyncio.start_server(relay.carry, "127.0.0.1", 0)
        browser = await playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = await (await browser.new_context(**PHONE)).new_page()
        await page.add_init_script(WATCH)
        await page.goto(f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}/")
        await page.fill("input[name=name]", "Asha")
        await page.tap("[data-main]")
        await page.wait_for_selector(".lobby")
        cpu = await page.context.new_cdp_session(page)
        await cpu.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        await page.evaluate("scenes.length = wholeScenes.length = 0")
        await page.tap("[data-main]")
        await page.wait_for_selector("[data-card]")
        print(f"A first visit, until the first hand: {relay.received / 1000:.1f} kB (at most 100)")
        await play(page, tap_unhurried if "--unhurried" in sys.argv else tap_at_once)
        report("A tap, until the picked card is painted", await page.evaluate("taps"))
        report("A scene, until its first frame", await page.evaluate("scenes"))
        print("(95% within 50 ms each)")
        report("A scene, until all of it is drawn", await page.evaluate("wholeScenes"))
        print("(95% within 70 ms)")
        wakings = []
        for _ in range(WAKINGS):
            await until(page, "performance.now() - lastScene > 1500")
            relay.epoch += 1
            wakings.append(await page.evaluate(WAKE))
        print(f"Waking: median {median(wakings):.0f} ms, at worst {max(wakings):.0f} ms (1,000)")
        await browser.close()


if __name__ == "__main__":
    run(main)
