"""Stand-ins on loopback for a server, and for the network that leads to one."""

import asyncio
import select
import socket
import socketserver
import threading
from contextlib import asynccontextmanager, contextmanager, suppress

import pytest

from mendikot_client.net.address import Address


@asynccontextmanager
async def listening(handle, **options):
    writers = []

    async def serve(reader, writer):
        writers.append(writer)
        with suppress(OSError):
            await handle(reader, writer)

    server = await asyncio.start_server(serve, "127.0.0.1", 0, **options)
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


@contextmanager
def seen_from(number, server):
    """Give an address that leads to the server, which then sees its callers at 127.0.0.`number`."""
    source = f"127.0.0.{number}", 0
    with socket.socket() as trial:
        try:
            trial.bind(source)
        except OSError:
            pytest.skip("this needs several loopback addresses")

    def carry(near, *_):
        with suppress(OSError), socket.create_connection(server, source_address=source) as far:
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := (ready := select.select([near, far], [], [])[0][0]).recv(65536):
                (far if ready is near else near).sendall(data)

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), carry) as relay:
        relay.daemon_threads = True
        threading.Thread(target=relay.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield Address(*relay.server_address)
        finally:
            relay.shutdown()
