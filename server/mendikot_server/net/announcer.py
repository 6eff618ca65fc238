"""Telling the network, by mDNS, that a server is here. Guests can join by address without it."""

import asyncio
import importlib
import logging
from collections.abc import Callable
from contextlib import AsyncExitStack

from mendikot_protocol import SERVICE_TYPE

log = logging.getLogger(__name__)

CHECK_ADDRESSES_SECONDS = 5


def host_name(server_id: str) -> str:
    return f"mendikot-{server_id}.local"


async def announce(server_id: str, port: int, addresses: Callable[[], list[str]]) -> None:
    """Announce until cancelled, and start afresh whenever this machine's addresses change."""
    # The import is slow enough to be felt by a hosting client's first screen.
    await asyncio.to_thread(importlib.import_module, "zeroconf.asyncio")
    from zeroconf import Error, ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

    while True:
        known = await asyncio.to_thread(addresses)  # slow on Windows
        async with AsyncExitStack() as stack:
            try:
                zeroconf = await stack.enter_async_context(AsyncZeroconf())
                # The ID is unique, so there is no need to spend a second asking who else has this name.
                info = ServiceInfo(
                    SERVICE_TYPE,
                    f"{server_id}.{SERVICE_TYPE}",
                    port=port,
                    parsed_addresses=known,
                    server=f"{host_name(server_id)}.",
                )
                await (await zeroconf.async_register_service(info, cooperating_responders=True))
            except (OSError, RuntimeError, Error) as error:
                log.warning("This table cannot be announced (%s). Guests can still join by address.", error)
            while await asyncio.to_thread(addresses) == known:
                await asyncio.sleep(CHECK_ADDRESSES_SECONDS)
