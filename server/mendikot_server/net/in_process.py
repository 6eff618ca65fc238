"""A peer in the server's own process, such as a phone's session or a lesson. Nothing is encoded."""

import asyncio
from collections import deque
from functools import partial

from mendikot_protocol import VERSION, limits
from mendikot_protocol.codec import checked
from mendikot_protocol.errors import Code
from mendikot_protocol.replies import Bye, Reply
from mendikot_protocol.requests import Request

from .peer import Peer, StartConversation

MAX_QUEUED_REPLIES = limits.MAX_QUEUED_BYTES // 2048  # as many states as a TCP client may fall behind by


class InProcessPeer(Peer):
    """It needs no heartbeat, since its client cannot vanish without closing the channel."""

    def __init__(
        self, start_conversation: StartConversation, address: str, local: bool, far: bool = False
    ) -> None:
        super().__init__(start_conversation)
        self.address, self.local, self.far = address, local, far
        self._replies: deque[Reply] = deque()
        self._changed = asyncio.Event()
        self._timer = self._loop.call_later(limits.HELLO_SECONDS, self._expect_joined)
        self._begin_conversation()

    def _queue(self, reply: Reply) -> None:
        self._replies.append(reply)
        self._changed.set()
        if len(self._replies) > MAX_QUEUED_REPLIES:
            self._replies.clear()
            self.hang_up()

    def close(self, code: Code) -> None:
        self.send(Bye(code, VERSION))
        self.hang_up()

    def hang_up(self) -> None:
        """End the connection without a bye."""
        if not self._closing:
            self._closing = True
            self._timer.cancel()
            self._changed.set()
            # A table may be halfway through sending to everyone, so it learns of this afterwards.
            self._loop.call_soon(self._end_conversation)

    def deliver(self, request: Request) -> None:
        if not self._closing:
            self._receive(partial(checked, request))

    async def next_reply(self) -> Reply:
        while not self._replies:
            if self._closing:
                raise ConnectionResetError("the channel is closed")
            self._changed.clear()
            await self._changed.wait()
        return self._replies.popleft()

    def _expect_joined(self) -> None:
        if not self._has_joined:
            self.close(Code.TIMED_OUT)


class Channel:
    """The client's end of an in-process connection. Like any client, it starts with Hello and Join."""

    site = None

    def __init__(self, peer: InProcessPeer) -> None:
        self._peer = peer

    def send(self, request: Request) -> None:
        """Have the server act on a request at once. On a closed channel this does nothing."""
        self._peer.deliver(request)

    async def receive(self) -> Reply:
        """Wait for the next reply, a Bye included. Raises ConnectionResetError once closed and drained."""
        return await self._peer.next_reply()

    def close(self) -> None:
        """Drop the connection. The person's seat is kept, as it is when a socket closes."""
        self._peer.hang_up()
