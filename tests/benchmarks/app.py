"""The built app, unpacked and opened from an empty home folder. `.ci/app` runs this in a network namespace.

    python -m tests.benchmarks.app ZIP [--wine UCRTBASE.DLL]

The app's path holds one program: an `xdg-open` that hands its link to a browser that is already running. The
time runs from starting the app until that browser shows the QR code. A phone then scans the code and plays a
match against `club` bots, the two commands are run, and the app is opened with its games damaged.
"""

import argparse
import asyncio
import json
import os
import shutil
import subprocess
from asyncio.subprocess import DEVNULL, PIPE, STDOUT
from base64 import b64encode
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np
import zxingcpp
from playwright.async_api import async_playwright

from tests.benchmarks.server.figures import run
from tests.support.browser import HOST, PHONE, join, tap_through

STARTS = 5
PATIENCE_SECONDS = 120  # Wine is slow, and more so on a busy machine
WIFI = f"""ip link set lo up; ip link add wifi type veth peer name router
    for end in wifi router; do ip link set $end addrgenmode none; ip link set $end up; done
    ip addr add {HOST}/24 dev wifi"""
CODE = ".scan .code svg"
PIXELS = """async (png) => {
  const canvas = new OffscreenCanvas(300, 300).getContext("2d");
  const bytes = Uint8Array.from(atob(png), (byte) => byte.charCodeAt(0));
  canvas.drawImage(await createImageBitmap(new Blob([bytes])), 0, 0, 300, 300);
  return [...canvas.getImageData(0, 0, 300, 300).data.filter((_, place) => place % 4 === 1)];
}"""


class App:
    def __init__(self, archive, folder, ucrtbase):
        self.folder, self._links, self._started = folder / "My Games ૧/Mendikot", folder / "links", []
        subprocess.run(["unzip", "-q", archive, "-d", self.folder.parent], check=True)
        opener = folder / "xdg-open"
        opener.write_text(f'#!/bin/sh\necho "$1$LD_LIBRARY_PATH" >>"{self._links}"\n')
        opener.chmod(0o700)
        self._env = {"HOME": str(folder), "PATH": str(folder), "DISPLAY": ":none", "LANG": "C.UTF-8"}
        self._wine, self._suffix, self.data = [], "", folder / ".local/share/mendikot"
        if ucrtbase:
            shutil.copy(ucrtbase, self.folder)  # Wine's own C runtime crashes the bots
            self._env |= {name: value for name, value in os.environ.items() if name.startswith("WINE")}
            self._env["PATH"] += ":/usr/bin"  # Debian's wine is a shell script
            self._wine, self._suffix = [shutil.which("wine")], ".exe"
            (local,) = Path(os.environ["WINEPREFIX"]).glob("drive_c/users/*/AppData/Local")
            shutil.rmtree(local / "mendikot", ignore_errors=True)
            self.data = local / "mendikot"

    async def start(self, name, *flags, **streams):
        streams = {"stdin": DEVNULL, "stdout": DEVNULL, "stderr": DEVNULL} | streams
        words = [*self._wine, self.folder / f"{name}{self._suffix}", *flags]
        process = await asyncio.create_subprocess_exec(
            *words, env=self._env, cwd=self._links.parent, **streams
        )
        self._started.append(process)
        return process

    async def command(self, name, *flags, typed=b""):
        process = await self.start(name, *flags, stdin=PIPE, stdout=PIPE, stderr=STDOUT)
        said = (await process.communicate(typed))[0].decode(errors="replace")
        assert process.returncode == 0, said
        return said

    async def open(self, page, *flags):
        """Double-click it, and follow the link that it opens."""
        process = await self.start("Mendikot", *flags)
        await self.follow(page)
        return process

    async def follow(self, page):
        async with asyncio.timeout(PATIENCE_SECONDS):
            while not (self._links.exists() and (link := self._links.read_text()).endswith("\n")):
                await asyncio.sleep(0.005)
        self._links.unlink()
        assert self.folder.name not in link, "the browser would load the app's libraries"
        await page.goto("about:blank")  # a link that differs only after its # would not load
        await page.goto(link.strip())

    def close(self):
        for process in self._started:
            with suppress(ProcessLookupError):
                process.kill()


async def scanned(page):
    """Read the code from a picture of it, as a camera would."""
    await page.wait_for_selector(CODE)
    pixels = await page.evaluate(PIXELS, b64encode(await page.locator(CODE).screenshot()).decode())
    return zxingcpp.read_barcode(np.array(pixels, np.uint8).reshape(300, 300)).text


async def stop(page, process, someone_is_here=False):
    await page.click("[data-key=stop]")
    if someone_is_here:
        await page.click(".sheet button:has-text('Stop')")
    assert await asyncio.wait_for(process.wait(), PATIENCE_SECONDS) == 0


async def time_starts(app, laptop):
    seconds = []
    for _ in range(STARTS):
        began = perf_counter()
        process = await app.open(laptop)
        await laptop.wait_for_selector(CODE)
        seconds.append(perf_counter() - began)
        await stop(laptop, process)
    each = ", ".join(f"{one:.2f}" for one in seconds)
    print(f"To the QR code: {each} s; median {median(seconds):.2f} s (at most 3 on Linux)")


async def play_a_match(app, laptop, phone):
    process = await app.open(laptop, "--bots", "club", "--pace", "instant", "--target", "2")
    await join(phone, await scanned(laptop), "Asha")
    await asyncio.wait_for(tap_through(phone), 5 * PATIENCE_SECONDS)
    again = await app.open(laptop)
    await laptop.wait_for_selector(".attendants:has-text('Asha')")
    assert await again.wait() == 0
    await app.command("mendikot-server", "--backup", "copy.zip")
    await stop(laptop, process, someone_is_here=True)
    await phone.close()
    print("A phone played a match against club bots, and a second double click showed the same page.")


async def run_the_commands(app):
    await app.command("mendikot-server", "--restore", "copy.zip")
    assert "Wrote 1 match" in await app.command("mendikot-server", "--export", "out")
    last = (await app.command("mendikot-client", "--check", "out/*.json")).splitlines()[-1]
    assert max(json.loads(last)["score"]) >= 2
    alone = "--local", "--name", "Ravi", "--pace", "instant", "--target", "1", "--bots", "club"
    assert "wins the match" in await app.command("mendikot-client", *alone, typed=b"\n" * 18)
    assert "Ravi" in await app.command("mendikot-client", "--stats", "--name", "Ravi", "--lang", "gu")
    print((await app.command("mendikot-server", "--version")).strip(), "ran both commands.")


async def recover(app, laptop):
    (app.data / "hosted.sqlite").write_bytes(b"scribble" * 100)
    process = await app.open(laptop)
    assert "hosted.sqlite is damaged" in await laptop.inner_text("main")
    await laptop.click("button")
    await app.follow(laptop)
    await stop(laptop, process)
    print("Damaged games were shown in the browser, and a press brought back the night's copy.")


async def main(args, folder):
    subprocess.run(["sh", "-ec", WIFI], check=True)
    print(f"{args.zip.name}: {args.zip.stat().st_size / 1e6:.1f} MB (at most 50)")
    app = App(args.zip, folder, args.wine)
    try:
        async with async_playwright() as playwright:
            program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
            browser = await playwright.chromium.launch(executable_path=program, args=["--no-proxy-server"])
            laptop, phone = await browser.new_page(), await browser.new_page(**PHONE)
            for page in (laptop, phone):
                page.set_default_timeout(1000 * PATIENCE_SECONDS)
            await time_starts(app, laptop)
            await play_a_match(app, laptop, phone)
            await run_the_commands(app)
            await recover(app, laptop)
    finally:
        app.close()
        logged = "".join(log.read_text("utf-8") for log in app.data.glob("*.log"))
        print(logged or "The log is empty.")
    assert not logged


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("zip", type=Path)
    parser.add_argument("--wine", type=Path, metavar="UCRTBASE.DLL")
    if subprocess.check_output(["ip", "route"]):
        parser.error("the app announces itself, so this needs an empty network namespace")
    run(partial(main, parser.parse_args()))
