"""mendikot-server --open, and the host's page in a real browser."""

import asyncio
import os
import sys
import zipfile

import pytest

from mendikot_server.people.owner import owner_key
from tests.support.browser import MAIN, axe, required
from tests.support.devices import enrol, until
from tests.support.process import QUIET, run_command, server_process
from tests.support.screens import LAPTOP, SCREENS
from tests.support.tapping import FIT

pytestmark = pytest.mark.skipif(
    sys.platform == "win32", reason="the stand-in for a browser is a shell script"
)

ON_A_LAPTOP = {"viewport": {"width": 1280, "height": 720}, "has_touch": False, "is_mobile": False}


class Browser:
    """It only notes its command line."""

    def __init__(self, folder, **variables):
        self._file, script = folder / "opened", folder / "browser"
        self._file.touch()
        script.write_text(f'#!/bin/sh\necho "$@" >> {self._file}\n')
        script.chmod(0o700)
        self.env = os.environ | {"BROWSER": str(script)} | variables

    async def link(self, number):
        return (await until(lambda: self._file.read_text().splitlines()[number:]))[0]


async def scan(page, selector):
    """Read a QR code as a camera would."""
    with required():
        zxing = pytest.importorskip("zxingcpp", reason="this needs the browser extra")
    numpy = pytest.importorskip("numpy")
    dark = await page.eval_on_selector(
        f"{selector} .qr-code",
        """(code) => {
          const places = [...Array(code.viewBox.baseVal.width).keys()];
          const isDark = (x, y) => code.lastChild.isPointInFill(new DOMPoint(x + 0.5, y + 0.5));
          return places.map((y) => places.map((x) => isDark(x, y)));
        }""",
    )
    return zxing.read_barcode((255 * ~numpy.array(dark)).astype("uint8").repeat(4, 0).repeat(4, 1)).text


async def test_a_night_from_the_hosts_page(home, phone, tmp_path):
    folder, browser = tmp_path / "data", Browser(tmp_path, MENDIKOT_PASSWORD="mango")
    enrol(folder, ["Ravi"])
    host, ravi = await phone(lively=True, **ON_A_LAPTOP), await phone()
    await host.add_init_script(path=FIT)
    scripts = []
    ravi.on("request", lambda request: scripts.append(request.url))
    async with home.server(folder, "--open", env=browser.env) as server:
        assert f"mendikot-server --open --data-dir {folder}" in server.invitation
        link = await browser.link(0)
        assert owner_key(folder) not in link
        await host.goto(link)
        await host.wait_for_selector(".host-page")
        assert host.url == f"{home.url}?host"

        await ravi.goto(await scan(host, ".scan"))
        await ravi.tap("[data-person=Ravi]")
        await ravi.tap(MAIN)
        await host.wait_for_selector(".asking")
        assert ravi.url == home.url and not any("host/" in url for url in scripts)
        await host.emulate_media(reduced_motion="reduce")
        assert await axe(host) == []
        for width, height in (*SCREENS, LAPTOP):
            await host.set_viewport_size({"width": width, "height": height})
            assert await host.evaluate("faultsOfFit()") == [], (width, height)
        await host.click(".asking .yes")
        await host.wait_for_selector(".attendants bdi:text-is('Ravi')")

        async def open_a_dialog_first(route):
            await host.click("[data-key=advice]")
            await host.wait_for_selector(".sheet")
            await route.continue_()

        await host.route("**/download", open_a_dialog_first)
        async with host.expect_download() as download:
            await host.click("[data-key=save_copy]")
        assert "hosted.sqlite" in zipfile.ZipFile(await (await download.value).path()).namelist()
        await host.click(".sheet [data-main]")
        await host.click(".sheet:has-text('Saved') [data-main]")
        async with host.context.expect_page() as opened:
            await host.click(MAIN)
        await (await opened.value).wait_for_selector("[data-person=Ravi]")
    await host.wait_for_selector(".stopped :text('Mendikot has stopped')")

    async with home.server(folder, env=browser.env) as server:
        await host.wait_for_selector(".attendants bdi:text-is('Ravi')")
        await host.click("[data-key=stop]")
        await host.click(".sheet button:has-text('Stop')")
        await host.wait_for_selector(".stopped :text('Mendikot has stopped')")
        assert await server.process.wait() == 0
    assert not (folder / "server.log").exists()


async def test_opening_it_again_shows_the_running_servers_page(tmp_path):
    folder, browser = tmp_path / "data", Browser(tmp_path)
    async with server_process(folder) as server:
        ports = server.port, 0  # the first finds its port taken, and the second its folder
        again = (run_command(folder, *QUIET, "--port", port, "--open", env=browser.env) for port in ports)
        for status, said, errors in await asyncio.gather(*again):
            assert (status, errors, "running already" in said) == (0, "", True)
        first, second = await browser.link(0), await browser.link(1)
        assert first != second and first.startswith(f"http://{server.address}/?host#owner=")
