"""A whole match by the main button in Debian's WebKit and Firefox, which Playwright cannot drive.

    xvfb-run -a python -m tests.benchmarks.page.other_browsers [--pictures DIR] [webkit] [firefox]

It needs Debian's webkit2gtk-driver, xvfb and firefox-esr. Each press is a real click on the button's middle,
so a covered button stalls the match. That fails, as does an uncaught error, or a page that scrolls in play.
"""

import argparse
import asyncio
import base64
import json
import re
import socket
from asyncio.subprocess import DEVNULL, PIPE
from contextlib import asynccontextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

from websockets.asyncio.client import connect

from tests.benchmarks.server.figures import run
from tests.support.process import server_process

WIDTH, HEIGHT = 360, 640
MATCH_SECONDS = 180
PICTURE_AT_PRESS = 10

WATCH = """(window.faults = [],
  addEventListener("error", (event) => faults.push(event.message)),
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason))),
  document.querySelector("input[name=name]").value = "Asha")"""
LOOK = """(() => {
  const main = document.querySelector("[data-main]:enabled"), box = main?.getBoundingClientRect();
  const page = document.documentElement;
  return {
    main: box && [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)],
    result: document.querySelector(".result h1")?.textContent,
    scrolls: page.scrollHeight > innerHeight || page.scrollWidth > innerWidth,
    size: `${innerWidth}x${innerHeight}`,
    faults: window.faults,
  };
})()"""


def click_at(x, y):
    """Both protocols spell input alike."""
    steps = [{"type": "pointerMove", "x": x, "y": y}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


@asynccontextmanager
async def running(*command, stderr=DEVNULL):
    process = await asyncio.create_subprocess_exec(*map(str, command), stdout=DEVNULL, stderr=stderr)
    try:
        yield process
    finally:
        process.terminate()
        await process.wait()


class WebKit:
    """WebKitGTK, by WebDriver's HTTP calls."""

    def __init__(self, port):
        self.port, self.path = port, "/session"

    @classmethod
    @asynccontextmanager
    async def start(cls, _folder):
        with socket.create_server(
            ("127.0.0.1", 0)
        ) as spare:  # the driver cannot tell of a port that it chose
            port = spare.getsockname()[1]
        async with running("WebKitWebDriver", f"--port={port}") as driver:
            while not listens(driver.pid, port):
                assert driver.returncode is None, "WebKitWebDriver did not start"
                await asyncio.sleep(0.1)
            self = cls(port)
            session = await self.call("POST", "", capabilities={})
            self.path += f"/{session['sessionId']}"
            self.version = session["capabilities"]["browserVersion"]
            try:
                await self.call("POST", "/window/rect", width=WIDTH, height=HEIGHT)
                yield self
            finally:
                await self.call("DELETE", "")

    async def call(self, method, path, **body):
        def exchange():
            connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
            connection.request(method, self.path + path, json.dumps(body) if method == "POST" else None)
            with connection.getresponse() as response:
                value = json.load(response)["value"]
            assert response.status == 200, value
            return value

        return await asyncio.to_thread(exchange)

    async def open(self, url):
        await self.call("POST", "/url", url=url)

    async def evaluate(self, script):
        return await self.call("POST", "/execute/sync", script=f"return {script}", args=[])

    async def click(self, x, y):
        await self.call("POST", "/actions", actions=click_at(x, y))

    async def picture(self):
        return await self.call("GET", "/screenshot")


def listens(pid, port):
    """Whether that process, and not some other, has the port."""
    own = {str(link.resolve()).rpartition("socket:")[2] for link in Path(f"/proc/{pid}/fd").glob("*")}
    rows = [line.split() for line in Path("/proc/net/tcp").read_text().splitlines()]
    return any(row[1].endswith(f":{port:04X}") and f"[{row[9]}]" in own for row in rows)


class Firefox:
    """Firefox, by WebDriver BiDi."""

    def __init__(self, link):
        self.link, self.ids = link, count()

    @classmethod
    @asynccontextmanager
    async def start(cls, folder):
        flags = ("--headless", "--no-remote", "--profile", folder, "--remote-debugging-port", 0)
        async with running("firefox-esr", *flags, stderr=PIPE) as process:
            await process.stderr.readuntil(b"WebDriver BiDi listening on ")
            address = re.match(r"\S+", (await process.stderr.readline()).decode())[0]
            async with connect(f"{address}/session", max_size=None, proxy=None) as link:
                self = cls(link)
                session = await self.call("session.new", capabilities={})
                self.version = session["capabilities"]["browserVersion"]
                self.tab = {"context": (await self.call("browsingContext.create", type="tab"))["context"]}
                viewport = {"width": WIDTH, "height": HEIGHT}
                await self.call("browsingContext.setViewport", viewport=viewport, **self.tab)
                yield self

    async def call(self, method, **params):
        number = next(self.ids)
        await self.link.send(json.dumps({"id": number, "method": method, "params": params}))
        while (reply := json.loads(await self.link.recv())).get("id") != number:
            pass
        assert reply["type"] == "success", reply
        return reply["result"]

    async def open(self, url):
        await self.call("browsingContext.navigate", url=url, wait="complete", **self.tab)

    async def evaluate(self, script):
        expression = f"JSON.stringify({script})"
        reply = await self.call("script.evaluate", expression=expression, target=self.tab, awaitPromise=False)
        return json.loads(reply["result"]["value"])

    async def click(self, x, y):
        await self.call("input.performActions", actions=click_at(x, y), **self.tab)

    async def picture(self):
        return (await self.call("browsingContext.captureScreenshot", **self.tab))["data"]


BROWSERS = {"webkit": WebKit, "firefox": Firefox}


async def play_match(browser, port, picture):
    await browser.open(f"http://127.0.0.1:{port}/?lang=en")
    while not await browser.evaluate('Boolean(document.querySelector("input[name=name]"))'):
        await asyncio.sleep(0.1)
    await browser.evaluate(WATCH)
    presses = 0
    while not (seen := await browser.evaluate(LOOK)).get("result"):
        assert not seen["scrolls"], "the page scrolls"
        if seen.get("main"):
            if picture and presses == PICTURE_AT_PRESS:
                picture.write_bytes(base64.b64decode(await browser.picture()))
            await browser.click(*seen["main"])
            presses += 1
        await asyncio.sleep(0.3)
    assert not seen["faults"], seen["faults"]
    return f"at {seen['size']}, {presses} presses to {seen['result']!r}"


async def main(options, folder):
    for name in options.browsers or BROWSERS:
        (own := folder / name).mkdir()
        picture = options.pictures and options.pictures / f"{name}.png"
        async with (
            asyncio.timeout(MATCH_SECONDS),
            server_process(own / "server", "--target", "1", "--bots", "easy") as server,
            BROWSERS[name].start(own) as browser,
        ):
            print(f"{name} {browser.version}: {await play_match(browser, server.port, picture)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("browsers", nargs="*", help="webkit or firefox (default: both)")
    parser.add_argument("--pictures", type=Path, metavar="DIR", help="save a picture of play from each")
    run(partial(main, parser.parse_args()))
