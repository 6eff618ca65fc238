"""A link whose lines travel in plain POST requests, for a browser whose WebSocket will not open.

/poll/open gives the link a secret key, which travels only in bodies. /poll/read waits for lines, /poll/write
brings one, and /poll/close ends the link. Each request says how many lines went that way before it, so a lost
or repeated one ends the link, just as a broken socket would.
"""

import asyncio
import secrets

import msgspec
from aiohttp import web

from . import limits
from .link import Link
from .page import OpenPage


class _Body(msgspec.Struct, forbid_unknown_fields=True):
    key: str
    count: int = 0
    line: str = ""


class PolledLink(Link):
    """The link holds its lines until the page comes for them."""

    def __init__(self, request: web.BaseRequest, version: str, open_page: OpenPage) -> None:
        super().__init__(request, version, open_page)
        self._key = secrets.token_urlsafe(24)
        self._sent = self._received = self._queued_bytes = 0
        self._lines: list[bytes] = []
        self._readable = asyncio.Event()

    async def open(self, links: "PolledLinks") -> web.Response:
        """Enter `links`, until a moment after closing, so that the last lines can still be read."""
        self._links = links
        links[self.address, self._key] = self
        self._write(self._greeting)
        return await self._read()

    async def _read(self) -> web.Response:
        if not self.closed:
            await self._readable.wait()
        self._readable.clear()
        lines = [line.decode() for line in self._lines]
        self._lines, self._queued_bytes = [], 0
        self._sent += len(lines)
        body = msgspec.json.encode({"key": self._key, "lines": lines, "closed": self.closed})
        return web.Response(body=body, content_type="application/json")

    async def answer(self, path: str, body: _Body) -> web.Response:
        if path == "/poll/read" and body.count == self._sent:
            return await self._read()
        fits = len(body.line.encode()) <= limits.MAX_MESSAGE_BYTES
        if path == "/poll/write" and body.count == self._received and fits:
            self._received += 1
            self._receive(body.line)
        else:
            self.close()
            if path != "/poll/close":
                raise web.HTTPGone
        return web.Response(status=204)

    def _write(self, line: str) -> None:
        self._lines.append(line.encode(errors="replace"))
        self._queued_bytes += len(self._lines[-1])
        self._readable.set()
        if self._queued_bytes > limits.MAX_QUEUED_BYTES:
            self._lines.clear()
            self.close()

    def _hang_up(self) -> None:
        self._readable.set()
        self._loop.call_later(limits.LINGER_SECONDS, self._links.pop, (self.address, self._key))


PolledLinks = dict[tuple[str, str], PolledLink]  # by address and key


async def answer(links: PolledLinks, address: str, path: str, posted: bytes) -> web.Response:
    """Answer a request for a link that is already open."""
    try:
        body = msgspec.json.decode(posted, type=_Body)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise web.HTTPBadRequest from error
    link = links.get((address, body.key))
    if not link:
        raise web.HTTPGone
    return await link.answer(path, body)
