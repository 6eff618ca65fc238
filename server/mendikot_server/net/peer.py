"""What every connection shares, whatever carries it: the rate limit, and how an error becomes a reply.

A peer never waits for its client. It hands each request to its conversation, which deals with it from start
to end without yielding, and it queues each reply. A client that lets too many replies pile up is dropped.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Protocol, TypeAlias

from msgspec.structs import replace

from mendikot_protocol import limits, requests
from mendikot_protocol.codec import UnusableMessageError
from mendikot_protocol.errors import Code, ProtocolError, RefusalError
from mendikot_protocol.framing import FrameReader
from mendikot_protocol.message import type_of
from mendikot_protocol.replies import Ping, Refused, Reply
from mendikot_protocol.tokens import HOME

from ..rate_limit import RateLimit
from ..store.database import StoreError

log = logging.getLogger(__name__)


class Conversation(Protocol):
    """Whatever acts on one peer's requests."""

    @property
    def has_joined(self) -> bool: ...

    def handle(self, request: requests.Request) -> None: ...

    def ended(self) -> None: ...


StartConversation: TypeAlias = Callable[["Peer"], Conversation]


class Peer(ABC):
    """The server's end of one client's connection."""

    address: str
    local: bool  # whether the client is on the server's own machine
    far = False  # whether it came by the public port
    site = HOME  # or the public address by which it came
    invitation: str | None = None  # the key that it has shown
    device: int | None = None  # that of its token, with which it needs no invitation

    def __init__(self, start_conversation: StartConversation) -> None:
        self._start_conversation = start_conversation
        self._conversation: Conversation | None = None
        self._loop = asyncio.get_running_loop()
        self._messages = RateLimit(limits.MESSAGES_PER_SECOND, limits.MESSAGE_BURST)
        self._closing = False
        self._request_id: int | None = None  # of the request in hand, until a reply has carried it
        self.opened = self._loop.time()

    def send(self, reply: Reply) -> None:
        """Queue a reply. Once the peer is closing, this does nothing."""
        if self._request_id is not None:
            reply, self._request_id = replace(reply, request_id=self._request_id), None
        if not self._closing:
            self._queue(reply)

    @abstractmethod
    def close(self, code: Code) -> None:
        """Send a bye that says why, and end the connection."""

    @abstractmethod
    def _queue(self, reply: Reply) -> None: ...

    @property
    def _has_joined(self) -> bool:
        return self._conversation is not None and self._conversation.has_joined

    def _begin_conversation(self) -> None:
        try:
            self._conversation = self._start_conversation(self)
        except ProtocolError as error:
            self.close(error.code)

    def _end_conversation(self) -> None:
        conversation, self._conversation = self._conversation, None
        if conversation:
            conversation.ended()

    def _receive(self, read: Callable[[], requests.Request]) -> None:
        """Count one message against the rate limit, and only then read it and act on it."""
        try:
            if not self._messages.spend():
                raise ProtocolError(Code.TOO_FAST)
            self._handle(read())
        except ProtocolError as error:
            self.close(error.code)
        except UnusableMessageError as error:
            self.send(Refused(error.code, error.kind, request_id=error.request_id))
        finally:
            self._request_id = None

    def _handle(self, request: requests.Request) -> None:
        assert self._conversation
        self._request_id = request.request_id
        try:
            self._conversation.handle(request)
        except ProtocolError:
            raise
        except RefusalError as refusal:
            self.send(Refused(refusal.code, type_of(request), refusal.person))
        except StoreError as error:
            log.error("%s", error)
            self.send(Refused(Code.NOT_SAVED, type_of(request)))
        except Exception:
            # A bug met at one table must not stop the others.
            log.exception("A %s request failed.", type_of(request))
            self.send(Refused(Code.SERVER_FAULT, type_of(request)))
        else:
            if isinstance(request, requests.Move):  # the game itself limits how many moves there can be
                self._messages.refund()


class WirePeer(Peer):
    """Its client is across a network, and so sends frames and can vanish without a word."""

    def __init__(self, start_conversation: StartConversation) -> None:
        super().__init__(start_conversation)
        self._frames = FrameReader(limits.MAX_REQUEST_BYTES)
        self._heard = self.opened

    def _start_heartbeat(self) -> None:
        self._timer = self._loop.call_later(limits.PING_SECONDS, self._heartbeat)

    def _heartbeat(self) -> None:
        now = self._loop.time()
        joined = self._has_joined
        allowed = self._heard + limits.SILENCE_SECONDS if joined else self.opened + limits.HELLO_SECONDS
        if now >= allowed:
            self.close(Code.TIMED_OUT)
            return
        if joined:
            self.send(Ping())
        self._timer = self._loop.call_later(min(limits.PING_SECONDS, allowed - now), self._heartbeat)
