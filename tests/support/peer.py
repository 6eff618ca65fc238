"""A bare client on a real socket."""

import asyncio

from mendikot_protocol import VERSION, replies, requests
from mendikot_protocol.codec import decode_reply, encode
from mendikot_protocol.framing import HEADER_BYTES

PATIENCE_SECONDS = 30


class Peer:
    """It reads, and answers pings, only while a test waits for something."""

    def __init__(self, reader, writer):
        self.reader, self.writer, self.state, self.joined = reader, writer, None, None

    @classmethod
    async def connect(cls, port, host="127.0.0.1", **options):
        return cls(*await asyncio.open_connection(host, port, **options))

    def send(self, *messages):
        self.writer.write(b"".join(one if isinstance(one, bytes) else encode(one) for one in messages))

    async def expect(self, kind=replies.Reply, that=lambda _: True):
        """The next reply of this kind. A refusal or a bye that is not expected fails the test."""
        async with asyncio.timeout(PATIENCE_SECONDS):
            while True:
                length = int.from_bytes(await self.reader.readexactly(HEADER_BYTES), "big")
                match reply := decode_reply(await self.reader.readexactly(length)):
                    case replies.Ping() if kind is not replies.Ping:
                        self.send(requests.Pong())
                        continue
                    case replies.State():
                        self.state = reply
                    case replies.Joined():
                        self.joined = reply
                if isinstance(reply, kind) and that(reply):
                    return reply
                assert not isinstance(reply, replies.Refused | replies.Bye), reply

    async def code(self, *messages):
        """Of the refusal or the bye that these get."""
        self.send(*messages)
        return (await self.expect(replies.Refused | replies.Bye)).code

    async def join(self, name="Asha", **fields):
        self.send(requests.Hello(VERSION), requests.Join(name, **fields))
        await self.expect(replies.State | replies.Tables)
        return self

    async def turn(self):
        """Wait for this seat's turn, or the end of the round."""
        while not (self.state.view and (self.state.view.legal or self.state.view.is_over)):
            await self.expect(replies.State)

    async def start(self):
        self.send(requests.Start())
        await self.turn()

    def next_move(self):
        return requests.Move(self.state.table.position, self.state.view.legal[0])

    async def move(self):
        """Play, and wait for the next turn."""
        self.send(move := self.next_move())
        await self.expect(replies.State, lambda state: state.table.position > move.position)
        await self.turn()

    def hang_up(self):
        self.writer.transport.abort()
