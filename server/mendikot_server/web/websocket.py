"""A WebSocket to which writing never waits, and a link whose lines are its text messages."""

import asyncio
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, cast

from aiohttp import WSCloseCode, WSMsgType, web

from ..tasks import spawn
from . import limits
from .connection import Connection, with_common_headers
from .link import Link

_MOST_TO_COMPRESS = 16 * 1024  # aiohttp would compress more on a thread, and so would wait


class Socket:
    """It carries messages of one `kind`, text or binary, of at most `most_bytes`."""

    def __init__(self, request: web.BaseRequest, kind: WSMsgType, most_bytes: int) -> None:
        self._request, self._kind, self._connection = request, kind, cast(Connection, request.protocol)
        self._reading: asyncio.Task[None] | None = None
        self._has_hung_up = False
        self.response = web.WebSocketResponse(
            timeout=limits.LINGER_SECONDS,
            compress=kind is WSMsgType.BINARY,  # not for a page, since it has often broken Safari
            autoping=False,  # so that pings count towards the rate
            max_msg_size=most_bytes + 1,  # the first size that is refused
            writer_limit=sys.maxsize,  # so that sending never waits
        )

    async def accept(self) -> None:
        try:
            await with_common_headers(self.response).prepare(self._request)
        except (web.HTTPBadRequest, ValueError) as error:  # the second is for a header that is not ASCII
            raise web.HTTPBadRequest(text="This address takes only a WebSocket.") from error

    async def read(self, receive: Callable[[Any], None], within_rate: Callable[[], bool]) -> None:
        """Pass on each message, until either end hangs up. `within_rate` counts the socket's own pings."""
        self._reading = spawn(self._read(receive, within_rate))
        await asyncio.wait([self._reading])

    def write(self, data: bytes, kind: WSMsgType | None = None) -> None:
        # Asked for by name, compression starts afresh, so a message's length betrays no earlier one's token.
        bits = self.response.compress
        starts = range(0, len(data) or 1, _MOST_TO_COMPRESS)
        for part in [data[start : start + _MOST_TO_COMPRESS] for start in starts] if bits else [data]:
            # This coroutine never waits, so it ends at its first step and needs no task.
            with suppress(StopIteration, ConnectionError):
                self.response.send_frame(part, kind or self._kind, bits).send(None)
        self._connection.drop_if_behind()

    def hang_up(self) -> None:
        """aiohttp closes the socket once the request's handler has returned."""
        self._has_hung_up = True
        self._connection.allow(limits.LINGER_SECONDS)
        if self._reading:
            self._reading.cancel()

    async def _read(self, receive: Callable[[Any], None], within_rate: Callable[[], bool]) -> None:
        while not self._has_hung_up:
            self._connection.allow(None)
            message = await self.response.receive()
            if message.type is self._kind:
                receive(message.data)
            elif message.type not in (WSMsgType.PING, WSMsgType.PONG):
                await self.response.close(code=WSCloseCode.UNSUPPORTED_DATA)  # unless it has closed already
                return
            elif within_rate() and message.type is WSMsgType.PING:
                self.write(message.data, WSMsgType.PONG)
            await asyncio.sleep(0)  # one read can hold hundreds of messages, and no table may wait for them


class SocketLink(Link):
    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        """Accept the handshake, and return once the link has closed."""
        self._socket = Socket(request, WSMsgType.TEXT, limits.MAX_MESSAGE_BYTES)
        try:
            await self._socket.accept()
            self._write(self._greeting)
            await self._socket.read(self._receive, self._within_rate)
        finally:
            self.close()
        return self._socket.response

    def _write(self, line: str) -> None:
        self._socket.write(line.encode(errors="replace"))

    def _hang_up(self) -> None:
        self._socket.hang_up()
