"""One TCP connection: frames in and out, heartbeats and limits. It never waits for its peer."""

import asyncio
import ipaddress
import logging
import socket
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Protocol, cast

from mendikot_protocol import VERSION, limits, requests
from mendikot_protocol.codec import UnusableMessageError, decode_request, encode
from mendikot_protocol.errors import Code, ProtocolError, RefusalError
from mendikot_protocol.framing import FrameReader
from mendikot_protocol.message import type_of
from mendikot_protocol.replies import Bye, Ping, Refused, Reply

from .allowance import Allowance
from .store.database import StoreError

log = logging.getLogger(__name__)

_READ_BYTES = 2048  # left to itself, asyncio maps and unmaps 256 KiB of memory for every move
_LINGER_SECONDS = 1
_TURN_SECONDS = 0.002  # of work for one connection, before the others are served


class Conversation(Protocol):
    """The other side of a connection: what is made of the requests."""

    @property
    def has_joined(self) -> bool: ...

    def handle(self, request: requests.Request) -> None: ...

    def ended(self) -> None: ...


class Connection(asyncio.BufferedProtocol):
    address: str
    local: bool  # whether the peer is this very machine

    def __init__(self, converse: Callable[["Connection"], Conversation]) -> None:
        self._converse = converse
        self._conversation: Conversation | None = None
        self._loop = asyncio.get_running_loop()
        self._read = bytearray(_READ_BYTES)
        self._frames = FrameReader(limits.MAX_REQUEST_BYTES)
        self._messages = Allowance(limits.MESSAGES_PER_SECOND, limits.MESSAGE_BURST)
        self.opened = self._heard = self._loop.time()
        self._closing = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._timer = self._loop.call_later(limits.PING_SECONDS, self._beat)
        peer, own = transport.get_extra_info("peername"), transport.get_extra_info("sockname")
        if not peer or not own:  # reset before it was accepted
            self.abort()
            return
        with suppress(OSError):
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.address = peer[0].removeprefix("::ffff:")
        self.local = peer[0] == own[0] or ipaddress.ip_address(self.address).is_loopback
        try:
            self._conversation = self._converse(self)
        except ProtocolError as error:
            self.close(error.code)

    def connection_lost(self, exc: Exception | None) -> None:
        self._closing = True
        self._timer.cancel()
        self._end_conversation()

    def get_buffer(self, sizehint: int) -> bytearray:
        return self._read

    def buffer_updated(self, nbytes: int) -> None:
        if not self._closing:
            self._work_through(self._frames.feed(bytes(self._read[:nbytes])))

    def send(self, reply: Reply) -> None:
        if self._closing or self._transport.is_closing():
            return
        self._transport.write(encode(reply))
        if self._transport.get_write_buffer_size() > limits.MAX_QUEUED_BYTES:
            self.abort()

    def close(self, code: Code) -> None:
        """Say why, and give the peer a moment to hear it."""
        self.send(Bye(code, VERSION))
        if not self._closing:
            self._closing = True
            # Closing with input unread would reset the connection, and Windows then drops the bye.
            with suppress(OSError):
                self._transport.write_eof()
            self._timer.cancel()
            self._timer = self._loop.call_later(_LINGER_SECONDS, self._transport.abort)
            self._loop.call_soon(self._end_conversation)

    def abort(self) -> None:
        self._closing = True
        self._transport.abort()

    def _work_through(self, bodies: Iterator[bytes]) -> None:
        """One read can hold a hundred requests, and no other table may wait for them all."""
        turn_ends = self._loop.time() + _TURN_SECONDS
        try:
            while not self._closing and (body := next(bodies, None)) is not None:
                self._heard = self._loop.time()
                if not self._messages.spend():
                    raise ProtocolError(Code.TOO_FAST)
                self._receive(body)
                if self._loop.time() > turn_ends:
                    self._transport.pause_reading()
                    self._loop.call_soon(self._work_through, bodies)
                    return
        except ProtocolError as error:
            self.close(error.code)
        self._transport.resume_reading()

    def _receive(self, body: bytes) -> None:
        assert self._conversation
        try:
            request = decode_request(body)
        except UnusableMessageError as error:
            self.send(Refused(error.code, error.kind))
            return
        try:
            self._conversation.handle(request)
        except ProtocolError:
            raise
        except RefusalError as refusal:
            self.send(Refused(refusal.code, type_of(request)))
        except StoreError as error:
            log.error("%s", error)
            self.send(Refused(Code.NOT_SAVED, type_of(request)))
        except Exception:
            # One table's fault must not cost the others their evening.
            log.exception("A %s request failed.", type_of(request))
            self.send(Refused(Code.SERVER_FAULT, type_of(request)))
        else:
            if isinstance(request, requests.Move):  # the game itself bounds these
                self._messages.refund()

    def _beat(self) -> None:
        now = self._loop.time()
        joined = self._conversation is not None and self._conversation.has_joined
        allowed = self._heard + limits.SILENCE_SECONDS if joined else self.opened + limits.HELLO_SECONDS
        if now >= allowed:
            self.close(Code.TIMED_OUT)
            return
        if joined:
            self.send(Ping())
        self._timer = self._loop.call_later(min(limits.PING_SECONDS, allowed - now), self._beat)

    def _end_conversation(self) -> None:
        conversation, self._conversation = self._conversation, None
        if conversation:
            conversation.ended()
