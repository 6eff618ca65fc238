"""Phones in Chromium, on a home network of the tests' own.

The server's machine and each phone's machine are network namespaces joined by a cable, so the server sees
phones as other machines, and the page lacks all that a browser allows only to localhost. A test that lacks a
browser or a namespace is skipped, unless MENDIKOT_REQUIRE_BROWSER is set.

    async def test_joining(home, phone, tmp_path):
        async with home.server(tmp_path):
            page = await phone()
            await page.goto(home.url)
            assert await axe(page) == []
"""

import os
import shlex
import shutil
import subprocess
from contextlib import AsyncExitStack, ExitStack, contextmanager

import pytest
import pytest_asyncio

from tests.support.namespaces import Namespace, namespace
from tests.support.pages import LISTS
from tests.support.paths import ROOT
from tests.support.process import server_process

HOST, PORT = "192.168.77.1", 10411
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
MAIN = "[data-main]:enabled"
AXE = ROOT / "node_modules/axe-core/axe.min.js"

# The headless shell is Chromium without its own windows, which cost a second for every phone.
_PROGRAMS = ("chromium-headless-shell", "chromium", "chromium-browser")
_FLAGS = ["--no-proxy-server", "--disable-gpu"]

# Chromium itself logs these while a server is away, which is no fault of the page.
_NETWORK_TROUBLE = ("WebSocket connection to", "net::ERR_", "status of 410")

_TAP_THROUGH = """([main, goal]) => new Promise((done) => {
  const timer = setInterval(() => {
    if (document.querySelector(goal)) done(clearInterval(timer));
    else document.querySelector(main)?.click();
  }, 15);
})"""


@contextmanager
def required():
    """Turn a skip into a failure, where the browser's tests must run."""
    try:
        yield
    except pytest.skip.Exception as skip:
        if os.environ.get("MENDIKOT_REQUIRE_BROWSER"):
            pytest.fail(f"MENDIKOT_REQUIRE_BROWSER is set, and {skip.msg}", pytrace=False)
        raise


def chromium():
    return next(filter(None, map(shutil.which, _PROGRAMS)), None)


def need(found, what):
    with required():
        if not found:
            pytest.skip(f"this needs {what}")
    return found


class Home:
    """Put `host.prefix` before a command to run it beside the server, or `machine().prefix` for elsewhere."""

    url = f"http://{HOST}:{PORT}/"

    def __init__(self, stack):
        self._stack, self._machines, self._silenced = stack, {}, False
        self.host = stack.enter_context(namespace("--net", f"ip link set lo up && ip addr add {HOST} dev lo"))

    def server(self, folder, *flags, **options):
        """Run mendikot-server for an `async with` block, which kills it at the end. It can be run again."""
        where, inside = ("--bind", HOST, "--no-discovery"), self.host.prefix
        return server_process(
            folder, *flags, port=PORT, where=where, inside=inside, forked=not options, **options
        )

    def machine(self, number=2):
        """Give the machine at 192.168.77.`number`, and plug it in if it is new."""
        if number not in self._machines:
            self._machines[number] = self.plug_in(f"192.168.77.{number}", f"cable{number}")
        return self._machines[number]

    def silence_connections(self):
        """Lose every packet of the open connections, as a sleeping phone does. New ones still work."""
        need(shutil.which("nft"), "nftables")
        sockets = self.host.run("ss", "-Htn", "state", "established", "sport", PORT).splitlines()
        ports = ", ".join(line.split()[3].rpartition(":")[2] for line in sockets)
        rules = f"tcp sport {{ {ports} }} drop; tcp dport {{ {ports} }} drop;"
        chains = (
            f"chain {way} {{ type filter hook {way}put priority 0; {rules} }};" for way in ("in", "out")
        )
        self.host.run("nft", f"table ip sleep {{ {' '.join(chains)} }}")
        self._silenced = True

    def end_silence(self):
        if self._silenced:
            self.host.run("nft", "delete table ip sleep")
            self._silenced = False

    def plug_in(self, address, cable):
        command = [*self.host.prefix, "unshare", "--net", "sh", "-c", "echo $$ && exec cat"]
        holder = self._stack.enter_context(
            subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        )
        pid = int(holder.stdout.readline())
        machine = Namespace("--net", pid)
        near = f"ip link add {cable} type veth peer name wifi netns {pid}; ip link set {cable} up"
        self.host.run("sh", "-ec", f"{near}; ip route add {address} dev {cable}")
        # An IPv6 address would come a second later, and Chromium drops every request when an address does.
        far = f"ip link set wifi addrgenmode none; ip addr add {address}/24 dev wifi"
        machine.run("sh", "-ec", f"{far}; ip link set lo up; ip link set wifi up")
        return machine


class Browsers:
    """One Chromium on each machine that has had a phone. Starting one costs more than most tests do."""

    def __init__(self, playwright, program, home, folder):
        self._playwright, self._program, self._home, self._folder = playwright, program, home, folder
        self._running = {}

    async def on(self, machine):
        if not (machine in self._running and self._running[machine].is_connected()):
            self._running[machine] = await self.launch(machine, self._home.machine(machine).prefix)
        return self._running[machine]

    async def launch(self, name, prefix):
        script = self._folder / f"chromium-{name}"
        script.write_text(f'#!/bin/sh\nexec {shlex.join([*prefix, self._program])} "$@"\n')
        script.chmod(0o700)
        return await self._playwright.chromium.launch(executable_path=script, args=_FLAGS)


@pytest.fixture(scope="session")
def shared_home():
    need(shutil.which("ip"), "iproute2")
    with ExitStack() as stack:
        with required():
            made = Home(stack)
        yield made


@pytest.fixture
def home(shared_home):
    yield shared_home
    shared_home.end_silence()


@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def browsers(shared_home, tmp_path_factory):
    program = need(chromium(), "Chromium")
    with required():
        playwright_api = pytest.importorskip("playwright.async_api", reason="this needs the browser extra")
    async with playwright_api.async_playwright() as playwright:  # which closes the browsers
        yield Browsers(playwright, program, shared_home, tmp_path_factory.mktemp("browsers"))


def pytest_collection_modifyitems(items):
    """A browser answers only on the event loop that started it."""
    for item in items:
        if "browsers" in item.fixturenames:
            item.add_marker(pytest.mark.asyncio(loop_scope="session"), append=False)


@pytest_asyncio.fixture(loop_scope="session")
async def phone(browsers):
    """Opens a blank page with storage of its own. A script's fault or a console error fails the test.

    Options go to Playwright's `new_context`. Phones with the same `machine` share an address and a browser.
    Only a `lively` one has animations and sounds, which are costly without a graphics card.
    """
    errors = []

    def note(message):
        if message.type == "error" and not any(trouble in message.text for trouble in _NETWORK_TROUBLE):
            errors.append(f"{message.text} ({message.location['url']})")

    async def phone(machine=2, lively=False, **options):
        motion = {"reduced_motion": "no-preference" if lively else "reduce"}
        context = await (await browsers.on(machine)).new_context(**PHONE | motion | options)
        stack.push_async_callback(context.close)
        if not lively:
            await context.add_init_script("delete window.AudioContext")
        context.on("console", note)
        context.on("weberror", lambda fault: errors.append(fault.error.stack or fault.error.message))
        return await context.new_page()

    async with AsyncExitStack() as stack:
        phone.errors = errors
        yield phone
    assert errors == [], "a page reported errors"


async def until(page, condition):
    """Wait for a JavaScript expression to hold. Playwright's own wait breaks the page's security policy."""
    return await page.wait_for_function(f"() => {condition}", polling=10)


async def join(page, url, name):
    await page.goto(url)
    await page.fill("input[name=name]", name)
    await page.tap(MAIN)
    await page.wait_for_selector(".lobby")
    return page


async def cards(page):
    await page.wait_for_selector("[data-card]")
    return await page.eval_on_selector_all("[data-card]", "all => all.map((card) => card.dataset.card)")


async def at_their_turn(page, url):
    await join(page, url, "Asha")
    await page.tap(MAIN)
    await page.wait_for_selector('[data-card][aria-disabled="false"]')
    return await cards(page)


async def tap_through(page, goal="[data-key=save_picture]"):
    """Tap the main button, as a newcomer does, until `goal` is on show. By default, that ends a match."""
    await page.evaluate(_TAP_THROUGH, [MAIN, goal])


async def choose(page, label):
    """Find an entry of the menu as a player does, by looking behind each tile that has a list."""
    wanted = page.locator(f".sheet button:has-text('{label}')")
    await page.tap("[data-key=menu]")
    await page.wait_for_selector(".tile")
    for tile in await page.locator(".tile").all():
        if await wanted.count():
            break
        if await tile.inner_text() in LISTS:
            await tile.dispatch_event("click")  # a tap would wait for the guard against double taps
            back = await page.wait_for_selector(".choice[data-icon=left]")
            if not await wanted.count():
                await back.dispatch_event("click")
                await page.wait_for_selector(".tile")
    await wanted.first.tap()


async def axe(page):
    """List the serious and critical faults of accessibility that axe-core finds on the page as it stands."""
    need(AXE.exists(), "axe-core, from `npm ci`")
    if not await page.evaluate("'axe' in window"):
        await page.evaluate(AXE.read_text(encoding="utf-8"))
    results = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")
    return [
        f"{violation['id']}: {violation['help']}: {node['html']}"
        for violation in results["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
