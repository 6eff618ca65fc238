"""Decides who is served, and what: the files, a WebSocket, or its stand-in of plain requests."""

import asyncio
from collections.abc import Collection
from functools import cached_property
from typing import TypeVar, cast
from weakref import WeakSet

from aiohttp import web

from mendikot_command.networks import is_at_home
from mendikot_player.core.session.refusals import refusal
from mendikot_player.text import msg
from mendikot_protocol.errors import Code

from ..rate_limit import RateLimits
from . import headers, limits, polling
from .connection import Connection, with_common_headers
from .downloads import Downloads
from .files import STATIC, Files
from .link import Link
from .page import OpenPage
from .proxy_faults import Fault, ProxyFaults, for_guest
from .refusals import readable
from .websocket import SocketLink

_FULL = "This server has too many visitors. Close some tabs, or try again in a moment."
_NO_WAY_IN = msg("The game cannot be reached this way")
_WRONG_HOST = "Open the game at the address in numbers that the host's screen shows."
WRONG_ORIGIN = "Only the game's own page may connect."

LinkT = TypeVar("LinkT", bound=Link)


class Site:
    """The site on the home network."""

    def __init__(
        self,
        open_page: OpenPage,
        names: Collection[str] = (),
        downloads: Downloads | None = None,
        faults: ProxyFaults | None = None,
    ) -> None:
        """`names` are host names to answer to, besides this machine's own."""
        self._open_page, self._files = open_page, Files(STATIC)
        self._downloads, self._faults = downloads or Downloads(), faults or ProxyFaults()
        self._names = headers.own_names() | {name.lower() for name in names}
        self._links: WeakSet[Link] = WeakSet()
        self._polled: polling.PolledLinks = {}
        self._requests = RateLimits(limits.REQUESTS_PER_SECOND, limits.REQUEST_BURST)

    def adopt(self, transport: asyncio.Transport, address: str, local: bool, first_bytes: bytes) -> None:
        """Take over a connection that has begun to speak HTTP."""
        present, connection = self._connections, Connection(self._server, transport, address, local)
        if _is_full(present, connection, limits.MAX_CONNECTIONS, limits.MAX_CONNECTIONS_PER_ADDRESS):
            connection.abort()  # to linger over a refusal would take the very place that is lacking
        else:
            connection.data_received(first_bytes)

    def close(self) -> None:
        """Each handler hears of its end on the event loop's next turn."""
        for link in self._links:
            link.close()
        for connection in self._connections:
            connection.abort()

    @cached_property
    def _server(self) -> web.Server:
        """The server needs the event loop, so it is made later than the site."""
        return web.Server(self._serve)

    @property
    def _connections(self) -> list[Connection]:
        return cast(list[Connection], self._server.connections)

    async def _serve(self, request: web.BaseRequest) -> web.StreamResponse:
        try:
            return with_common_headers(await self._route(request, cast(Connection, request.protocol)))
        except web.HTTPException as refusal:
            with_common_headers(refusal).force_close()
            raise

    async def _route(self, request: web.BaseRequest, connection: Connection) -> web.StreamResponse:
        if not self._requests.of(connection.address).spend():
            raise web.HTTPTooManyRequests
        size = len(request.raw_path) + sum(len(name) + len(value) for name, value in request.raw_headers)
        if size > limits.MAX_HEADER_BYTES:
            raise web.HTTPRequestHeaderFieldsTooLarge
        return await self._answer(request, connection, self._own_origin(request, connection))

    def _own_origin(self, request: web.BaseRequest, connection: Connection) -> str:
        """Return the origin of the page, or refuse a request that has come by a wrong way."""
        if not is_at_home(connection.address):
            raise readable(request, web.HTTPForbidden, _NO_WAY_IN, refusal(Code.OUTSIDE))
        host = request.headers.get("Host", "").lower()
        is_own_host = headers.is_own_host(host, self._names)
        if connection.local and _is_through_a_proxy(request, is_own_host):
            raise self._faulty(request, Fault.HOME_PORT)
        if not is_own_host:
            raise web.HTTPForbidden(text=_WRONG_HOST)
        return f"http://{host}"

    def _faulty(self, request: web.BaseRequest, fault: Fault) -> web.HTTPError:
        """Tell the host, and give the refusal that tells the guest."""
        self._faults.note(fault)
        return readable(request, web.HTTPForbidden, _NO_WAY_IN, for_guest(fault))

    def _file(self, request: web.BaseRequest, origin: str) -> web.Response:
        return self._files.answer(request, origin)

    async def _answer(
        self, request: web.BaseRequest, connection: Connection, origin: str
    ) -> web.StreamResponse:
        # Any website may send requests to a server at home, and only this header gives it away.
        is_own_page = request.headers.get("Origin", "").lower() == origin
        if is_connecting(request) and not is_own_page:
            raise web.HTTPForbidden(text=WRONG_ORIGIN)
        body = await request.clone(client_max_size=limits.MAX_BODY_BYTES).read()
        connection.allow(limits.REQUEST_SECONDS)
        match request.method, request.path:
            case "GET", "/socket":
                return await self._admit(SocketLink, request, connection).serve(request)
            case "POST", "/poll/open":
                return await self._admit(polling.PolledLink, request, connection).open(self._polled)
            case "POST", "/poll/read" | "/poll/write" | "/poll/close":
                return await polling.answer(self._polled, connection.address, request.path, body)
            case "POST", "/download":
                return self._download(connection, body)
            case "GET" | "HEAD", _:
                return self._file(request, origin)
        raise web.HTTPMethodNotAllowed(request.method, ("GET", "HEAD"))

    def _download(self, connection: Connection, key: bytes) -> web.Response:
        if (content := self._downloads.take(key)) is None:
            raise web.HTTPGone
        connection.allow(limits.DOWNLOAD_SECONDS)
        return web.Response(body=content)

    def _admit(self, kind: type[LinkT], request: web.BaseRequest, connection: Connection) -> LinkT:
        present = [link for link in self._links if not link.closed]
        if _is_full(present, connection, limits.MAX_LINKS, limits.MAX_LINKS_PER_ADDRESS):
            raise web.HTTPServiceUnavailable(text=_FULL)
        link = kind(request, self._files.version, self._open_page)
        self._links.add(link)
        return link


def is_connecting(request: web.BaseRequest) -> bool:
    """Whether a page is doing more than fetch one of its files."""
    return request.method == "POST" or request.path == "/socket"


def _is_through_a_proxy(request: web.BaseRequest, is_own_host: bool) -> bool:
    """Whether that is why a request is about to be refused. Nothing is granted by these headers."""
    if not is_own_host:
        return "X-Forwarded-For" in request.headers
    is_own_page = request.headers.get("Sec-Fetch-Site") == "same-origin"
    return is_connecting(request) and is_own_page and request.headers.get("Origin", "").startswith("https://")


def _is_full(
    present: Collection[Connection | Link], newcomer: Connection, most: int, most_per_address: int
) -> bool:
    if len(present) >= most:
        return True
    return not newcomer.local and sum(one.address == newcomer.address for one in present) >= most_per_address
