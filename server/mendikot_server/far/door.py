"""The way in from other houses: the public port, and the proxy or the tunnel that leads to it."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from mendikot_protocol.invitations import WITH_ADDRESS, DoorState

from ..net import invitation_requests
from ..net.context import Context
from ..net.listener import ListenError
from ..store.database import StoreError
from ..tasks import spawn
from ..web.proxy_faults import ProxyFaults
from . import agreement, port

if TYPE_CHECKING:
    from .site import PublicSite

PROGRAM = "cloudflared"

_LAST_ADDRESS = "tunnel"  # its name in the journal


class Door:
    """Nothing listens, and nothing reaches outside, until the owner asks. `port` may be 0, for any."""

    def __init__(
        self,
        context: Context,
        data_dir: Path | None,
        port: int,
        make_site: Callable[[], Awaitable["PublicSite"]],
    ) -> None:
        self._context, self._data_dir, self._make_site = context, data_dir, make_site
        self.port, self.state, self.has_moved = port, DoorState.CLOSED, False
        self.faults = ProxyFaults()
        self.observers: list[Callable[[], None]] = []  # each hears of a new state
        self._site: PublicSite | None = None
        self._for_proxy = AsyncExitStack()
        self._sharing: asyncio.Task[None] | None = None

    @property
    def is_agreed(self) -> bool:
        return self._data_dir is not None and agreement.is_given(self._data_dir)

    async def open_for_proxy(self, url: str) -> None:
        """Raises ListenError."""
        await self._for_proxy.enter_async_context(self._serving())
        self._report(DoorState.PROXY, url)

    def share(self, on: bool) -> None:
        """Start or stop a tunnel, unless there is a proxy. To start one is to agree to it."""
        if on and self._data_dir:
            agreement.note(self._data_dir)
        if on:
            self.start_tunnel()
        elif self.state is not DoorState.PROXY:
            self._cancel_tunnel()
            self.faults.latest = None
            self._report(DoorState.CLOSED, None)

    def start_tunnel(self) -> None:
        if self.state not in (DoorState.CLOSED, DoorState.NOT_INSTALLED, DoorState.PORT_TAKEN):
            return
        if program := shutil.which(PROGRAM):
            self._report(DoorState.STARTING, None)
            self._sharing = spawn(self._share(program, self._sharing))
        else:
            self._report(DoorState.NOT_INSTALLED, None)

    async def close(self) -> None:
        self._cancel_tunnel()
        if self._sharing:
            await asyncio.wait([self._sharing])
        await self._for_proxy.aclose()

    def _cancel_tunnel(self) -> None:
        """A second cancellation would cut short its tidying up."""
        if self._sharing and not self._sharing.cancelling():
            self._sharing.cancel()

    async def _share(self, program: str, earlier: asyncio.Task[None] | None) -> None:
        if earlier:
            await asyncio.wait([earlier])  # which still has the port
        try:
            async with self._serving():
                from .tunnel import Tunnel

                await Tunnel(program, self.port, self._context.journal.server_id, self._hear_tunnel).run()
        except ListenError:
            self._report(DoorState.PORT_TAKEN, None)

    @asynccontextmanager
    async def _serving(self) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            listening = stack.enter_context(port.listen(self.port))
            self._site = site = await self._make_site()
            stack.push_async_callback(site.phones.close)
            stack.callback(site.close)
            stack.callback((await port.serve(listening, site.accept)).close)
            self.port = listening.getsockname()[1]
            yield

    def _hear_tunnel(self, state: DoorState, url: str | None) -> None:
        if self._sharing and not self._sharing.cancelling() and self.state is not DoorState.CLOSED:
            self._report(state, url)

    def _report(self, state: DoorState, url: str | None) -> None:
        """The site answers to an address from the first, but nobody is told of it until it works."""
        context = self._context
        if self._site and url:
            self._site.url = url
        shown = url if state in WITH_ADDRESS else None
        if (state, shown) == (self.state, context.public_url):
            return
        self.state, context.public_url = state, shown
        context.broadcasts.send_addresses(context.addresses_for)
        if shown and state is not DoorState.PROXY:
            with suppress(StoreError):
                self._note_address(shown)
        for observer in self.observers:
            observer()

    def _note_address(self, url: str) -> None:
        journal = self._context.journal
        if (last := journal.recall(_LAST_ADDRESS)) != url:
            journal.remember(_LAST_ADDRESS, url)
            if last and self._context.roster.invitations.all():
                self.has_moved = True
                invitation_requests.tell_owners(self._context, self)
