"""Telling the network, by mDNS, that a server is here. Guests can join by address without it."""

import asyncio
import importlib
import logging
from contextlib import AsyncExitStack

from mendikot_player.core.errors import PlayerError
from mendikot_player.text import msg
from mendikot_protocol import SERVICE_TYPE, VERSION

from .addresses import AddressWatcher

log = logging.getLogger(__name__)

_TEXT_RECORD = {"txtvers": "1", "protocol": str(VERSION)}  # RFC 6763 forbids an empty one


def host_name(server_id: str) -> str:
    return f"mendikot-{server_id}.local"


async def announce(server_id: str, port: int, addresses: AddressWatcher) -> None:
    """Announce until cancelled, and start afresh whenever this machine's addresses change."""
    # The import is slow enough to be felt by a hosting client's first screen.
    await asyncio.to_thread(importlib.import_module, "zeroconf.asyncio")
    from zeroconf import Error, ServiceInfo
    from zeroconf.asyncio import AsyncZeroconf

    changed = asyncio.Event()
    addresses.observers.append(changed.set)
    while True:
        changed.clear()
        async with AsyncExitStack() as stack:
            try:
                zeroconf = await stack.enter_async_context(AsyncZeroconf())
                # The ID is unique, so there is no need to spend a second asking who else has this name.
                info = ServiceInfo(
                    SERVICE_TYPE,
                    f"{server_id}.{SERVICE_TYPE}",
                    port=port,
                    properties=_TEXT_RECORD,
                    parsed_addresses=addresses.current,
                    server=f"{host_name(server_id)}.",
                )
                await (await zeroconf.async_register_service(info, cooperating_responders=True))
            except (OSError, RuntimeError, Error) as error:
                warning = msg("This table cannot be announced ({cause}). Guests can still join by address.")
                log.warning("%s", PlayerError(warning.fill(cause=str(error))))
            await changed.wait()
