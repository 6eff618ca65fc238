"""The messages on one connection, whatever carries their frames."""

import asyncio
from abc import ABC, abstractmethod
from collections import deque

from mendikot_protocol import limits
from mendikot_protocol.codec import decode_reply
from mendikot_protocol.framing import FrameReader
from mendikot_protocol.replies import Ping, Reply
from mendikot_protocol.requests import Pong, Request


class FrameChannel(ABC):
    def __init__(self, site: str | None) -> None:
        self.site = site
        self._frames = FrameReader(limits.MAX_REPLY_BYTES)
        self._bodies: deque[bytes] = deque()

    @abstractmethod
    def send(self, request: Request) -> None: ...

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    async def _read(self) -> bytes:
        """Return nothing once the connection has closed."""

    async def receive(self) -> Reply:
        """Raises OSError on silence or a lost connection, and ProtocolError on nonsense."""
        while True:
            async with asyncio.timeout(limits.SILENCE_SECONDS):
                while not self._bodies:
                    if not (data := await self._read()):
                        raise ConnectionResetError
                    self._bodies.extend(self._frames.feed(data))
                    # A server that floods must not starve the keyboard.
                    await asyncio.sleep(0)
            match decode_reply(self._bodies.popleft()):
                case Ping():
                    self.send(Pong())
                case Reply() as reply:  # a newer server's unknown replies are skipped
                    return reply
