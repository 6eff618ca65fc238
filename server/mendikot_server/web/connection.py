"""One browser's TCP connection. aiohttp speaks HTTP on it, and this adds the limits that aiohttp lacks."""

import asyncio
import logging
from typing import TypeVar

from aiohttp import web
from aiohttp.http import HttpProcessingError

from . import limits

log = logging.getLogger(__name__)
# aiohttp logs what a stranger gets wrong, so anyone could fill the log. `handle_error` logs our own faults.
logging.getLogger("aiohttp").setLevel(logging.CRITICAL)

_READ_BYTES = 2048  # left to itself, asyncio maps and unmaps 256 KiB of memory for every read
_COMMON_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "Server": "Mendikot",  # aiohttp would give its version, and Python's
    "X-Content-Type-Options": "nosniff",
}

ResponseT = TypeVar("ResponseT", bound=web.StreamResponse)


def with_common_headers(response: ResponseT) -> ResponseT:
    for name, value in _COMMON_HEADERS.items():
        response.headers.setdefault(name, value)
    return response


class Connection(web.RequestHandler, asyncio.BufferedProtocol):
    """A connection takes over an accepted transport, and is each request's `protocol`."""

    def __init__(self, server: web.Server, transport: asyncio.Transport, address: str, local: bool) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            auto_decompress=False,
            max_line_size=limits.MAX_UNFINISHED_BYTES,
            max_field_size=limits.MAX_UNFINISHED_BYTES,
        )
        self.address, self.local = address, local
        self._transport, self._is_lost = transport, False  # aiohttp forgets it as soon as it is closing
        self._buffer = bytearray(_READ_BYTES)
        self._deadline: asyncio.TimerHandle | None = None
        self.allow(limits.REQUEST_SECONDS)
        transport.set_protocol(self)
        self.connection_made(transport)

    def allow(self, seconds: float | None) -> None:
        """Renew the connection's allowance of input, and give it this long to live. None sets no end."""
        self._bytes_left = limits.MAX_UNFINISHED_BYTES
        if self._deadline:
            self._deadline.cancel()
        if seconds is not None:
            self._deadline = asyncio.get_running_loop().call_later(seconds, self.abort)

    def drop_if_behind(self) -> None:
        if self._transport.get_write_buffer_size() > limits.MAX_QUEUED_BYTES:
            self.abort()

    def abort(self) -> None:
        if not self._is_lost:  # Python 3.11 can raise for a transport that has closed
            self._transport.abort()

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        self.data_received(bytes(self._buffer[:nbytes]))

    def data_received(self, data: bytes) -> None:
        self._bytes_left -= len(data)
        if self._bytes_left < 0:
            self.abort()
            return
        try:
            super().data_received(data)
        except Exception:  # some malformed URLs make aiohttp raise here, and asyncio would log each
            self.abort()

    async def start(self) -> None:
        try:
            await super().start()
        except Exception:  # others make it raise here
            self.abort()

    def connection_lost(self, exc: BaseException | None) -> None:
        self._is_lost = True
        self.allow(None)
        super().connection_lost(exc)

    def handle_error(
        self,
        request: web.BaseRequest,
        status: int = 500,
        exc: BaseException | None = None,
        message: str | None = None,
    ) -> web.StreamResponse:
        if isinstance(exc, HttpProcessingError | web.RequestPayloadError | OSError):
            status, message = 400, "This request could not be read."
        else:
            log.error("A browser's request failed.", exc_info=exc)
        return with_common_headers(super().handle_error(request, status, exc, message))
