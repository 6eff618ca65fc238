"""Shares one port between the game's own protocol and the page, by a connection's first byte.

A raw frame starts with its length, whose first byte is 0. HTTP starts with a letter, and TLS with 0x16. Every
connection begins as a raw one, under the raw port's limits, and is moved only if its first byte says so.
"""

import asyncio
from collections.abc import Callable
from typing import Protocol, cast

from .tcp import TcpPeer

_TLS = b"\x16"


class Site(Protocol):
    def adopt(self, transport: asyncio.Transport, address: str, local: bool, first_bytes: bytes) -> None: ...

    def close(self) -> None: ...


class Entrance:
    """It makes the site at the first HTTP request, so a server with no phone never loads that code."""

    def __init__(self, make_site: Callable[[], Site]) -> None:
        self._make_site = make_site
        self._site: asyncio.Future[Site] | None = None

    def sort(self, raw: TcpPeer) -> asyncio.BufferedProtocol:
        """Give the protocol with which to accept a connection."""
        return _FirstByte(raw, self._open_site)

    def close(self) -> None:
        if self._site and self._site.done() and not self._site.exception():
            self._site.result().close()

    def _open_site(self) -> asyncio.Future[Site]:
        # The imports take a tenth of a second, for which no table should wait.
        self._site = self._site or asyncio.get_running_loop().run_in_executor(None, self._make_site)
        return self._site


class _FirstByte(asyncio.BufferedProtocol):
    """It steps aside at the first read, so later reads cost nothing more."""

    def __init__(self, raw: TcpPeer, open_site: Callable[[], asyncio.Future[Site]]) -> None:
        self._raw, self._open_site = raw, open_site

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._raw.connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._raw.connection_lost(exc)

    def get_buffer(self, sizehint: int) -> bytearray:
        self._buffer = self._raw.get_buffer(sizehint)
        return self._buffer

    def buffer_updated(self, nbytes: int) -> None:
        data, raw = bytes(self._buffer[:nbytes]), self._raw
        if data.startswith(_TLS):
            self._transport.abort()  # a browser that tried HTTPS first goes on to HTTP
        elif data[:1].isalpha() and not raw.is_closing:
            self._transport.pause_reading()
            raw.stop_heartbeat()  # on a slow computer the site can take longer to load than a hello may
            self._open_site().add_done_callback(lambda made: self._hand_over(made.result(), data))
        else:
            self._transport.set_protocol(raw)
            raw.buffer_updated(nbytes)

    def _hand_over(self, site: Site, first_bytes: bytes) -> None:
        raw = self._raw
        if not raw.is_closing:  # the server may have begun to stop meanwhile
            raw.connection_lost(None)
            self._transport.resume_reading()
            site.adopt(self._transport, raw.address, raw.local, first_bytes)
