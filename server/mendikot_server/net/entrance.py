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
        self._closed = False

    def sort(self, raw: TcpPeer) -> asyncio.Protocol:
        """Give the protocol with which to accept a connection."""
        return _FirstByte(raw, self._hand_over)

    def site(self) -> asyncio.Future[Site]:
        # The imports take a good part of a second, for which no table should wait.
        self._site = self._site or asyncio.get_running_loop().run_in_executor(None, self._make_site)
        return self._site

    def close(self) -> None:
        self._closed = True
        if self._site and self._site.done() and not self._site.exception():
            self._site.result().close()

    def _hand_over(self, transport: asyncio.Transport, raw: TcpPeer, first_bytes: bytes) -> None:
        def adopt(site: asyncio.Future[Site]) -> None:
            if self._closed:
                transport.abort()
            else:
                transport.resume_reading()
                site.result().adopt(transport, raw.address, raw.local, first_bytes)

        transport.pause_reading()
        raw.connection_lost(None)
        self.site().add_done_callback(adopt)


class _FirstByte(asyncio.Protocol):
    """It steps aside at the first read. It is not buffered, or Windows could feed it that read in pieces."""

    def __init__(self, raw: TcpPeer, hand_over: Callable[[asyncio.Transport, TcpPeer, bytes], None]) -> None:
        self._raw, self._hand_over = raw, hand_over

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._raw.connection_made(transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self._raw.connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if data.startswith(_TLS):
            self._transport.abort()  # a browser that tried HTTPS first goes on to HTTP
        elif data[:1].isalpha():
            self._hand_over(self._transport, self._raw, data)
        else:
            self._transport.set_protocol(self._raw)
            self._raw.data_received(data)
