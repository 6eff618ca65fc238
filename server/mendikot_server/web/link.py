"""One open page's connection: the check of versions, heartbeats and the limit on rate.

Both sides send lines of text, and the first letter of a line gives its kind. The server opens with its
version. The page answers with its own, and only if they agree is it given a handler. A page may open a
WebSocket and a polled link at once, and answers on just one. static/connection.js is the other half.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from typing import cast

from aiohttp import web

from ..rate_limit import RateLimit
from . import headers, limits
from .connection import Connection
from .page import OpenPage, PageHandler

log = logging.getLogger(__name__)

VERSION = "v"
MESSAGE = "m"
PING = "?"
PONG = "!"


class Link(ABC):
    """A handler holds a link as its PageLink. A subclass carries the lines."""

    def __init__(self, request: web.BaseRequest, version: str, open_page: OpenPage) -> None:
        connection = cast(Connection, request.protocol)
        self.address, self.local = connection.address, connection.local
        self.host = request.headers["Host"].lower()
        self.languages = headers.languages(request.headers.get("Accept-Language", ""))
        self.closed = False
        self._greeting, self._open_page = VERSION + version, open_page
        self._handler: PageHandler | None = None
        self._rate = RateLimit(limits.MESSAGES_PER_SECOND, limits.MESSAGE_BURST)
        self._loop = asyncio.get_running_loop()
        self._heard = self._loop.time()
        self._timer = self._loop.call_later(limits.PING_SECONDS, self._beat)

    def send(self, text: str) -> None:
        if not self.closed:
            self._write(MESSAGE + text)

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._timer.cancel()
            self._hang_up()
            self._loop.call_soon(self._end)

    @abstractmethod
    def _write(self, line: str) -> None: ...

    @abstractmethod
    def _hang_up(self) -> None:
        """Deliver what was written, and stop."""

    def _within_rate(self) -> bool:
        """Count one message, and close the link if that is one too many."""
        if not self._rate.spend():
            self.close()
        return not self.closed

    def _receive(self, line: str) -> None:
        if not self._within_rate():
            return
        self._heard = self._loop.time()
        try:
            if not self._handler and line == self._greeting:
                self._handler = self._open_page(self)
            elif self._handler and line.startswith(MESSAGE):
                self._handler.receive(line.removeprefix(MESSAGE))
            elif self._handler and line == PING:
                self._write(PONG)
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
            self._write(PING)

    def _end(self) -> None:
        handler, self._handler = self._handler, None
        if handler:
            handler.ended()
