"""A link whose lines are the text messages of a WebSocket."""

import asyncio
import sys
from contextlib import suppress
from typing import cast

from aiohttp import WSCloseCode, WSMsgType, web

from ..tasks import spawn
from . import limits
from .connection import Connection, with_common_headers
from .link import Link


class SocketLink(Link):
    _reading: asyncio.Task[None] | None = None

    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        """Accept the handshake, and return once the link has closed. aiohttp then closes the socket."""
        self._connection = cast(Connection, request.protocol)
        self._socket = web.WebSocketResponse(
            timeout=limits.LINGER_SECONDS,
            compress=False,  # it has often broken Safari
            autoping=False,  # so that pings count towards the rate
            max_msg_size=limits.MAX_MESSAGE_BYTES + 1,  # the first size that is refused
            writer_limit=sys.maxsize,  # so that sending never waits
        )
        try:
            await with_common_headers(self._socket).prepare(request)
            self._reading = spawn(self._read())
            await asyncio.wait([self._reading])
        except (web.HTTPBadRequest, ValueError) as error:  # the second is for a header that is not ASCII
            raise web.HTTPBadRequest(text="This address takes only a WebSocket.") from error
        finally:
            self.close()
        return self._socket

    async def _read(self) -> None:
        self._write(self._greeting)
        while not self.closed:
            self._connection.allow(None)
            message = await self._socket.receive()
            if message.type is WSMsgType.TEXT:
                self._receive(message.data)
            elif message.type not in (WSMsgType.PING, WSMsgType.PONG):
                await self._socket.close(code=WSCloseCode.UNSUPPORTED_DATA)  # unless it has closed already
                return
            elif self._within_rate() and message.type is WSMsgType.PING:
                self._send_frame(message.data, WSMsgType.PONG)
            await asyncio.sleep(0)  # one read can hold hundreds of messages, and no table may wait for them

    def _write(self, line: str) -> None:
        self._send_frame(line.encode(errors="replace"), WSMsgType.TEXT)

    def _send_frame(self, data: bytes, kind: WSMsgType) -> None:
        # This coroutine never waits, so it ends at its first step and needs no task.
        with suppress(StopIteration, ConnectionError):
            self._socket.send_frame(data, kind).send(None)
        self._connection.drop_if_behind()

    def _hang_up(self) -> None:
        self._connection.allow(limits.LINGER_SECONDS)
        if self._reading:
            self._reading.cancel()
