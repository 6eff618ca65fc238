"""Carries a link's lines in plain POST requests, for a browser whose WebSocket will not open.

/poll/open gives the link a secret key, which travels only in bodies. /poll/read waits for lines, /poll/write
brings one, and /poll/close ends the link. Each request says how many lines went that way before it, so a lost
or repeated one ends the link, just as a broken socket would.
"""

import asyncio
import secrets
from collections.abc import Callable
from functools import partial
from http import HTTPStatus

import msgspec

from . import limits
from .exchange import Exchange
from .link import OpenLink
from .messages import HttpError, Request, Response

PATHS = ("/poll/open", "/poll/read", "/poll/write", "/poll/close")

_DONE = Response(HTTPStatus.NO_CONTENT)


class _Body(msgspec.Struct, forbid_unknown_fields=True):
    key: str
    count: int = 0
    line: str = ""


class _Mailbox:
    """Holds a link's lines until the page comes for them."""

    def __init__(self, key: str, open_link: OpenLink, forget: Callable[[], object]) -> None:
        self.sent = self.received = 0
        self._key, self._forget = key, forget
        self._lines: list[bytes] = []
        self._queued_bytes = 0
        self._waiting: Exchange | None = None
        self._loop = asyncio.get_running_loop()
        self.link = open_link(self)

    def write(self, line: str) -> None:
        self._lines.append(line.encode(errors="replace"))
        self._queued_bytes += len(self._lines[-1])
        if self._queued_bytes > limits.MAX_QUEUED_BYTES:
            self._lines.clear()
            self.link.close()
        elif len(self._lines) == 1:
            self._loop.call_soon(self._deliver)  # lines that are written together travel together

    def close(self) -> None:
        self._loop.call_soon(self._deliver)
        self._loop.call_later(limits.LINGER_SECONDS, self._forget)

    def read(self, exchange: Exchange) -> None:
        if self._waiting:
            self._waiting.refuse(HttpError(HTTPStatus.CONFLICT))
        self._waiting = exchange
        self._deliver()

    def _deliver(self) -> None:
        if not self._waiting or not (self._lines or self.link.closed):
            return
        waiting, self._waiting = self._waiting, None
        lines = [line.decode() for line in self._lines]
        self._lines, self._queued_bytes = [], 0
        self.sent += len(lines)
        body = msgspec.json.encode({"key": self._key, "lines": lines, "closed": self.link.closed})
        waiting.respond(Response(HTTPStatus.OK, {"Content-Type": "application/json"}, body))


class Polling:
    def __init__(self) -> None:
        self._mailboxes: dict[tuple[str, str], _Mailbox] = {}  # by address and key

    def open(self, exchange: Exchange, open_link: OpenLink) -> None:
        key = secrets.token_urlsafe(24)
        place = (exchange.stream.address, key)
        self._mailboxes[place] = _Mailbox(key, open_link, partial(self._mailboxes.pop, place))
        self._mailboxes[place].read(exchange)

    def serve(self, exchange: Exchange, request: Request) -> None:
        """Answer a request for a link that is already open."""
        try:
            body = msgspec.json.decode(request.body, type=_Body)
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise HttpError(HTTPStatus.BAD_REQUEST) from error
        mailbox = self._mailboxes.get((exchange.stream.address, body.key))
        if not mailbox:
            raise HttpError(HTTPStatus.GONE)
        if request.path == "/poll/read" and body.count == mailbox.sent:
            mailbox.read(exchange)
            return
        fits = len(body.line.encode()) <= limits.MAX_MESSAGE_BYTES
        if request.path == "/poll/write" and body.count == mailbox.received and fits:
            mailbox.received += 1
            if mailbox.link.within_rate():
                mailbox.link.receive(body.line)
        else:
            mailbox.link.close()
            if request.path != "/poll/close":
                raise HttpError(HTTPStatus.GONE)
        exchange.respond(_DONE)
