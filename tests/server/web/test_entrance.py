"""One port serves terminals and browsers."""

import asyncio
import subprocess
import sys
import threading
import time

from mendikot_protocol import VERSION
from mendikot_protocol import limits as raw_limits
from mendikot_protocol import requests as ask
from mendikot_protocol.codec import encode
from mendikot_protocol.errors import Code
from mendikot_protocol.replies import State
from mendikot_server.service import Service
from tests.support.callers import eventually, everything_after, fetch, request

LIGHT_SERVER = """
import asyncio, sys
from mendikot_server.service import Service
from mendikot_server.settings import Settings

async def main():
    async with Service(Settings(database=None, bind="127.0.0.1", port=0), open_page=print) as service:
        for first in (b"\\0\\0\\0\\1\\xc1", b"GET /none HTTP/1.0\\r\\n\\r\\n"):
            reader, writer = await asyncio.open_connection("127.0.0.1", service.port)
            writer.write(first)
            await reader.read(1)
            print("aiohttp" in sys.modules)
asyncio.run(main())
"""


async def test_one_port_serves_terminals_and_browsers_and_drops_tls(serve_page, dial):
    server = await serve_page()
    assert (await (await dial(server)).join()).state.table
    assert b"<title>Echo" in (await fetch(server.port, "/?lang=gu")).body
    assert await everything_after(server.port, b"\x16\x03\x01\x02\x00\x01") == b""
    assert await (await dial(server)).code(b"\xff\xff\xff\xff") == Code.TOO_LARGE
    assert len(server.admission.peers) == 1


async def test_no_page_is_served_unless_it_is_wanted(serve_page, dial):
    for server in (await serve_page(web=False), await serve_page(private=True)):
        assert not server.serves_page
        assert await (await dial(server)).code(request(server.port)) == Code.TOO_LARGE


def test_aiohttp_is_loaded_only_by_the_first_request():
    output = subprocess.run([sys.executable, "-c", LIGHT_SERVER], capture_output=True, text=True, check=True)
    assert output.stdout.splitlines() == ["False", "True"]


async def test_a_first_visit_is_answered_however_long_the_site_takes_to_load(serve_page, monkeypatch):
    load = Service._make_site
    monkeypatch.setattr(raw_limits, "PING_SECONDS", 0.05)
    monkeypatch.setattr(raw_limits, "HELLO_SECONDS", 0.2)
    monkeypatch.setattr(Service, "_make_site", lambda *arguments: time.sleep(0.5) or load(*arguments))
    answer = await everything_after((await serve_page()).port, b"GET / HTTP/1.0\r\nHost: localhost\r\n\r\n")
    assert answer.startswith(b"HTTP/1.0 200")


async def test_a_long_first_read_is_answered_when_it_is_fed_as_on_windows(serve_page, dial, monkeypatch):
    def read_all_and_feed_in_pieces(transport):
        if data := transport._sock.recv(65536):
            asyncio.protocols._feed_data_to_buffered_proto(transport.get_protocol(), data)
        else:
            transport.close()

    transport = asyncio.selector_events._SelectorSocketTransport
    monkeypatch.setattr(transport, "_read_ready__get_buffer", read_all_and_feed_in_pieces)
    server = await serve_page()
    for _ in ("while the site loads", "once it has"):
        assert (await fetch(server.port, cookie="x" * 5000)).status == 200
    terminal = await dial(server)
    terminal.send(encode(ask.Hello(VERSION)) + encode(ask.Join("Asha")) + encode(ask.Pong()) * 300)
    assert (await terminal.expect(State)).table.seats[0].name == "Asha"


async def test_a_connection_that_has_sent_nothing_is_closed_without_a_word(serve_page, monkeypatch):
    server = await serve_page()
    monkeypatch.setattr("mendikot_server.net.tcp._LINGER_SECONDS", 0)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
    await eventually(lambda: server.admission.peers)
    monkeypatch.setattr(raw_limits, "MAX_CONNECTIONS", 1)
    assert await everything_after(server.port, b"") == b""
    await serve_page.stop()
    assert await reader.read() == b""
    writer.close()

    monkeypatch.setattr(raw_limits, "PING_SECONDS", 0.05)
    monkeypatch.setattr(raw_limits, "HELLO_SECONDS", 0.05)
    assert await everything_after((await serve_page()).port, b"") == b""


async def test_a_full_raw_port_tells_a_terminal_so_and_still_serves_the_page(serve_page, dial, monkeypatch):
    server = await serve_page()
    monkeypatch.setattr(raw_limits, "MAX_CONNECTIONS", 0)
    assert await (await dial(server)).code(ask.Hello(VERSION)) == Code.SERVER_FULL
    assert (await fetch(server.port)).status == 200


async def test_a_browser_is_let_go_if_the_server_stops_while_the_site_loads(serve_page, monkeypatch):
    load, loading, stopped = Service._make_site, threading.Event(), threading.Event()
    monkeypatch.setattr(
        Service, "_make_site", lambda *given: (loading.set(), stopped.wait(), load(*given))[-1]
    )
    port = (await serve_page()).port
    answer = asyncio.ensure_future(everything_after(port, request(port)))
    await eventually(loading.is_set)
    await serve_page.stop()
    stopped.set()
    assert await answer == b""
