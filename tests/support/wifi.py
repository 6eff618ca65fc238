"""Stand-ins on loopback for a server, and for the network that leads to one."""

import asyncio
from contextlib import asynccontextmanager, suppress

from mendikot_client.net.address import Address


@asynccontextmanager
async def listening(handle):
    writers = []

    async def serve(reader, writer):
        writers.append(writer)
        with suppress(OSError):
            await handle(reader, writer)

    server = await asyncio.start_server(serve, "127.0.0.1", 0)
    try:
        yield Address(*server.sockets[0].getsockname())
    finally:
        server.close()
        for writer in writers:
            writer.transport.abort()


class Wifi:
    """Carries connections to a server until it drops, and then swallows what those ones send."""

    def __init__(self, server):
        self._server, self._drops = server, 0

    def drop(self):
        self._drops += 1

    async def carry(self, reader, writer):
        born = self._drops
        far_reader, far_writer = await asyncio.open_connection(*self._server)

        async def copy(source, sink):
            while data := await source.read(4096):
                if self._drops == born:
                    sink.write(data)

        try:
            await asyncio.gather(copy(reader, far_writer), copy(far_reader, writer))
        finally:
            far_writer.transport.abort()
