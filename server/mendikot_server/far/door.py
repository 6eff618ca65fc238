"""Opening and closing the public port."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack
from typing import TYPE_CHECKING

from ..net.context import Context
from . import port

if TYPE_CHECKING:
    from .site import PublicSite


class Door:
    """Nothing listens until it is opened. `wanted_port` may be 0, for any that is free."""

    def __init__(
        self, context: Context, wanted_port: int, make_site: Callable[[], Awaitable["PublicSite"]]
    ) -> None:
        self._context, self._wanted_port, self._make_site = context, wanted_port, make_site
        self._open = AsyncExitStack()
        self.port: int | None = None

    async def open(self, url: str) -> None:
        """Serve a proxy that has this address. Raises ListenError."""
        self._context.public_url = url
        listening = self._open.enter_context(port.listen(self._wanted_port))
        site = await self._make_site()
        self._open.push_async_callback(site.phones.close)
        self._open.callback(site.close)
        self._open.callback((await port.serve(listening, site.accept)).close)
        self.port = listening.getsockname()[1]

    async def close(self) -> None:
        await self._open.aclose()
        await asyncio.sleep(0)
