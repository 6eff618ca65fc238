"""The baseline: the least that a server could do for a move, with asyncio, msgpack and SQLite.

It commits the move as durably as the real server does, and sends each client at that table a frame of the
size that the move asks for. It imports nothing of Mendikot's.
"""

import asyncio
import sqlite3
import sys
from collections import defaultdict

import msgpack

sql = sqlite3.connect(sys.argv[1])
sql.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE moves (place, move)")
tables = defaultdict(list)
EMPTY_BYTES = len(msgpack.packb({"type": "state", "padding": " " * 256})) - 256


class Relay(asyncio.Protocol):
    def connection_made(self, transport):
        self.transport, self.buffer = transport, b""

    def data_received(self, data):
        self.buffer += data
        while len(self.buffer) >= (end := 4 + int.from_bytes(self.buffer[:4], "big")):
            message, self.buffer = msgpack.unpackb(self.buffer[4:end]), self.buffer[end:]
            if message["type"] == "join":
                self.table = message["table"]
                tables[self.table].append(self)
                self.send(256)
                continue
            with sql:
                sql.execute("INSERT INTO moves VALUES (?, ?)", (self.table, message["move"]))
            for client, size in zip(tables[self.table], message["sizes"], strict=True):
                client.send(size)

    def send(self, size):
        body = msgpack.packb({"type": "state", "padding": " " * (size - EMPTY_BYTES)})
        self.transport.write(len(body).to_bytes(4, "big") + body)


async def main():
    server = await asyncio.get_running_loop().create_server(Relay, "127.0.0.1", 0)
    print(server.sockets[0].getsockname()[1], flush=True)
    await server.serve_forever()


asyncio.run(main())
