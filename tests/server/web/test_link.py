"""A link behaves the same on a WebSocket and when it is polled."""

import asyncio
import select
import sys

import pytest

from mendikot_server.web import limits
from tests.support.callers import PollingPage, SocketPage, eventually, fetch, greeted, read_answer, request


@pytest.fixture(params=[SocketPage, PollingPage])
def page_kind(request):
    return request.param


async def rest(page):
    lines = []
    while (line := await page.read()) is not None:
        lines.append(line)
    return [line for line in lines if line != "?"]


async def test_no_header_changes_a_pages_address(port, page_kind, handlers):
    await greeted(await page_kind().open(port, x_forwarded_for="192.0.2.7", forwarded="for=192.0.2.7"))
    await eventually(lambda: handlers)
    assert handlers[0].link.address == "127.0.0.1"


async def test_messages_go_both_ways_and_the_last_is_delivered(port, page_kind, handlers):
    page = await greeted(await page_kind().open(port, accept_language="gu, en;q=0.5"))
    for line in ('m"who"', "?", 'm"મેંડીકોટ"', 'm"bye"'):
        await page.write(line)
    who = f'm["127.0.0.1", true, "127.0.0.1:{port}", ["gu", "en"]]'
    assert await rest(page) == [who, "!", 'm"મેંડીકોટ"', 'm"bye"']
    await eventually(lambda: handlers[0].endings == 1)


@pytest.mark.parametrize("first", ["vOlder", 'm"hello"', "?", ""])
async def test_a_page_of_another_version_gets_no_handler(port, page_kind, handlers, first):
    page = await page_kind().open(port)
    await page.read()
    await page.write(first)
    assert await rest(page) == [] and handlers == []


async def test_the_handler_hears_once_that_the_page_left(port, page_kind, handlers):
    await (await greeted(await page_kind().open(port))).close()
    await eventually(lambda: handlers and handlers[0].endings)
    handlers[0].link.send("1")
    handlers[0].link.close()
    await asyncio.sleep(0.01)
    assert handlers[0].endings == 1


async def test_the_handler_hears_that_the_server_stops(serve_page, page_kind, handlers):
    await greeted(await page_kind().open((await serve_page()).port))
    await eventually(lambda: handlers)
    await serve_page.stop()
    assert handlers[0].endings == 1


async def test_answered_pings_keep_a_link_and_silence_ends_it(port, page_kind, handlers, monkeypatch):
    monkeypatch.setattr(limits, "PING_SECONDS", 0.1)
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 0.7)
    page = await greeted(await page_kind().open(port))
    for _ in range(9):
        assert await page.read() == "?"
        await page.write("!")
    assert await rest(page) == [] and handlers[0].heard == []
    await eventually(lambda: handlers[0].endings)


async def test_an_oversized_message_ends_the_link(port, page_kind, handlers):
    page = await greeted(await page_kind().open(port))
    await page.write("m" * limits.MAX_MESSAGE_BYTES)
    assert await page.read() == "m" * limits.MAX_MESSAGE_BYTES
    await page.write("m" * (limits.MAX_MESSAGE_BYTES + 1))
    await eventually(lambda: handlers and handlers[0].endings)
    assert len(handlers[0].heard) == 1


async def test_a_flood_ends_the_link(port, page_kind, handlers, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_PER_SECOND", 0.001)
    monkeypatch.setattr(limits, "MESSAGE_BURST", 5)
    page = await greeted(await page_kind().open(port))
    for _ in range(10):
        await page.write("m1")
    await eventually(lambda: handlers and handlers[0].endings)
    assert len(handlers[0].heard) == 4


async def test_a_page_that_does_not_read_is_dropped(port, page_kind, handlers):
    await greeted(await page_kind().open(port))
    await eventually(lambda: handlers)
    for _ in range(300):
        handlers[0].link.send("1" * 100_000)
    await asyncio.sleep(0.05)
    assert handlers[0].endings == 1


async def test_a_handlers_fault_ends_only_its_own_link(serve_page, page_kind, caplog):
    port = (await serve_page()).port
    other, page = await greeted(await SocketPage().open(port)), await greeted(await page_kind().open(port))
    await page.write('m"fault"')
    assert await rest(page) == [] and "asked for" in caplog.text
    await other.write('m"bye"')
    assert await rest(other) == ['m"bye"']


async def test_a_socket_takes_text_in_pieces_but_nothing_binary(port):
    page = await greeted(await SocketPage().open(port))
    await page.write(['m"one', ' two"'])
    assert await page.read() == 'm"one two"'
    await page.write(b"m1")
    assert await rest(page) == [] and page.socket.close_code == 1003


async def test_a_socket_is_written_to_before_send_returns(port, handlers):
    page = await greeted(await SocketPage().open(port))
    await eventually(lambda: handlers)
    handlers[0].link.send("1")
    assert select.select([page.socket.transport.get_extra_info("socket")], [], [], 20)[0]
    await page.close()


async def test_a_socket_outlives_the_limits_on_a_request(port, monkeypatch):
    await fetch(port)
    monkeypatch.setattr(limits, "REQUEST_SECONDS", 0.3)
    page = await greeted(await SocketPage().open(port))
    for _ in range(10):
        await asyncio.sleep(0.05)
        await page.write("m" * 5000)
        assert await page.read() == "m" * 5000
    await page.close()


async def test_a_sockets_own_pings_are_answered_and_count_towards_the_rate(port, handlers, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_PER_SECOND", 0.001)
    monkeypatch.setattr(limits, "MESSAGE_BURST", 2)
    page = await greeted(await SocketPage().open(port))
    await (await page.socket.ping())
    await page.write("m1")
    assert await rest(page) == [] and handlers[0].heard == []


async def test_the_event_loop_has_a_turn_between_messages_that_came_together(port, handlers):
    def receive(text):
        order.append(text)
        asyncio.get_running_loop().call_soon(order.append, "another table")

    order, page = [], await greeted(await SocketPage().open(port))
    await eventually(lambda: handlers)
    handlers[0].receive = receive
    page.socket.transport.write(b"\x81\x82\0\0\0\0m1" * 50)
    await eventually(lambda: len(order) == 100)
    assert order == ["1", "another table"] * 50


@pytest.mark.parametrize("verb", ["read", "write"])
async def test_a_repeated_request_ends_a_polled_link(port, handlers, verb):
    page = await greeted(await PollingPage().open(port))
    assert (await page.post(verb, count=0, line="m1")).status == 410
    await eventually(lambda: handlers[0].endings)
    assert handlers[0].heard == []


async def test_a_polled_link_needs_its_key_in_a_posted_body(port, handlers):
    page = await greeted(await PollingPage().open(port))
    assert (await page.post("close", key="guess")).status == 410
    assert (await fetch(port, "/poll/close", "GET", f'{{"key": "{page.key}"}}'.encode())).status == 404
    assert (await fetch(port, f"/poll/close?key={page.key}", "POST")).status == 400
    assert handlers[0].endings == 0


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has only one loopback address")
async def test_a_polled_links_key_works_only_from_the_address_that_got_it(port, handlers):
    page = await greeted(await PollingPage().open(port))
    reader, writer = await asyncio.open_connection("127.0.0.1", port, local_addr=("127.0.0.2", 0))
    writer.write(request(port, "/poll/close", "POST", f'{{"key": "{page.key}"}}'.encode()))
    assert (await read_answer(reader)).status == 410 and not handlers[0].link.closed
    writer.close()
