"""One guest's line: 300 ms for each round trip, and 1 Mbit/s each way, shared by all their connections.

It carries port 443 of loopback to the address given. A new connection waits a round trip, as TCP's
handshake would. It loses nothing, and has no slow start. For each line of input it prints the bytes that it
has carried both ways, with those of TLS and without those of TCP and IP.
"""

import asyncio
import sys
from contextlib import suppress

ROUND_TRIP_SECONDS = 0.3
BYTES_A_SECOND = 1_000_000 / 8
PACKET_BYTES = 1400


class Direction:
    def __init__(self):
        self.carried, self._free_at = 0, 0.0

    async def copy(self, reader, writer):
        loop = asyncio.get_running_loop()
        try:
            while data := await reader.read(PACKET_BYTES):
                self.carried += len(data)
                self._free_at = max(self._free_at, loop.time()) + len(data) / BYTES_A_SECOND
                loop.call_at(self._free_at + ROUND_TRIP_SECONDS / 2, _deliver, writer, data)
        finally:
            loop.call_at(max(self._free_at, loop.time()) + ROUND_TRIP_SECONDS, writer.close)


def _deliver(writer, data):
    if not writer.is_closing():
        writer.write(data)


async def main(server):
    up, down = Direction(), Direction()

    async def carry(reader, writer):
        await asyncio.sleep(ROUND_TRIP_SECONDS)
        far_reader, far_writer = await asyncio.open_connection(server, 443)
        with suppress(OSError, asyncio.CancelledError):
            await asyncio.gather(up.copy(reader, far_writer), down.copy(far_reader, writer))

    async with await asyncio.start_server(carry, "127.0.0.1", 443):
        while await asyncio.to_thread(sys.stdin.readline):
            print(up.carried + down.carried, flush=True)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
