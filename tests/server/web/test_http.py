import asyncio
import gc
import gzip
import logging
from contextlib import suppress
from itertools import product
from random import Random

import pytest

from mendikot_server.web import limits
from mendikot_server.web.files import Files
from tests.support.callers import everything_after, fetch, read_answer, request

HANDSHAKE = {
    "upgrade": "websocket",
    "connection": "Upgrade",
    "sec_websocket_key": "bWVuZGlrb3QgbWVuZGlrbw==",
    "sec_websocket_version": 13,
}


async def test_a_file_is_compressed_revalidated_and_under_a_strict_policy(port):
    plain = await fetch(port, "/connection.js", accept_encoding="gzip;q=0")
    packed = await fetch(port, "/connection.js", accept_encoding="br, gzip")
    assert gzip.decompress(packed.body) == plain.body and b"{{version}}" not in plain.body
    assert plain.headers["content-type"].startswith("text/javascript")
    assert plain.headers["cache-control"] == "no-cache"
    for path in ("/", "/connection.js", "/favicon.svg"):
        policy = (await fetch(port, path)).headers["content-security-policy"]
        assert (
            "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        )
        assert ("script-src 'self'" in policy) == (path == "/")
    assert (await fetch(port, "/connection.js", if_none_match=plain.headers["etag"])).status == 304
    assert (await fetch(port, "/connection.js", if_none_match='W/"older"')).status == 200


async def test_a_script_is_served_without_the_comments_that_begin_its_lines(serve_page, static):
    source = '// Why.\n/**\n * @type {1}\n */\nf(\n  /** @type {2} */ (a),\n  "b // c /* d */",\n);\n'
    (static / "some.js").write_text(source)
    assert (await fetch((await serve_page()).port, "/some.js")).body == b'f(\n(a),\n"b // c /* d */",\n);\n'


def test_the_version_follows_the_files(static):
    first = Files(static).version
    assert Files(static).version == first
    (static / "drawings/cards.css").write_text("")
    assert Files(static).version != first


async def test_files_in_folders_are_served(serve_page, static):
    (static / "lobby").mkdir()
    (static / "lobby/seats.css").write_text("main{top:0}")
    port = (await serve_page()).port
    assert (await fetch(port, "/lobby/seats.css")).body == b"main{top:0}"
    assert (await fetch(port, "/lobby/")).status == 404


async def test_no_answer_names_a_library_or_sets_a_cookie(port):
    answers = [
        await fetch(port),
        await fetch(port, "/none"),
        await fetch(port, "/socket", **HANDSHAKE),
        await fetch(port, "/poll/open", "POST"),
        await fetch(port, "/a b"),
    ]
    assert [answer.status for answer in answers] == [200, 404, 101, 200, 400]
    for answer in answers:
        assert (
            answer.headers["server"] == "Mendikot" and answer.headers["x-content-type-options"] == "nosniff"
        )
        assert "set-cookie" not in answer.headers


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
    assert (await everything_after(server.port, b"GET / HTTP/1.0\r\n\r\n")).startswith(b"HTTP/1.0 403")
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
    assert (await fetch(port, cookie="x" * (limits.MAX_HEADER_BYTES - 200))).status == 200
    assert (await fetch(port, cookie="x" * 2 * limits.MAX_HEADER_BYTES)).status == 431
    assert (await fetch(port, **{f"x{number}": "x" * 1000 for number in range(17)})).status == 431
    assert (await fetch(port, "/" + "x" * limits.MAX_HEADER_BYTES)).status == 431
    assert (await fetch(port, "/poll/write", "POST", b"x" * limits.MAX_BODY_BYTES)).status == 400
    assert (await fetch(port, "/poll/write", "POST", b"x" * (limits.MAX_BODY_BYTES + 1))).status == 413


async def test_a_request_or_message_that_never_ends_is_cut_off(port, monkeypatch):
    for name in ("REQUEST_SECONDS", "SILENCE_SECONDS"):
        monkeypatch.setattr(limits, name, 1000)
    many_headers = b"GET / HTTP/1.1\r\n" + (b"x: " + b"x" * 1000 + b"\r\n") * 40
    assert await everything_after(port, many_headers) == b""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(request(port, "/socket", **HANDSHAKE))
    assert (await read_answer(reader)).status == 101
    writer.write(b"\x01\x80\0\0\0\0" + b"\0\x80\0\0\0\0" * 10_000)  # a message in empty pieces
    with suppress(ConnectionError):
        await reader.read()
    writer.close()


async def test_one_connection_may_bring_any_number_of_requests_in_turn(port):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    for _ in range(10):
        writer.write(request(port, cookie="x" * 10_000))
        assert (await read_answer(reader)).status == 200
    writer.close()


async def test_a_compressed_body_is_not_unpacked(port):
    body = gzip.compress(b'{"key": "guess"}')
    assert (await fetch(port, "/poll/close", "POST", body, content_encoding="gzip")).status == 400


async def test_a_slow_or_idle_connection_is_closed(port, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.05)
    assert await everything_after(port, b"GET / HT") == b""
    assert await everything_after(port, request(port, "/poll/write", "POST", content_length=9)) == b""
    assert (await everything_after(port, request(port))).startswith(b"HTTP/1.1 200")


async def test_a_flood_of_requests_is_slowed(port, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_PER_SECOND", 0.001)
    monkeypatch.setattr(limits, "REQUEST_BURST", 3)
    assert [(await fetch(port)).status for _ in range(4)] == [200, 200, 200, 429]


@pytest.mark.parametrize("whose", ["", "_PER_ADDRESS"])
async def test_there_are_only_so_many_connections_and_links(port, from_afar, monkeypatch, whose):
    monkeypatch.setattr(limits, f"MAX_LINKS{whose}", 2)
    assert [(await fetch(port, "/poll/open", "POST")).status for _ in range(3)] == [200, 200, 503]
    assert (await fetch(port, "/socket", **HANDSHAKE)).status == 503
    monkeypatch.setattr(limits, f"MAX_CONNECTIONS{whose}", 2)
    held = []
    for _ in range(2):
        await asyncio.sleep(0.05)  # the server sees the earlier connections end
        held.append(await asyncio.open_connection("127.0.0.1", port))
        held[-1][1].write(request(port))
        assert (await read_answer(held[-1][0])).status == 200
    assert await everything_after(port, request(port)) == b""
    for _, writer in held:
        writer.close()


async def test_a_fault_of_our_own_is_logged_and_not_shown(serve_page, monkeypatch, caplog):
    monkeypatch.setattr(Files, "answer", lambda *_: {}["secret"])
    answer = await fetch((await serve_page()).port)
    assert answer.status == 500 and b"secret" not in answer.body
    assert [record.name for record in caplog.records] == ["mendikot_server.web.connection"]


async def test_mangled_requests_leave_nothing_in_the_log(port, monkeypatch, caplog):
    for name in ("REQUEST_SECONDS", "PING_SECONDS", "SILENCE_SECONDS", "LINGER_SECONDS"):
        monkeypatch.setattr(limits, name, 0.1)
    caplog.set_level(logging.INFO)
    luck = Random(1)
    frames = b"\x01\x81\0\0\0\0v\x89\x80\0\0\0\0\x80\x82\0\0\0\0\xc3\xa9\x88\x82\0\0\0\0\x03\xe8"
    samples = [
        request(port, "/echo.js", accept_encoding="gzip", accept_language="gu, en;q=0.5") * 2,
        request(port, "/", "HEAD", expect="100-continue", **HANDSHAKE) + request(port, "/", "CONNECT"),
        request(port, "/socket", sec_websocket_protocol="chat", **HANDSHAKE) + frames,
        request(port, "http://[::1]:80/echo.js?a=%41#b") + request(port, "*", "OPTIONS"),
        request(port, "localhost:80", "CONNECT"),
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

    def mangled():
        data = bytearray(luck.choice(samples))
        for _ in range(luck.randrange(4)):
            place = luck.randrange(1, len(data))
            data[place : place + luck.randrange(3)] = luck.randbytes(luck.randrange(3))
        return data

    for _ in range(6):
        await asyncio.gather(*(everything_after(port, mangled()) for _ in range(100)))
    for url in ("http://xn--a/", "http://[::1]@/"):
        await everything_after(port, request(port, url))
    assert (await fetch(port)).status == 200
    gc.collect()  # asyncio reports a failed task only when it is freed
    assert caplog.messages == []


async def test_a_browser_that_leaves_at_any_point_leaves_nothing_in_the_log(port, caplog):
    await fetch(port)
    for whole in (request(port, "/socket", **HANDSHAKE), request(port, "/poll/open", "POST", b"{}")):
        for data, turns in product((whole, whole[:-1]), range(10)):
            _, writer = await asyncio.open_connection("127.0.0.1", port)
            writer.write(data)
            for _ in range(turns):
                await asyncio.sleep(0)
            writer.transport.abort()
    assert (await fetch(port)).status == 200
    assert caplog.messages == []
