"""One browser's TCP connection, under HTTP first and perhaps a WebSocket later."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from . import limits

_READ_BYTES = 2048  # left to itself, asyncio maps and unmaps 256 KiB of memory for every read


class Reader(Protocol):
    def feed(self, data: bytes) -> None: ...

    def step(self) -> bool:
        """Act on one thing that was fed in. Return False if there was nothing to act on."""

    def lost(self) -> None: ...


class Stream(asyncio.BufferedProtocol):
    def __init__(
        self, transport: asyncio.Transport, address: str, local: bool, forget: Callable[["Stream"], None]
    ) -> None:
        self.address, self.local = address, local
        self.reader: Reader | None = None
        self._transport, self._forget = transport, forget
        self._loop = asyncio.get_running_loop()
        self._read = bytearray(_READ_BYTES)
        self._closing = False
        self._next_turn: asyncio.Handle | None = None
        transport.set_protocol(self)

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._read

    def buffer_updated(self, nbytes: int) -> None:
        self.feed(bytes(self._read[:nbytes]))

    def connection_lost(self, exc: Exception | None) -> None:
        self._closing = True
        self._forget(self)
        reader, self.reader = self.reader, None
        if reader:
            reader.lost()

    def feed(self, data: bytes) -> None:
        if self.reader and not self._closing:
            self.reader.feed(data)
            self._work()

    def work_soon(self) -> None:
        """Come back to what has been read, once the other connections have had their turn."""
        self._next_turn = self._next_turn or self._loop.call_soon(self._take_turn)

    def write(self, data: bytes) -> None:
        if self._closing or self._transport.is_closing():
            return
        self._transport.write(data)
        if self._transport.get_write_buffer_size() > limits.MAX_QUEUED_BYTES:
            self.abort()

    def close(self) -> None:
        """Closing outright with input unread would reset the connection, and lose the last words."""
        if not self._closing:
            self._closing = True
            with suppress(OSError):
                self._transport.write_eof()
            self._loop.call_later(limits.LINGER_SECONDS, self.abort)

    def abort(self) -> None:
        self._closing = True
        self._transport.abort()

    def _take_turn(self) -> None:
        self._next_turn = None
        self._work()

    def _work(self) -> None:
        """One read can hold hundreds of messages, and no table may wait for them all."""
        turn_ends = self._loop.time() + limits.TURN_SECONDS
        while self.reader and not self._closing and self.reader.step():
            if self._loop.time() > turn_ends:
                self._transport.pause_reading()
                self.work_soon()
                return
        self._transport.resume_reading()
