"""A link behaves the same over either carrier."""

import asyncio

import pytest

from mendikot_server.web import limits
from tests.server.web.callers import PollingPage, SocketPage, eventually, fetch, greeted


@pytest.fixture(params=[SocketPage, PollingPage])
def carrier(request):
    return request.param()


async def rest(page):
    lines = []
    while (line := await page.read()) is not None:
        lines.append(line)
    return [line for line in lines if line != "?"]


async def test_messages_go_both_ways_and_the_last_is_delivered(port, carrier, handlers):
    page = await greeted(await carrier.open(port, accept_language="gu, en;q=0.5"))
    for line in ('m"who"', "?", 'm"મેંડીકોટ"', 'm"bye"'):
        await page.write(line)
    who = f'm["127.0.0.1", true, "127.0.0.1:{port}", ["gu", "en"]]'
    assert await rest(page) == [who, "!", 'm"મેંડીકોટ"', 'm"bye"']
    await eventually(lambda: handlers[0].endings == 1)


@pytest.mark.parametrize("first", ["vOlder", 'm"hello"', "?", ""])
async def test_a_page_of_another_version_gets_no_handler(port, carrier, handlers, first):
    page = await carrier.open(port)
    await page.read()
    await page.write(first)
    assert await rest(page) == [] and handlers == []


async def test_the_handler_hears_once_that_the_page_left(port, carrier, handlers):
    await (await greeted(await carrier.open(port))).close()
    await eventually(lambda: handlers and handlers[0].endings)
    handlers[0].link.send("1")
    handlers[0].link.close()
    await asyncio.sleep(0.01)
    assert handlers[0].endings == 1


async def test_the_handler_hears_that_the_server_stops(serve_page, carrier, handlers):
    await greeted(await carrier.open((await serve_page()).port))
    await eventually(lambda: handlers)
    await serve_page.stop()
    assert handlers[0].endings == 1


async def test_answered_pings_keep_a_link_and_silence_ends_it(port, carrier, handlers, monkeypatch):
    monkeypatch.setattr(limits, "PING_SECONDS", 0.1)
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 0.7)
    page = await greeted(await carrier.open(port))
    for _ in range(9):
        assert await page.read() == "?"
        await page.write("!")
    assert await rest(page) == [] and handlers[0].heard == []
    await eventually(lambda: handlers[0].endings)


async def test_an_oversized_message_ends_the_link(port, carrier, handlers):
    page = await greeted(await carrier.open(port))
    await page.write("m" * limits.MAX_MESSAGE_BYTES)
    await page.write("m" * (limits.MAX_MESSAGE_BYTES + 1))
    await eventually(lambda: handlers and handlers[0].endings)
    assert all(len(text) < limits.MAX_MESSAGE_BYTES for text in handlers[0].heard)


async def test_a_flood_ends_the_link(port, carrier, handlers, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGES_PER_SECOND", 0.001)
    monkeypatch.setattr(limits, "MESSAGE_BURST", 5)
    page = await greeted(await carrier.open(port))
    for _ in range(10):
        await page.write("m1")
    await eventually(lambda: handlers and handlers[0].endings)
    assert len(handlers[0].heard) == 4


async def test_a_page_that_does_not_read_is_dropped(port, carrier, handlers):
    await greeted(await carrier.open(port))
    await eventually(lambda: handlers)
    for _ in range(300):
        handlers[0].link.send("1" * 100_000)
    await asyncio.sleep(0.05)
    assert handlers[0].endings == 1


async def test_a_handlers_fault_ends_only_its_own_link(serve_page, carrier, caplog):
    port = (await serve_page()).port
    other, page = await greeted(await SocketPage().open(port)), await greeted(await carrier.open(port))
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
