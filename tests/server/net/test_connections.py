"""Real sockets: the order of a conversation, its limits, and peers that misbehave."""

import asyncio
import socket

import msgpack
import pytest

from mendikot_protocol import VERSION, limits
from mendikot_protocol import requests as ask
from mendikot_protocol.codec import encode
from mendikot_protocol.framing import frame
from mendikot_protocol.replies import Bye, Ping, Refused, Said, State, Tables, Welcome


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
def join(server, dial):
    async def join(name="Asha", **fields):
        return await (await dial(server)).join(name, **fields)

    return join


async def test_a_conversation_sent_one_byte_at_a_time(server, dial):
    peer = await dial(server)
    for byte in encode(ask.Hello(VERSION)) + encode(ask.Join("Asha")):
        peer.send(bytes([byte]))
        await asyncio.sleep(0)
    assert (await peer.expect(State)).table.seats[0].name == "Asha"


async def test_a_request_out_of_its_place_is_refused_and_the_conversation_goes_on(server, dial):
    peer = await dial(server)
    assert await peer.code(ask.Join("Asha")) == await peer.code(ask.Start()) == "not_now"
    assert await peer.code(frame(msgpack.packb({"type": "sing"}))) == "unknown_type"
    assert await peer.code(frame(msgpack.packb({"type": "hello", "version": "1"}))) == "bad_value"
    await peer.join()
    assert await peer.code(ask.Hello(VERSION)) == await peer.code(ask.Join("Ravi")) == "not_now"


@pytest.mark.parametrize("hello", [ask.Hello(0), ask.Hello(VERSION + 1), ask.Hello(VERSION + 2, VERSION + 1)])
async def test_with_no_version_in_common_the_server_names_its_own(server, dial, hello):
    peer = await dial(server)
    peer.send(hello)
    assert await peer.expect(Bye) == Bye("wrong_version", VERSION)


async def test_a_newer_client_that_still_speaks_this_version_is_welcome(server, dial):
    peer = await dial(server)
    peer.send(ask.Hello(VERSION + 1, VERSION))
    assert (await peer.expect(Welcome)).version == VERSION


@pytest.mark.parametrize(
    ("sent", "code"),
    [
        ((limits.MAX_REQUEST_BYTES + 1).to_bytes(4, "big"), "too_large"),
        (b"GET / HTTP/1.1\r\n\r\n", "too_large"),
        (frame(b"\xc1"), "bad_message"),
        (frame(b"\x91" * limits.MAX_REQUEST_BYTES), "bad_message"),
        (encode(ask.Pong()) * 20 * limits.MESSAGE_BURST, "too_fast"),
    ],
    ids=["long", "a browser", "noise", "deep", "a flood"],
)
async def test_past_a_limit_comes_a_bye_and_the_table_plays_on(join, sent, code):
    asha, rowdy = await join(), await join("Rowdy", watch=True)
    await asha.start()
    assert await rowdy.code(sent) == code
    assert await rowdy.reader.read() == b""
    await asha.move()
    assert asha.state.table.onlookers == ()


async def test_a_bye_is_not_lost_to_a_reset_when_the_peer_is_still_sending(server, dial):
    peer = await dial(server)
    assert await peer.code(b"\xff" * 500_000) == "too_large"
    assert await peer.reader.read() == b""


async def test_one_peers_backlog_is_all_served_but_holds_up_nobody(join, monkeypatch):
    monkeypatch.setattr("mendikot_server.net.tcp._TURN_SECONDS", 0)
    asha, busy = await join(), await join("Busy")
    busy.send(*[ask.ListTables()] * 50, ask.Chat("last"))
    busy.writer.write_eof()
    asha.send(ask.Chat("first"))
    assert [(await asha.expect(Said)).text for _ in range(2)] == ["first", "last"]


async def test_moves_do_not_count_towards_the_rate(join, monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BURST", 6)
    monkeypatch.setattr(limits, "MESSAGES_PER_SECOND", 1)
    asha = await join()
    await asha.start()
    while not asha.state.view.is_over:
        await asha.move()
    assert len(asha.state.view.tricks) == 13


@pytest.mark.parametrize("sent", [encode(ask.Hello(VERSION)), b"\0\0\0\x09\x81"], ids=["hello", "half"])
async def test_a_peer_that_does_not_join_in_time_is_dropped(server, dial, monkeypatch, sent):
    monkeypatch.setattr(limits, "HELLO_SECONDS", 0.05)
    monkeypatch.setattr(limits, "PING_SECONDS", 0.05)
    assert await (await dial(server)).code(sent) == "timed_out"


async def test_a_peer_is_pinged_and_dropped_when_it_is_silent(join, monkeypatch):
    monkeypatch.setattr(limits, "PING_SECONDS", 0.02)
    asha = await join()
    await asha.expect(Ping)
    monkeypatch.setattr(limits, "SILENCE_SECONDS", 0.1)
    assert (await asha.reader.read()).endswith(encode(Bye("timed_out", VERSION)))


async def test_a_peer_that_never_reads_holds_up_nobody_is_dropped_and_can_return(server, join, monkeypatch):
    for name in ("MESSAGE_BURST", "CHAT_BURST", "SILENCE_SECONDS"):
        monkeypatch.setattr(limits, name, 10**6)
    asha, stalled = await join(), await join("Stalled")
    stalled.writer.transport.pause_reading()
    while len(server.admission.peers) == 2:
        asha.send(*[ask.Chat("🂡" * limits.MAX_CHAT_LENGTH)] * 50, ask.ListTables())
        await asha.expect(Tables)
    assert (await join(token=stalled.joined.token)).state.seat == 1


async def test_past_the_limit_of_connections_until_one_goes(server, join, dial, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 2)
    asha, ravi = await join(), await join("Ravi")
    assert await (await dial(server)).code(ask.Hello(VERSION)) == "server_full"
    ravi.hang_up()
    await asha.expect(State, lambda state: state.table.seats[1].away is not None)
    assert (await join("Dev")).state.seat == 2


async def test_a_token_wins_over_a_frozen_connection_at_once(join):
    frozen = await join()
    await frozen.start()
    fresh = await join("Any name", token=frozen.joined.token)
    assert (fresh.state.view, fresh.state.table.seats[0].name) == (frozen.state.view, "Asha")
    assert await frozen.code(frozen.next_move()) == "replaced"
    await fresh.move()


async def test_a_retry_displaces_only_its_own_clients_older_connection(server, join, dial):
    first = await join(client="one")
    retry = {"token": first.joined.token, "replace": False}
    held_up, other = await dial(server), await dial(server)
    assert (
        await other.code(ask.Hello(VERSION), ask.Join("Asha", client="two", **retry)) == "already_connected"
    )
    await join(client="one", **retry)
    assert await first.code() == "replaced"
    assert (
        await held_up.code(ask.Hello(VERSION), ask.Join("Asha", client="one", **retry)) == "already_connected"
    )


async def test_names_and_chat_have_limits(server, dial):
    peer = await dial(server)
    peer.send(ask.Hello(VERSION))
    for name in ("", " \x1b\u202e", "x" * (limits.MAX_NAME_LENGTH + 1)):
        assert await peer.code(ask.Join(name)) == "bad_name"
    peer.send(ask.Join("\x1b[1m આશા\u202e"))
    assert (await peer.expect(State)).table.seats[0].name == "[1m આશા"
    assert await peer.code(ask.Chat("x" * (limits.MAX_CHAT_LENGTH + 1))) == "too_long"
    assert await peer.code(ask.Chat("\x07")) == "bad_value"
    peer.send(*[ask.Chat("hi")] * 3 * limits.CHAT_BURST)
    assert await peer.expect(Refused) == Refused("slow_down", "chat")


async def test_small_frames_are_sent_at_once(server, join):
    await join()
    (connection,) = server.admission.peers
    assert connection._transport.get_extra_info("socket").getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


async def test_a_listener_that_closes_as_on_windows_is_opened_again(serve, dial, monkeypatch):
    monkeypatch.setattr("mendikot_server.service._WATCH_LISTENER_SECONDS", 0.01)
    server = await serve()
    server._server.close()
    while not server._server.is_serving():
        await asyncio.sleep(0.01)
    assert (await (await dial(server)).join()).state.seat == 0
