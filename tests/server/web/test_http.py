import asyncio
import gzip
import subprocess
import sys
import time
from contextlib import suppress
from random import Random

import pytest

from mendikot_protocol import limits as raw_limits
from mendikot_protocol.errors import Code
from mendikot_server.service import Service
from mendikot_server.web import limits
from mendikot_server.web.files import Files
from tests.server.web.callers import fetch, read_answer, request

HANDSHAKE = {
    "upgrade": "websocket",
    "connection": "Upgrade",
    "sec_websocket_key": "bWVuZGlrb3QgbWVuZGlrbw==",
    "sec_websocket_version": 13,
}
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
            print(sorted({"h11", "websockets"} & set(sys.modules)))
asyncio.run(main())
"""


async def everything_after(port, data):
    """Send this, and give all that the server says before it hangs up."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(data)
    try:
        with suppress(ConnectionError):
            return await reader.read()
        return b""
    finally:
        writer.close()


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


def test_the_libraries_are_loaded_only_by_the_first_request():
    output = subprocess.run([sys.executable, "-c", LIGHT_SERVER], capture_output=True, text=True, check=True)
    assert output.stdout.splitlines() == ["[]", "['h11', 'websockets']"]


async def test_a_file_is_compressed_revalidated_and_under_a_strict_policy(port):
    plain = await fetch(port, "/connection.js", accept_encoding="gzip;q=0")
    packed = await fetch(port, "/connection.js", accept_encoding="br, gzip")
    assert gzip.decompress(packed.body) == plain.body and b"{{version}}" not in plain.body
    assert plain.headers["content-type"].startswith("text/javascript")
    assert plain.headers["cache-control"] == "no-cache"
    policy = (await fetch(port)).headers["content-security-policy"]
    assert "default-src 'none'" in policy and "unsafe" not in policy
    assert (await fetch(port, "/connection.js", if_none_match=plain.headers["etag"])).status == 304
    assert (await fetch(port, "/connection.js", if_none_match='W/"older"')).status == 200


def test_the_version_follows_the_files(static):
    first = Files(static).version
    assert Files(static).version == first
    (static / "cards.css").write_text("")
    assert Files(static).version != first


async def test_only_the_table_of_files_is_served(port, static):
    (static.parent / "outside.js").write_text("secret")
    (static / "notes.txt").write_text("secret")
    for path in ("/../outside.js", "/%2e%2e/outside.js", f"{static}/echo.js", "/notes.txt", "/poll/open"):
        assert (await fetch(port, path)).status == 404, path
    assert (await fetch(port, "/", "PUT")).status == 405


async def test_requests_sent_together_are_answered_in_order(port):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(request(port, "/", "HEAD") + request(port, "/echo.js") * 40 + request(port, "/none"))
    assert (await read_answer(reader, has_body=False)).status == 200
    assert [(await read_answer(reader)).status for _ in range(41)] == [200] * 40 + [404]
    writer.close()


async def test_a_name_that_is_pointed_at_this_machine_is_refused(serve_page):
    server = await serve_page()
    stranger = {"host": "games.example", "origin": "http://games.example"}
    assert (await fetch(server.port, **stranger)).status == 403
    assert (await fetch(server.port, "/socket", **stranger | HANDSHAKE)).status == 403
    for host in ("LocalHost:1", "[::1]:10410", f"mendikot-{server.server_id}.local"):
        assert (await fetch(server.port, host=host)).status == 200


@pytest.mark.parametrize("origin", [None, "null", "http://games.example", "http://127.0.0.1:1"])
async def test_another_websites_page_cannot_connect(port, origin):
    assert (await fetch(port, "/socket", origin=origin, **HANDSHAKE)).status == 403
    for verb in ("open", "read", "write", "close"):
        assert (await fetch(port, f"/poll/{verb}", "POST", origin=origin)).status == 403


async def test_compression_is_not_negotiated(port):
    answer = await fetch(port, "/socket", sec_websocket_extensions="permessage-deflate", **HANDSHAKE)
    assert answer.status == 101 and "sec-websocket-extensions" not in answer.headers
    assert (await fetch(port, "/socket")).status == 400


async def test_an_oversized_request_is_refused(port):
    assert (await fetch(port, cookie="x" * 2 * limits.MAX_HEADER_BYTES)).status == 431
    assert (await fetch(port, "/poll/write", "POST", b"x" * (limits.MAX_BODY_BYTES + 1))).status == 413


async def test_a_slow_or_idle_connection_is_closed(port, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.05)
    assert await everything_after(port, b"GET / HT") == b""
    assert (await everything_after(port, request(port))).startswith(b"HTTP/1.1 200")


async def test_a_flood_of_requests_is_slowed(port, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_PER_SECOND", 0.001)
    monkeypatch.setattr(limits, "REQUEST_BURST", 3)
    assert [(await fetch(port)).status for _ in range(4)] == [200, 200, 200, 429]


async def test_one_address_has_only_so_many_connections_and_links(port, from_afar, monkeypatch):
    monkeypatch.setattr(limits, "MAX_LINKS_PER_ADDRESS", 2)
    assert [(await fetch(port, "/poll/open", "POST")).status for _ in range(3)] == [200, 200, 503]
    assert (await fetch(port, "/socket", **HANDSHAKE)).status == 503
    monkeypatch.setattr(limits, "MAX_CONNECTIONS_PER_ADDRESS", 2)
    held = []
    for _ in range(2):
        await asyncio.sleep(0.05)  # the server sees the earlier connections end
        held.append(await asyncio.open_connection("127.0.0.1", port))
        held[-1][1].write(request(port))
        assert (await read_answer(held[-1][0])).status == 200
    assert await everything_after(port, request(port)) == b""
    for _, writer in held:
        writer.close()


async def test_mangled_requests_cause_no_fault(port):
    luck = Random(1)
    frames = b"\x01\x81\0\0\0\0v\x89\x80\0\0\0\0\x80\x82\0\0\0\0\xc3\xa9\x88\x82\0\0\0\0\x03\xe8"
    samples = [
        request(port, "/echo.js", accept_encoding="gzip", accept_language="gu, en;q=0.5") * 2,
        request(port, "/", "HEAD", expect="100-continue", **HANDSHAKE) + request(port, "/", "CONNECT"),
        request(port, "/socket", **HANDSHAKE) + frames,
        request(
            port,
            "/poll/open",
            "POST",
            b"2\r\n{}\r\n0\r\n\r\n",
            content_length=None,
            transfer_encoding="chunked",
        ),
        request(port, "/poll/write", "POST", b'{"key": "k\\u00e9", "count": 0, "line": "m1"}'),
    ]
    for _ in range(600):
        data = bytearray(luck.choice(samples))
        for _ in range(luck.randrange(4)):
            place = luck.randrange(1, len(data))
            data[place : place + luck.randrange(3)] = luck.randbytes(luck.randrange(3))
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(data)
        writer.write_eof()
        with suppress(ConnectionError):
            await reader.read()
        writer.close()
    assert (await fetch(port)).status == 200


async def test_a_first_visit_is_answered_however_long_the_site_takes_to_load(serve_page, monkeypatch):
    load = Service._make_site
    monkeypatch.setattr(raw_limits, "PING_SECONDS", 0.05)
    monkeypatch.setattr(raw_limits, "HELLO_SECONDS", 0.2)
    monkeypatch.setattr(Service, "_make_site", lambda *arguments: time.sleep(0.5) or load(*arguments))
    answer = await everything_after((await serve_page()).port, b"GET / HTTP/1.0\r\nHost: localhost\r\n\r\n")
    assert answer.startswith(b"HTTP/1.1 200")
