"""A phone and a terminal far away, each on a slow line of its own (relay.py), through a proxy with TLS.

    python -m tests.benchmarks.far.slow_line [--nginx] [--target N]

- To a seat: for a new phone, from opening the link until the lobby shows, less the time between the first
  screen and the tap. For a new terminal, from starting the command until it tells of the lobby.
- A move: from the phone's tap until the terminal has printed the card, and from the terminal's Enter until
  the card is in the phone's page.
- A match: all the bytes on each line, both ways, for the usual rules at the fast pace, with a first visit.
"""

import asyncio
import re
import sys
import time
from argparse import ArgumentParser
from asyncio.subprocess import PIPE
from contextlib import AsyncExitStack, ExitStack
from statistics import median, quantiles

from playwright.async_api import async_playwright

from mendikot_protocol.setup import PACES
from tests.benchmarks.far import relay
from tests.benchmarks.server.figures import run
from tests.support.browser import MAIN, PHONE, Browsers, Home, chromium
from tests.support.proxies import PUBLIC, Internet
from tests.support.terminal import start_client

VISITS = 5

WATCH = """
Object.assign(window, { at: {}, played: [], seen: [] });
const now = () => performance.timeOrigin + performance.now();
addEventListener("click", () => { at.lastTap = now(); at.tap ??= at.lastTap; }, true);
new MutationObserver((changes) => {
  if (document.querySelector("input[name=name]")) at.entry ??= now();
  if (document.querySelector(".lobby")) at.lobby ??= now();
  for (const { target, addedNodes } of changes) {
    if (!addedNodes.length || !target.matches(".spot")) continue;
    if (target.matches(".bottom *")) played.push(at.lastTap);
    else if (target.parentNode.textContent.includes("Ravi")) seen.push(now());
  }
}).observe(document, { childList: true, subtree: true });
"""
TO_A_SEAT = "(at.entry - performance.timeOrigin + at.lobby - at.tap) / 1000"
PLAY = """() => new Promise((done) => {
  const timer = setInterval(() => {
    const main = document.querySelector("[data-main]:enabled");
    if (main?.textContent === "Rematch") return done(clearInterval(timer));
    main?.click();
  }, 200);
})"""


async def slow_machine(stack, internet, number):
    """Return the prefix of a command that runs there, and a way to ask what its line has carried."""
    machine = internet.machine(number, finds_name_at="127.0.0.1")
    command = [*machine.prefix, sys.executable, relay.__file__, PUBLIC]
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE)
    stack.push_async_callback(process.communicate, b"")

    async def carried():
        process.stdin.write(b"\n")
        return int(await process.stdout.readline())

    await carried()
    return machine.guest, carried


async def seat_phone(browser, link, name):
    page = await browser.new_page(**PHONE)
    await page.add_init_script(WATCH)
    await page.goto(link, wait_until="commit")
    await page.fill("input[name=name]", name)
    await page.tap(MAIN)
    await page.wait_for_selector(".lobby")
    return page, await page.evaluate(TO_A_SEAT)


async def seat_terminal(prefix, folder, link, name):
    began = time.monotonic()
    client = await start_client(prefix, folder / name, link, "--name", name)
    await client.stdout.readuntil(b"Lobby.")
    return client, time.monotonic() - began


async def play_in_terminal(client):
    """Return when it played each card, and when it heard of each of the phone's."""
    played, heard, told, pressed = [], [], "", 0
    while data := (await client.stdout.read(65536)).decode():
        heard += [time.time()] * len(re.findall(r"Meera (?:plays|leads) ", data))
        played += [pressed] * len(re.findall(r"Ravi (?:plays|leads) ", data))
        if (told := told + data).endswith("> "):
            if "Rematch" in told:
                break
            await asyncio.sleep(PACES["fast"].rest + 0.1)  # a phone shows no new card while a trick rests
            pressed = time.time()
            client.stdin.write(b"\n")
            told = ""
    return played, heard


def report_moves(what, sent, arrived):
    times = [1000 * (end - start) for start, end in zip(sent, arrived, strict=True)]
    slow = quantiles(times, n=20)[-1]
    print(f"{what}: median {median(times):.0f} ms, 95% within {slow:.0f} ms, of {len(times)} (350)")


async def main(folder):
    parser = ArgumentParser()
    parser.add_argument("--nginx", action="store_true")
    parser.add_argument("--target", default="5")
    args = parser.parse_args()
    async with AsyncExitStack() as stack:
        home = Home(stack.enter_context(ExitStack()))
        internet = Internet(home, folder)
        if args.nginx:
            async with internet.caddy():
                pass
        await stack.enter_async_context(internet.nginx() if args.nginx else internet.caddy())
        phones, phones_bytes = await slow_machine(stack, internet, 2)
        laptop, laptops_bytes = await slow_machine(stack, internet, 3)
        browsers = Browsers(await stack.enter_async_context(async_playwright()), chromium(), home, folder)
        browser = await stack.enter_async_context(await browsers.launch("far", phones))

        on_phones, in_terminals = [], []
        async with internet.server(folder / "visits") as link:
            for visit in range(VISITS):
                page, seconds = await seat_phone(browser, link, f"Phone {visit}")
                on_phones.append(seconds)
                await page.close()
                client, seconds = await seat_terminal(laptop, folder, link, f"Laptop {visit}")
                in_terminals.append(seconds)
                await client.communicate(b"")
        for what, times in ("a phone", on_phones), ("a terminal", in_terminals):
            print(f"To a seat, for {what}: median {median(times):.2f} s, at worst {max(times):.2f} s (4)")

        flags = "--bots", "easy", "--pace", "fast", "--target", args.target
        async with internet.server(folder / "match", *flags) as link:
            before = await phones_bytes(), await laptops_bytes()
            page, _ = await seat_phone(browser, link, "Meera")
            client, _ = await seat_terminal(laptop, folder, link, "Ravi")
            seated = await phones_bytes(), await laptops_bytes()
            (played, heard), _ = await asyncio.gather(play_in_terminal(client), page.evaluate(PLAY))
            after = await phones_bytes(), await laptops_bytes()
            tapped, seen = await page.evaluate("[played, seen].map((all) => all.map((ms) => ms / 1000))")
            await client.communicate(b"")
        rounds = len(played) // 13
        for what, start, seat, end in zip(("phone", "terminal"), before, seated, after, strict=True):
            each = (
                f"{(seat - start) / 1000:.0f} kB to a seat, and {(end - seat) / rounds / 1000:.0f} kB a round"
            )
            print(f"A match of {rounds} rounds, for a {what}: {(end - start) / 1000:.0f} kB (500); {each}")
        report_moves("A phone's move, until a terminal has it", tapped, heard)
        report_moves("A terminal's move, until a phone has it", played, seen)


if __name__ == "__main__":
    run(main)
