import shutil
from contextlib import AsyncExitStack

import pytest

from mendikot_server.net.tcp import TcpPeer
from mendikot_server.service import Service
from mendikot_server.settings import Settings
from mendikot_server.web import files, site
from tests.support.echo import Echo

INDEX = """<!doctype html><html lang="en"><title>Echo</title><link rel="icon" href="favicon.svg">
<link rel="stylesheet" href="shared/colours.css"><link rel="stylesheet" href="drawings/cards.css">
<script type="module" src="echo.js"></script><main></main>"""
SCRIPT = """import { connect } from "./connection.js";
Object.assign(window, { opens: 0, heard: [], statuses: [] });
window.connection = connect({
  onOpen: () => opens++,
  onMessage: (message) => heard.push(message),
  onStatus: (status) => statuses.push(status),
});"""


@pytest.fixture
def static(tmp_path, monkeypatch):
    """The real files, with a first page that only connects."""
    folder = shutil.copytree(files.STATIC, tmp_path / "static")
    (folder / "index.html").write_text(INDEX)
    (folder / "echo.js").write_text(SCRIPT)
    monkeypatch.setattr(site, "STATIC", folder)
    return folder


@pytest.fixture
def handlers():
    return []


@pytest.fixture
async def serve_page(static, handlers):
    def open_page(link):
        handlers.append(Echo(link))
        return handlers[-1]

    async with AsyncExitStack() as stack:

        async def serve_page(**changes):
            settings = Settings(database=None, bind="127.0.0.1", port=0, **changes)
            return await stack.enter_async_context(Service(settings, open_page=open_page))

        serve_page.stop = stack.aclose
        yield serve_page


@pytest.fixture
async def port(serve_page, no_faults):
    return (await serve_page()).port


@pytest.fixture
def from_afar(monkeypatch):
    """Callers on loopback count as other machines."""
    monkeypatch.setattr(TcpPeer, "local", property(lambda _: False, lambda *_: None), raising=False)
