"""A new connection to the public port, until its first bytes say whether it is worth reading as HTTP."""

import asyncio
import re
from collections.abc import Callable
from typing import cast

from .budget import Budget
from .forwarded import forwarded_address
from .strangers import Strangers

BUSY = "This game has too many visitors just now. Try again in a moment."

_FORWARDED = re.compile(rb"\r\nx-forwarded-for:([^\r]*)", re.IGNORECASE)
_REFUSAL = (
    "HTTP/1.1 429 Too Many Requests\r\nConnection: close\r\nRetry-After: 1\r\nCache-Control: no-store\r\n"
    f"Content-Type: text/plain\r\nContent-Length: {len(BUSY)}\r\n\r\n{BUSY}"
).encode()


class FirstLook(asyncio.Protocol):
    """A refusal here costs a fraction of aiohttp's. A proxy sends a request's head in one piece."""

    def __init__(
        self, budget: Budget, silent: Strangers, serve: Callable[[asyncio.Transport, bytes], None]
    ) -> None:
        self._budget, self._silent, self._serve = budget, silent, serve

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._silent.add(self, None, self._transport.abort)

    def connection_lost(self, exc: Exception | None) -> None:
        self._silent.discard(self)

    def data_received(self, data: bytes) -> None:
        self._silent.discard(self)
        header = b",".join(_FORWARDED.findall(data.partition(b"\r\n\r\n")[0]))
        if self._budget.spend(forwarded_address(header.decode("latin-1"))):
            self._serve(self._transport, data)
        else:
            self._transport.write(_REFUSAL)
            self._transport.close()
