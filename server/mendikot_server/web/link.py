"""One page's link, whatever carries it: the check of versions, heartbeats and the limit on rate.

Both sides send lines of text, and the first letter of a line gives its kind. The server opens with its
version. The page answers with its own, and only if they agree is it given a handler. A page may try two
carriers at once, and answers on just one. static/connection.js is the other half.
"""

import asyncio
import logging
from collections.abc import Callable
from typing import Protocol

from ..net.rate_limit import RateLimit
from . import limits
from .messages import Visitor
from .page import OpenPage, PageHandler

log = logging.getLogger(__name__)

VERSION = "v"
MESSAGE = "m"
PING = "?"
PONG = "!"


class Carrier(Protocol):
    def write(self, line: str) -> None: ...

    def close(self) -> None:
        """Deliver what was written, and stop."""


class Link:
    """It is the PageLink that a handler holds."""

    def __init__(
        self,
        visitor: Visitor,
        carrier: Carrier,
        version: str,
        open_page: OpenPage,
        forget: Callable[["Link"], None],
    ) -> None:
        self.address, self.local = visitor.address, visitor.local
        self.host, self.languages = visitor.host, visitor.languages
        self.closed = False
        self._carrier, self._open_page, self._forget = carrier, open_page, forget
        self._greeting = VERSION + version
        self._handler: PageHandler | None = None
        self._rate = RateLimit(limits.MESSAGES_PER_SECOND, limits.MESSAGE_BURST)
        self._loop = asyncio.get_running_loop()
        self._heard = self._loop.time()
        self._timer = self._loop.call_later(limits.PING_SECONDS, self._beat)
        carrier.write(self._greeting)

    def send(self, text: str) -> None:
        if not self.closed:
            self._carrier.write(MESSAGE + text)

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._timer.cancel()
            self._carrier.close()
            self._loop.call_soon(self._end)

    def within_rate(self) -> bool:
        """Count one frame or request, and close the link if that is one too many."""
        if not self._rate.spend():
            self.close()
        return not self.closed

    def receive(self, line: str) -> None:
        self._heard = self._loop.time()
        try:
            if not self._handler and line == self._greeting:
                self._handler = self._open_page(self)
            elif self._handler and line.startswith(MESSAGE):
                self._handler.receive(line.removeprefix(MESSAGE))
            elif self._handler and line == PING:
                self._carrier.write(PONG)
            elif not (self._handler and line == PONG):
                self.close()
        except Exception:
            # The page connects again, and so starts from a clean state.
            log.exception("A page's message could not be handled.")
            self.close()

    def _beat(self) -> None:
        left = self._heard + limits.SILENCE_SECONDS - self._loop.time()
        if left <= 0:
            self.close()
            return
        self._timer = self._loop.call_later(min(limits.PING_SECONDS, left), self._beat)
        if self._handler:
            self._carrier.write(PING)

    def _end(self) -> None:
        self._forget(self)
        handler, self._handler = self._handler, None
        if handler:
            handler.ended()


OpenLink = Callable[[Carrier], Link]
