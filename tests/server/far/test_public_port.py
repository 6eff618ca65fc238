"""The public port, as a proxy reaches it."""

import asyncio
import json

import pytest
from websockets.exceptions import InvalidStatus

from mendikot_command.flags import FlagError
from mendikot_protocol import VERSION, limits, replies, requests
from mendikot_protocol.codec import encode
from mendikot_server.far import budget, strangers
from mendikot_server.far.flags import public_url
from mendikot_server.far.forwarded import forwarded_address
from mendikot_server.net.listener import ListenError
from mendikot_server.people.owner import owner_key
from mendikot_server.service import Service
from mendikot_server.settings import Settings
from tests.support.callers import fetch
from tests.support.far import FAR, NAME, URL, first_screen, through_proxy

HELLO = requests.Hello(VERSION)


def stored(kind, key):
    return {kind: json.dumps({"key": key})}


async def test_a_key_lets_a_guest_play_and_their_token_lets_them_back(serve, afar, dial):
    service = await serve(**FAR, password="mango")
    key = service.invite_anyone()
    asha = await (await dial(service)).join("Asha", password="mango")
    ravi = await (await afar(service)).join("Ravi", password=key)
    assert (ravi.joined.addresses, ravi.joined.join_key) == ((URL,), key)
    assert ravi.state.table.id == asha.state.table.id
    asha.send(requests.Start())
    await ravi.expect(replies.State, lambda state: state.view)
    again = await (await afar(service, address="198.51.100.9")).join("Ravi", token=ravi.joined.token)
    assert again.state.view.hand == ravi.state.view.hand and again.joined.join_key is None
    assert service.admission.join_key.encode() not in b"".join(ravi.heard + again.heard)


async def test_a_stranger_learns_nothing_and_writes_nothing(serve, afar, dial, tmp_path):
    service = await serve(**FAR, password="mango")
    await (await dial(service)).join("Asha", password="mango")
    service._context.set_password(None)
    changes = service._database.sql.total_changes
    guesses = [{}, {"password": "mango"}, {"token": "1.x"}, {"key": owner_key(tmp_path)}]
    for request in [
        *(requests.Join("Eve", **guess) for guess in [*guesses, {"watch": True}]),
        *(requests.GetRoster(**guess) for guess in guesses),
    ]:
        eve = await afar(service)
        eve.send(HELLO)
        assert await eve.expect() == replies.Welcome(VERSION, service.server_id, True, (), True)
        assert await eve.code(request) == "not_invited"
    for storage in {}, stored("join", "x" * 22), stored("owner", owner_key(tmp_path)):
        (message,) = await first_screen(service.door.port, storage, watch=True)
        assert message["type"] == "TurnedAway" and "Ask whoever invited you" in message["text"][0]
    assert service._database.sql.total_changes == changes


async def test_nobody_is_the_owner_there(service, afar, dial, tmp_path):
    key, owners = service.invite_anyone(), owner_key(tmp_path)
    asha = await (await dial(service)).join("Asha", key=owners)
    for fields in {"token": asha.joined.token}, {"password": key, "key": owners}:
        peer = await (await afar(service)).join("Asha", updates=True, **fields)
        assert not (await peer.expect(replies.You)).owner
        assert await peer.code(requests.GetFamily()) == "not_owner"
    at_home = await (await dial(service)).join("Asha", token=peer.joined.token)
    assert await at_home.code(requests.GetFamily()) == "not_owner"
    storage = stored("join", key) | stored("owner", owners) | stored(f"host/{service.server_id}", owners)
    *_, frame = await first_screen(service.door.port, storage, host=True)
    assert frame["screen"]["scene"]["type"] == "Entry"


async def test_each_forwarded_address_has_limits_of_its_own(service, afar, dial, monkeypatch):
    monkeypatch.setattr(limits, "MAX_CONNECTIONS_PER_ADDRESS", 1)
    monkeypatch.setattr(limits, "MAX_FAR_CONNECTIONS", 2)
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 1)
    key = service.invite_anyone()
    await (await afar(service)).join("Ravi", password=key)
    assert await (await afar(service, address="10.0.0.1, 203.0.113.7")).code() == "server_full"
    await (await afar(service, address="127.0.0.1")).join("Meena", password=key)
    assert await (await afar(service, address="203.0.113.8")).code() == "server_full"
    await (await dial(service)).join("Asha")


def test_a_forwarded_address_is_never_one_at_home_and_a_household_counts_once():
    assert forwarded_address("192.168.1.5") != "192.168.1.5"
    assert (
        forwarded_address("2001:db8::1")
        == forwarded_address("2001:db8::2")
        != forwarded_address("2001:db9::1")
    )
    assert forwarded_address("::ffff:203.0.113.7") == forwarded_address("203.0.113.7")
    assert forwarded_address("") == forwarded_address("203.0.113.7, nonsense")


async def test_idle_strangers_give_way_to_each_other_and_displace_no_guest(service, afar, monkeypatch):
    monkeypatch.setattr(strangers, "MAX_STRANGERS", 2)
    key = service.invite_anyone()
    ravi = await (await afar(service)).join("Ravi", password=key)
    first, *_ = [await afar(service, address=f"198.51.100.{n}") for n in range(3)]
    assert await first.code() == "server_full"
    await (await afar(service)).join("Meena", password=key)
    await ravi.expect(replies.State, lambda state: "Meena" in [seat.name for seat in state.table.seats])


async def test_strangers_have_a_budget_each_and_together_which_no_guest_needs(serve, afar, monkeypatch):
    for name, value in {
        "PER_SECOND": 0,
        "BURST": 8,
        "PER_ADDRESS_PER_SECOND": 0,
        "PER_ADDRESS_BURST": 3,
    }.items():
        monkeypatch.setattr(budget, name, value)
    service = await serve(**FAR)
    ravi = await (await afar(service)).join("Ravi", password=service.invite_anyone())

    async def statuses(*numbers):
        headers = [{"host": NAME, "x_forwarded_for": f"198.51.100.{number}"} for number in numbers]
        return [(await fetch(service.door.port, **one)).status for one in headers]

    assert await statuses(1, 1, 1, 1) == [200, 429, 429, 429]
    assert await statuses(2, 3, 4) == [200, 429, 429]
    await (await afar(service)).join("Ravi", token=ravi.joined.token)


async def test_frames_may_be_cut_anywhere_but_not_heaped_or_sent_as_text(service, afar):
    peer = await afar(service)
    both = encode(HELLO) + encode(requests.Join("Ravi", password=service.invite_anyone()))
    peer.send(both[:2], both[2:-1], both[-1:])
    await peer.expect(replies.State)
    assert await peer.code(encode(requests.Pong()) * 17) == "too_fast"
    assert await (await afar(service)).code(b"\xff" * 4) == "too_large"
    peer = await afar(service)
    await peer.socket.send("hello")
    await peer.reading
    assert peer.socket.close_code == 1003


async def test_the_page_is_served_for_https_and_to_no_other_website(service):
    answer = await fetch(service.door.port, host=NAME)
    assert answer.status == 200 and f"wss://{NAME}" in answer.headers["content-security-policy"]
    for path in "/play", "/socket":
        with pytest.raises(InvalidStatus, match="403"):
            await through_proxy(service.door.port, path, origin="https://elsewhere.example")


async def test_a_public_port_that_is_taken_is_named(service, serve, tmp_path):
    with pytest.raises(ListenError, match="--public-port"):
        await serve(public_url=URL, public_port=service.door.port, database=tmp_path / "other/hosted.sqlite")


def test_the_public_url_is_https_and_only_a_name():
    assert public_url(" HTTPS://Cards.Example.org:443 ") == URL
    assert public_url("https://[2001:db8::1]:8443/") == "https://[2001:db8::1]:8443/"
    for wrong in (
        "http://a.org",
        "a.org",
        "https://a.org/cards",
        "https://me@a.org",
        "https://a.org:99999",
        "",
    ):
        with pytest.raises(FlagError):
            public_url(wrong)


async def test_a_guest_in_a_match_is_told_that_the_server_is_stopping(tmp_path, afar, no_faults):
    async with Service(
        Settings(database=tmp_path / "hosted.sqlite", bind="127.0.0.1", port=0, **FAR)
    ) as service:
        ravi = await (await afar(service)).join("Ravi", password=service.invite_anyone())
        ravi.send(requests.Start())
        await ravi.expect(replies.State, lambda state: state.view)
        silent, writer = await asyncio.open_connection("127.0.0.1", service.door.port)
        await fetch(service.door.port, host=NAME)
    assert not service.admission.peers
    assert await ravi.code() == "stopping" and await silent.read() == b""
    writer.close()
