"""Decides who is served, and what: the files, a WebSocket, or its stand-in of plain requests."""

import asyncio
from collections.abc import Collection
from http import HTTPStatus

from ..net.rate_limit import RateLimit
from . import headers, limits, polling
from .exchange import Exchange
from .files import STATIC, Files
from .link import Carrier, Link, OpenLink
from .messages import HttpError, Request, Visitor
from .page import OpenPage
from .stream import Stream
from .websocket import WebSocket

_FULL = "This server has too many visitors. Close some tabs, or try again in a moment."
_WRONG_HOST = "Open the game at the address in numbers that the host's screen shows."
_WRONG_ORIGIN = "Only the game's own page may connect."


class Site:
    def __init__(self, open_page: OpenPage, names: Collection[str] = ()) -> None:
        """`names` are host names to answer to, besides this machine's own."""
        self._open_page, self._files = open_page, Files(STATIC)
        self._names = headers.own_names() | {name.lower() for name in names}
        self._polling = polling.Polling()
        self._streams: set[Stream] = set()
        self._links: set[Link] = set()
        self._requests: dict[str, RateLimit] = {}  # by address

    def adopt(self, transport: asyncio.Transport, address: str, local: bool, first_bytes: bytes) -> None:
        """Take over a connection that has begun to speak HTTP."""
        stream = Stream(transport, address, local, self._streams.discard)
        if _is_full(self._streams, stream, limits.MAX_CONNECTIONS, limits.MAX_CONNECTIONS_PER_ADDRESS):
            stream.abort()  # to linger over a refusal would take the very place that is lacking
            return
        self._streams.add(stream)
        stream.reader = Exchange(stream, self._serve)
        stream.feed(first_bytes)

    def close(self) -> None:
        """Each handler hears of its end on the event loop's next turn."""
        for link in self._links:
            link.close()
        for stream in self._streams:
            stream.abort()

    def _serve(self, exchange: Exchange, request: Request) -> None:
        self._count_request(exchange.stream.address)
        if not headers.is_own_host(request.header("host").lower(), self._names):
            raise HttpError(HTTPStatus.FORBIDDEN, _WRONG_HOST)
        route = (request.method, request.path)
        if route == ("GET", "/socket"):
            _check_origin(request)
            WebSocket(exchange, request, self._admit(exchange.stream, request))
        elif route == ("POST", "/poll/open"):
            _check_origin(request)
            self._polling.open(exchange, self._admit(exchange.stream, request))
        elif request.method == "POST" and request.path in polling.PATHS:
            _check_origin(request)
            self._polling.serve(exchange, request)
        elif request.method in ("GET", "HEAD"):
            exchange.respond(self._files.answer(request))
        else:
            raise HttpError(HTTPStatus.METHOD_NOT_ALLOWED)

    def _count_request(self, address: str) -> None:
        if address not in self._requests:
            self._requests = {known: left for known, left in self._requests.items() if not left.is_full}
            self._requests[address] = RateLimit(limits.REQUESTS_PER_SECOND, limits.REQUEST_BURST)
        if not self._requests[address].spend():
            raise HttpError(HTTPStatus.TOO_MANY_REQUESTS)

    def _admit(self, stream: Stream, request: Request) -> OpenLink:
        """Give the means to open one more link, or raise HttpError."""
        if _is_full(self._links, stream, limits.MAX_LINKS, limits.MAX_LINKS_PER_ADDRESS):
            raise HttpError(HTTPStatus.SERVICE_UNAVAILABLE, _FULL)
        languages = headers.languages(request.header("accept-language"))
        visitor = Visitor(stream.address, stream.local, request.header("host").lower(), languages)

        def open_link(carrier: Carrier) -> Link:
            link = Link(visitor, carrier, self._files.version, self._open_page, self._links.discard)
            self._links.add(link)
            return link

        return open_link


def _check_origin(request: Request) -> None:
    """Any website may send requests to a server at home, and only this header gives it away."""
    if not headers.is_own_origin(request.header("origin"), request.header("host").lower()):
        raise HttpError(HTTPStatus.FORBIDDEN, _WRONG_ORIGIN)


def _is_full(present: Collection[Stream | Link], newcomer: Stream, most: int, most_per_address: int) -> bool:
    if len(present) >= most:
        return True
    return not newcomer.local and sum(one.address == newcomer.address for one in present) >= most_per_address
