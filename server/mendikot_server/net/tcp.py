"""A peer on a TCP socket: frames in and out, and heartbeats."""

import asyncio
import ipaddress
import socket
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import cast

from mendikot_protocol import VERSION, limits
from mendikot_protocol.codec import decode_request, encode
from mendikot_protocol.errors import Code, ProtocolError
from mendikot_protocol.replies import Bye, Reply

from .peer import StartConversation, WirePeer

_READ_BYTES = 2048  # left to itself, asyncio maps and unmaps 256 KiB of memory for every move
_LINGER_SECONDS = 1  # how long a client has to read its bye
_TURN_SECONDS = 0.002  # how long one peer's requests may hold the event loop before the others are served


class TcpPeer(WirePeer, asyncio.BufferedProtocol):
    def __init__(self, start_conversation: StartConversation) -> None:
        super().__init__(start_conversation)
        self._read = bytearray(_READ_BYTES)
        self._has_spoken = self._is_lost = False
        self._withheld: Bye | None = None  # until the peer has spoken

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._start_heartbeat()
        peer, own = transport.get_extra_info("peername"), transport.get_extra_info("sockname")
        if not peer or not own:  # reset before it was accepted
            self.abort()
            return
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.address = peer[0].removeprefix("::ffff:")
        self.local = peer[0] == own[0] or ipaddress.ip_address(self.address).is_loopback
        self._begin_conversation()

    def connection_lost(self, exc: Exception | None) -> None:
        self._closing = self._is_lost = True
        self._timer.cancel()
        self._end_conversation()

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._read

    def buffer_updated(self, nbytes: int) -> None:
        self.data_received(bytes(self._read[:nbytes]))

    def data_received(self, data: bytes) -> None:
        self._has_spoken = True
        if not self._closing:
            self._work_through(self._frames.feed(data))
        elif self._withheld:
            self._queue(self._withheld)
            self._withheld = None
            self._stop_writing()

    def _queue(self, reply: Reply) -> None:
        if self._transport.is_closing():
            return
        self._transport.write(encode(reply))
        if self._transport.get_write_buffer_size() > limits.MAX_QUEUED_BYTES:
            self.abort()

    def close(self, code: Code) -> None:
        if self._closing:
            return
        if self._has_spoken:
            self.send(Bye(code, VERSION))
            self._stop_writing()
        else:  # it may be a browser that connected early, which would take a bye for its page
            self._withheld = Bye(code, VERSION)
        self._closing = True
        self._timer.cancel()
        self._timer = self._loop.call_later(_LINGER_SECONDS, self._transport.abort)
        self._loop.call_soon(self._end_conversation)

    def abort(self) -> None:
        self._closing = True
        if not self._is_lost:  # the page's server may have the transport now
            self._transport.abort()

    def _stop_writing(self) -> None:
        """Closing with input unread would reset the connection, and Windows then drops the bye."""
        with suppress(OSError):
            self._transport.write_eof()

    def _work_through(self, bodies: Iterator[bytes]) -> None:
        """Handle the frames read, in short turns, so that a hundred at once delay no other table."""
        turn_ends = self._loop.time() + _TURN_SECONDS
        try:
            while not self._closing and (body := next(bodies, None)) is not None:
                self._heard = self._loop.time()
                self._receive(partial(decode_request, body))
                if self._loop.time() > turn_ends:
                    self._transport.pause_reading()
                    self._loop.call_soon(self._work_through, bodies)
                    return
        except ProtocolError as error:
            self.close(error.code)
        self._transport.resume_reading()
