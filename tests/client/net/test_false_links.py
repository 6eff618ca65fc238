"""A terminal's token goes to the server that issued it, at any link, and to no other."""

import asyncio
import hashlib
import hmac
from contextlib import asynccontextmanager, suppress

import pytest
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from mendikot_client.client import Client
from mendikot_client.net import tcp
from mendikot_client.net.address import Address, Link
from mendikot_client.net.websocket import SocketTransport
from mendikot_player.core.errors import TurnedAwayError
from mendikot_player.core.session.connection import Endpoint
from mendikot_player.people.signing import Named, set_aside_token
from mendikot_protocol import VERSION, replies, requests
from mendikot_protocol.codec import decode_request, encode
from mendikot_protocol.framing import HEADER_BYTES
from mendikot_server.people.owner import owner_key
from mendikot_server.service import Service
from mendikot_server.settings import Settings
from tests.support.devices import until
from tests.support.far import URL, FarPeer
from tests.support.peer import Peer
from tests.support.scripted import memory_device
from tests.support.seats import Person
from tests.support.tls import over_tls, serving
from tests.support.wifi import Wifi, listening

pytestmark = pytest.mark.usefixtures("trusted")

NO, YES = 0, 1


class Laptop:
    def __init__(self, folder, server):
        self.device, self._folder, self._server = memory_device(), folder, server

    def token(self, name="Ravi"):
        return self.device.profile.seat_token(self._server, name)

    async def visit(self, place, *answers, names=("Ravi",), **options):
        """Come as the command does, and give the names in the lobby's seats."""
        person = Person(*answers)
        client = Client(person, self.device, self._folder, names, discover=False, **options)
        visit = asyncio.create_task(client.join(place))
        await until(lambda: person.table or visit.done())
        seated = person.table and [seat.name for seat in person.body.seats]
        visit.cancel()
        with suppress(asyncio.CancelledError):
            await visit
        assert not person.answers
        return seated


def server(folder, url=URL):
    database = folder / "hosted.sqlite"
    return Service(
        Settings(database=database, bind="127.0.0.1", port=0, password="chai", public_url=url, public_port=0)
    )


@asynccontextmanager
async def behind_a_tunnel(certificate, folder):
    """The link is new each time."""

    async def carry(reader, writer):
        await Wifi(("127.0.0.1", service.door.port)).carry(reader, writer)

    async with over_tls(certificate, carry) as link, server(folder, link.url) as service:
        yield service, link


@asynccontextmanager
async def false_link(certificate, connect):
    """Yield a link that passes each request on to the real server, and a list of those requests."""
    heard = []

    async def relay(socket):
        real = await connect()
        with suppress(ConnectionClosed):
            async for frame in socket:
                heard.append(request := decode_request(frame[HEADER_BYTES:]))
                real.send(request)
                await socket.send(encode(await real.expect()))
        real.hang_up()

    async with serve(relay, "127.0.0.1", 0, ssl=serving(certificate)) as false:
        yield Link(f"127.0.0.1:{false.sockets[0].getsockname()[1]}"), heard


def at_home(service):
    return Address("127.0.0.1", service.port)


def kinds(heard):
    return {type(request) for request in heard}


async def remove_device(service, folder, token):
    owner = await (await Peer.connect(service.port)).join("Asha", key=owner_key(folder), sit=False)
    owner.send(requests.RemoveDevice(token.person))
    await owner.expect(replies.Family)
    owner.hang_up()


@pytest.fixture
async def laptop(tmp_path):
    """Ravi and Nani have played on it at home, where it learnt the password."""
    async with server(tmp_path) as service:
        laptop = Laptop(tmp_path / "laptop", service.server_id)
        await laptop.visit(at_home(service), names=("Ravi", "Nani"), password="chai")
    return laptop


async def test_each_new_link_of_the_real_server_leads_to_the_same_person(laptop, certificate, tmp_path):
    token = laptop.token().token
    for _ in range(2):
        async with behind_a_tunnel(certificate, tmp_path) as (_, link):
            assert "Ravi" in await laptop.visit(link)
    assert laptop.token().token == token


@pytest.mark.parametrize("port", ["public", "plain"])
async def test_a_false_link_that_relays_to_the_real_server_gets_nothing(laptop, certificate, tmp_path, port):
    def connect():
        return FarPeer.connect(service.door.port) if port == "public" else Peer.connect(service.port)

    token = laptop.token()
    async with server(tmp_path) as service, false_link(certificate, connect) as (link, heard):
        for answers, options in ([NO], {}), ([NO], {"names": (), "watch": True}), ([], {"scripted": True}):
            with pytest.raises(TurnedAwayError, match="Either the link is false"):
                await laptop.visit(link, *answers, **options)
        endpoint = Endpoint(SocketTransport(link, "en"), service.server_id, laptop.device.profile)
        with pytest.raises(TurnedAwayError, match="Either the link is false"):
            await set_aside_token(endpoint, Named("Ravi", same_as=1))
    assert kinds(heard) == {requests.Hello, requests.Prove}
    assert len({request.nonce for request in heard if isinstance(request, requests.Prove)}) == 4
    assert (laptop.token(), laptop.device.profile.links()) == (token, [])


async def test_a_yes_to_a_false_link_gives_it_neither_token_nor_password(laptop, certificate, tmp_path):
    async with (
        server(tmp_path) as service,
        false_link(certificate, lambda: FarPeer.connect(service.door.port)) as (link, heard),
    ):
        with pytest.raises(TurnedAwayError, match="invitation"):
            await laptop.visit(link, YES)
    assert (type(heard[-1]), heard[-1].token, heard[-1].password) == (requests.Join, None, None)


async def test_a_plain_address_outside_the_home_must_prove_itself_too(laptop, tmp_path, monkeypatch):
    async def relay(reader, writer):
        real = await FarPeer.connect(service.door.port)
        while header := await reader.read(HEADER_BYTES):
            heard.append(decode_request(await reader.readexactly(int.from_bytes(header, "big"))))
            real.send(heard[-1])
            writer.write(encode(await real.expect()))
        real.hang_up()

    monkeypatch.setattr(tcp, "is_at_home", lambda _: False)
    heard = []
    async with server(tmp_path) as service, listening(relay) as false:
        with pytest.raises(TurnedAwayError, match="Either the link is false"):
            await laptop.visit(false, NO)
        assert kinds(heard) == {requests.Hello, requests.Prove}
        assert "Ravi" in await laptop.visit(at_home(service))


async def test_removed_devices_come_back_by_a_link_that_stands(laptop, certificate, tmp_path):
    old = [laptop.token(name) for name in ("Ravi", "Nani")]
    async with behind_a_tunnel(certificate, tmp_path) as (service, link):
        for token in old:
            await remove_device(service, tmp_path, token)
        # The second and third answers are to "Are you Ravi?" and "Are you Nani?".
        await laptop.visit(link._replace(key=service.invite_anyone()), YES, YES, YES, names=("Ravi", "Nani"))
    assert not {laptop.token(name).token for name in ("Ravi", "Nani")} & {token.token for token in old}


async def test_a_proof_is_as_documented_and_is_given_once_for_any_device(laptop, tmp_path):
    device, secret = laptop.token().token.split(".")
    right = hmac.new(hashlib.sha256(secret.encode()).digest(), f"{URL}\nnonce".encode(), "sha256").hexdigest()
    async with server(tmp_path) as service:
        for asked in int(device), int(device) + 1:
            peer = await FarPeer.connect(service.door.port)
            peer.send(requests.Hello(VERSION), prove := requests.Prove(asked, "nonce"))
            proof = (await peer.expect(replies.Proof)).proof
            assert (len(proof), proof == right) == (len(right), asked == int(device))
            assert await peer.code(prove) == "not_now"
            peer.hang_up()
