"""The page's scripts in Chromium, against a server on another machine."""

import asyncio
import sys
from contextlib import asynccontextmanager

import pytest

from mendikot_command.qr import qr_modules
from tests.support.browser import HOST, PORT, axe, until

WAKE = "document.dispatchEvent(new Event('visibilitychange'))"
SOCKETS = {
    "works": "",
    "hangs": "window.WebSocket = class { close() {} }",
    "is forbidden": "window.WebSocket = class { constructor() { throw new Error() } }",
    "is refused": "window.WebSocket = class extends WebSocket { constructor(url) { super(url + 's') } }",
}


@pytest.fixture
def echo(home, static):
    @asynccontextmanager
    async def echo():
        command = [*home.host.prefix, sys.executable, "-m", "tests.support.echo", static, HOST, str(PORT)]
        process = await asyncio.create_subprocess_exec(*command, stdout=asyncio.subprocess.PIPE)
        try:
            assert await process.stdout.readline()
            yield
        finally:
            process.kill()
            await process.communicate()

    return echo


async def opened(phone, home, script="", **options):
    page = await phone(**options)
    await page.add_init_script(script)
    await page.goto(home.url)
    await until(page, "window.opens")
    return page


async def echoes(page, *messages):
    await page.evaluate("messages => { heard.length = 0; messages.forEach(connection.send) }", list(messages))
    await until(page, f"heard.length === {len(messages)}")
    return await page.evaluate("heard")


async def test_a_phone_connects_as_another_machine_whatever_its_socket_does(home, phone, echo):
    async with echo():
        for name, script in SOCKETS.items():
            page = await opened(phone, home, script, locale="gu-IN")
            who, *rest = await echoes(page, "who", *range(20), {"name": "નાની"})
            assert who[:3] == ["192.168.77.2", False, f"{HOST}:{PORT}"] and who[3][0] == "gu-in", name
            assert rest == [*range(20), {"name": "નાની"}], name
            assert await page.evaluate("[statuses, isSecureContext]") == [["connecting", "open"], False], name
            await page.close()


async def test_a_page_outlives_a_killed_server_and_reloads_for_a_new_version(home, phone, echo, static):
    async with echo():
        pages = [await opened(phone, home, SOCKETS[name]) for name in ("works", "hangs")]
    for page in pages:
        await until(page, "statuses.at(-1) === 'lost'")
        await page.evaluate("connection.send(1)")
    async with echo():
        for page in pages:
            await until(page, "opens === 2")
            assert await echoes(page, 2) == [2]
    with (static / "echo.js").open("a") as script:
        script.write("window.isNew = true;")
    async with echo():
        for page in pages:
            await until(page, "window.isNew && opens === 1")


async def test_a_dead_socket_is_replaced_on_waking_or_after_silence_and_a_live_one_is_kept(home, phone, echo):
    async with echo():
        woken, left = await opened(phone, home), await opened(phone, home)
        home.silence_connections()
        live = await opened(phone, home)
        for page in (woken, live):
            await page.evaluate(WAKE)
        await until(woken, "opens === 2")
        assert await left.evaluate("opens") == 1
        await until(left, "opens === 2")
        assert await echoes(woken, 1) == await echoes(left, 1) == await echoes(live, 1) == [1]
        assert await live.evaluate("statuses") == ["connecting", "open"]


async def test_a_page_whose_link_is_closed_connects_again(home, phone, echo):
    async with echo():
        page = await opened(phone, home)
        assert await echoes(page, "bye") == ["bye"]
        await until(page, "opens === 2")


async def test_storage_drawings_and_sounds_work_under_the_policy(home, phone, echo):
    refusal = "Object.defineProperty(window, 'localStorage', { get() { throw new Error() } })"
    remember = "import('./storage.js').then((s) => [s.load('a'), s.save('a', [1]) ?? s.load('a')])"
    async with echo():
        private = await opened(phone, home, refusal)
        assert await private.evaluate(remember) == [None, [1]]
        page = await opened(phone, home, lively=True)
        await page.evaluate(remember)
        await page.reload()
        assert await page.evaluate(remember) == [[1], [1]]

        drawn = await page.evaluate("""import('./drawings/cards.js').then(async (art) => {
            const { icon } = await import("./drawings/icons.js");
            const faces = [..."SHDC"].flatMap((suit) => [..."23456789TJQKA"].map((rank) => rank + suit));
            const all = [...faces.map(art.cardFace), art.cardBack(), art.rangoli(), icon("undo")];
            document.querySelector("main").append(...all);
            return new Set(all.filter((one) => one.getBBox().width).map((one) => one.innerHTML)).size;
        })""")
        assert drawn == 55 and await axe(page) == []

        await page.evaluate("""import('./shared/sounds.js').then((sounds) => {
            Object.assign(window, { sounds, voices: 0 });
            const start = OscillatorNode.prototype.start;
            OscillatorNode.prototype.start = function (at) { voices++; start.call(this, at); };
        })""")
        await page.touchscreen.tap(100, 100)
        await until(page, "(sounds.play('turn'), voices > 0)")
        play_all = """async (enabled) => {
            const { afterPaint } = (await import("./shared/scope.js")).pageScope;
            await new Promise(afterPaint);
            voices = 0;
            sounds.setEnabled(enabled);
            "deal card sweep turn cut ten mendikot win".split(" ").map(sounds.play);
            await new Promise(afterPaint);
            return voices;
        }"""
        assert await page.evaluate(play_all, True) > 0
        assert await page.evaluate(play_all, False) == 0


async def test_the_page_draws_every_module_of_a_qr_code(home, phone, echo):
    rows = qr_modules(home.url)
    read_back = """async (rows) => {
        const figure = (await import("./shared/blocks.js")).code({ url: "", rows });
        const code = document.body.appendChild(figure).querySelector("svg");
        const isDark = (x, y) => code.lastChild.isPointInFill(new DOMPoint(x + 0.5, y + 0.5));
        return rows.map((row, y) => [...row].map((_, x) => Number(isDark(x, y))).join(""));
    }"""
    async with echo():
        assert await (await opened(phone, home)).evaluate(read_back, list(rows)) == list(rows)


async def test_an_inline_style_and_a_nameless_button_are_both_caught(home, phone, echo):
    async with echo():
        page = await opened(phone, home)
        await page.evaluate("document.body.innerHTML = '<button style=color:red></button>'")
        assert [fault.partition(":")[0] for fault in await axe(page)] == ["button-name"]
        assert "Content Security Policy" in phone.errors[0]
        phone.errors.clear()
