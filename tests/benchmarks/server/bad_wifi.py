"""A TCP relay on loopback that fails as a network does."""

import asyncio
from contextlib import suppress
from itertools import cycle

SOON_SECONDS = 0.1


class Line:
    """One client's connection, and the one to the server that carries it on."""

    def __init__(self, client, server):
        self._client, self._server = client, server
        self._flowing = asyncio.Event()
        self._flowing.set()
        self._bytes_left = {}  # by the end that is written to: how many more get through before a cut
        self._server_told = True

    @property
    def is_healthy(self):
        return self._flowing.is_set() and not self._bytes_left and not self._client[1].is_closing()

    def cut(self, tell_server=True):
        """A server that is not told keeps a dead connection, as when a laptop sleeps."""
        self._server_told = tell_server
        self._client[1].transport.abort()

    def cut_after(self, count, to_server):
        """In the middle of the next request or reply; or, if none comes soon, without one."""
        asyncio.get_running_loop().call_later(SOON_SECONDS, self.cut)
        self._bytes_left[(self._server if to_server else self._client)[1]] = count

    def stall(self, seconds):
        self._flowing.clear()
        asyncio.get_running_loop().call_later(seconds, self._flowing.set)

    async def carry(self):
        try:
            await asyncio.gather(
                self._pass(self._client, self._server), self._pass(self._server, self._client)
            )
        finally:
            self._client[1].close()
            self._server[1].close()

    async def _pass(self, source, target):
        (reader, _), (_, writer) = source, target
        with suppress(OSError):
            while data := await reader.read(65536):
                await self._flowing.wait()
                if not writer.is_closing():
                    writer.write(data[: self._bytes_left.get(writer)])
                if writer in self._bytes_left:
                    break
        await self._flowing.wait()
        if self._server_told:
            writer.close()


class BadWifi:
    def __init__(self):
        self.server_port = None  # while the server is down, nothing answers
        self.lines = []
        self._tasks = set()
        # A seat needs a yes from another address than the asker's.
        self._addresses = cycle(f"127.0.1.{number}" for number in range(1, 255))

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._accept, "127.0.0.1", 0)
        self.port = self._listener.sockets[0].getsockname()[1]
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _accept(self, *client):
        task = asyncio.create_task(self._carry(client))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _carry(self, client):
        with suppress(OSError):
            if self.server_port:
                source = next(self._addresses), 0
                line = Line(
                    client, await asyncio.open_connection("127.0.0.1", self.server_port, local_addr=source)
                )
                self.lines.append(line)
                await line.carry()
                self.lines.remove(line)
        client[1].close()
