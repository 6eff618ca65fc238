"""Callers of the public port, who send what an HTTPS proxy would."""

import asyncio
import json
from contextlib import suppress

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from mendikot_protocol.codec import encode
from tests.support.peer import Peer

NAME = "cards.example.org"
URL = f"https://{NAME}/"
FAR = {"public_url": URL, "public_port": 0}  # settings


def key_of(link):
    return link.partition("#")[2]


async def through_proxy(port, path, address="203.0.113.7", host=NAME, **options):
    """A WebSocket to the public port on loopback. The name is only written in the request."""
    headers = {"X-Forwarded-For": address, "X-Forwarded-Proto": "https"}
    return await connect(
        f"ws://{host}{path}",
        host="127.0.0.1",
        port=port,
        additional_headers=headers,
        proxy=None,
        close_timeout=0,
        **options,
    )


class FarPeer(Peer):
    """A bare client, whose frames travel in WebSocket messages."""

    @classmethod
    async def connect(cls, port, **options):
        peer = cls(asyncio.StreamReader(), None)
        peer.socket, peer.heard = await through_proxy(port, "/play", **options), []
        peer.reading = asyncio.create_task(peer._read())
        return peer

    def send(self, *messages):
        for one in messages:
            with suppress(StopIteration, ConnectionClosed):  # it has no reason to wait
                self.socket.send(one if isinstance(one, bytes) else encode(one)).send(None)

    def hang_up(self):
        self.socket.transport.abort()

    async def _read(self):
        with suppress(ConnectionClosed):
            async for message in self.socket:
                self.heard.append(message)
                self.reader.feed_data(message)
        self.reader.feed_eof()


async def first_screen(port, stored=None, **opening):
    """Open a page, and return all that it is sent up to its first frame or its end."""
    heard = []
    async with await through_proxy(port, "/socket", origin=URL.rstrip("/")) as socket:
        await socket.send(await socket.recv())
        for message in {"type": "Stored", "values": stored or {}}, {"type": "Open", **opening}:
            await socket.send("m" + json.dumps(message))
        async for line in socket:
            heard += [json.loads(line[1:])] if line.startswith("m") else []
            if heard and heard[-1]["type"] == "Frame":
                break
    return heard
