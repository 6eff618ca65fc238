"""The site on the public port. Every request has come through a proxy, and is from outside."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import cast
from urllib.parse import urlsplit

from aiohttp import web

from mendikot_player.core.profile import SeatToken, Store
from mendikot_player.text import Text, msg, sentences
from mendikot_protocol.addresses import PLAY_PATH

from ..net.context import Context
from ..net.handler import Handler
from ..net.in_process import Channel, InProcessPeer
from ..people import invitations
from ..web.connection import Connection
from ..web.headers import host_name
from ..web.page import PageLink
from ..web.phone.keys import Keys
from ..web.phone.phone import Phones, Services
from ..web.proxy_faults import Fault, ProxyFaults, for_guest
from ..web.refusals import language_of
from ..web.site import WRONG_ORIGIN, LinkT, Site, is_connecting
from .budget import Budget
from .first_look import BUSY, FirstLook
from .forwarded import UNKNOWN, forwarded_address
from .peer import SocketPeer
from .preview import preview
from .strangers import Strangers

ID_PATH = "/id"  # by this a server checks that its tunnel leads to it
MAX_WAITING = 256  # connections from the proxy that carry no WebSocket
MAX_TOKENS_TRIED = 16  # of those that a browser has kept


class PublicSite(Site):
    """It has its own connections, links and sessions, so it can use up none of those at home."""

    def __init__(self, context: Context, services: Services, faults: ProxyFaults) -> None:
        self.url: str | None = None  # by which guests reach it
        self._context, self._strangers = context, Strangers()
        self._budget, self._silent = Budget(), Strangers()
        self._waiting: dict[Connection, None] = {}  # the one that has been quiet for longest comes first
        self.phones = Phones(
            replace(
                services,
                connect=self._connect,
                welcome=context.far_welcome,
                host=None,
                admits=self._admits,
                warning=self._warning,
            )
        )
        super().__init__(self.phones.open_page, faults=faults)

    def accept(self) -> asyncio.Protocol:
        return FirstLook(self._budget, self._silent, self._take_over)

    def close(self) -> None:
        self._silent.close()
        super().close()

    def _take_over(self, transport: asyncio.Transport, first_bytes: bytes) -> None:
        self._note_use(connection := Connection(self._server, transport, UNKNOWN, local=False))
        connection.data_received(first_bytes)

    async def _serve(self, request: web.BaseRequest) -> web.StreamResponse:
        connection = cast(Connection, request.protocol)
        # A proxy sends the requests of several guests down one connection.
        connection.address = forwarded_address(",".join(request.headers.getall("X-Forwarded-For", ())))
        if request.path in ("/socket", PLAY_PATH):
            self._waiting.pop(connection, None)
        else:
            self._note_use(connection)
        return await super()._serve(request)

    async def _route(self, request: web.BaseRequest, connection: Connection) -> web.StreamResponse:
        if not self._budget.spend(connection.address):
            raise web.HTTPTooManyRequests(text=BUSY)
        return await super()._route(request, connection)

    def _own_origin(self, request: web.BaseRequest, connection: Connection) -> str:
        if not self.url:
            raise web.HTTPServiceUnavailable
        said, host = request.headers.get, request.headers.get("Host", "")
        if host_name(host) != urlsplit(self.url).hostname:
            raise self._faulty(request, Fault.REWRITTEN_HOST)
        # A page that came by plain HTTP unannounced is given its scripts, so that it can say what is wrong.
        is_plain_page = said("Origin") == f"http://{host}" and is_connecting(request)
        if said("X-Forwarded-Proto", "").lower() == "http" or is_plain_page:
            raise self._faulty(request, Fault.PLAIN_HTTP)
        if "Sec-WebSocket-Key" in request.headers:
            if not (said("Upgrade") and "upgrade" in said("Connection", "").lower()):
                raise self._faulty(request, Fault.NO_UPGRADE)
            self._faults.latest = None
            if connection.address == UNKNOWN:
                self._faults.note(Fault.NO_ADDRESS)
        return self.url.removesuffix("/")

    def _file(self, request: web.BaseRequest, origin: str) -> web.Response:
        if request.path == ID_PATH:
            return web.Response(text=self._context.journal.server_id)
        return self._files.answer(
            request, origin, preview(origin, language_of(request)) if request.path == "/" else ""
        )

    async def _answer(
        self, request: web.BaseRequest, connection: Connection, origin: str
    ) -> web.StreamResponse:
        if (request.method, request.path) != ("GET", PLAY_PATH):
            return await super()._answer(request, connection, origin)
        if request.headers.get("Origin", origin).lower() != origin:  # a program sends none
            raise web.HTTPForbidden(text=WRONG_ORIGIN)
        start = partial(Handler, self._context)
        peer = SocketPeer(start, f"{origin}/", connection.address, self._strangers, self._budget)
        return await peer.serve(request)

    def _admit(self, kind: type[LinkT], request: web.BaseRequest, connection: Connection) -> LinkT:
        link = super()._admit(kind, request, connection)
        self._strangers.add(link, link.address, link.close)
        return link

    def _admits(self, link: PageLink, store: Store) -> bool:
        """A page gets no session until it has shown an invitation or a known token."""
        roster = self._context.roster
        key = Keys(store, self._context.journal.server_id).join.read()
        tokens = store.read_all("seats", SeatToken)[-MAX_TOKENS_TRIED:]
        if invitations.find(roster, key) or any(roster.recognise(one.token) for one in tokens):
            self._strangers.discard(link)
            self._budget.exempt(link.address)
            return True
        return False

    def _warning(self) -> Text | None:
        """Without a WebSocket the page still works, by plain requests."""
        if self._faults.latest is not Fault.NO_UPGRADE:
            return None
        return sentences(msg("You can play, but more slowly."), for_guest(Fault.NO_UPGRADE))

    def _connect(self, address: str, _local: bool) -> Channel:
        return Channel(InProcessPeer(partial(Handler, self._context), address, local=False, far=True))

    def _note_use(self, connection: Connection) -> None:
        """If there are too many, the quietest goes. A proxy opens another when it needs one."""
        self._waiting.pop(connection, None)
        self._waiting[connection] = None
        if len(self._waiting) > MAX_WAITING:
            quietest = next(iter(self._waiting))
            del self._waiting[quietest]
            quietest.abort()
