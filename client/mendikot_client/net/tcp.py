"""The way to a server over TCP."""

import asyncio
import errno
import socket
from collections.abc import Awaitable, Callable
from functools import partial

from mendikot_command.networks import is_at_home
from mendikot_player.core.errors import PlayerError
from mendikot_player.core.session.greeting import greet
from mendikot_player.core.session.refusals import not_a_server
from mendikot_player.text import Text, msg
from mendikot_protocol import limits
from mendikot_protocol.codec import encode
from mendikot_protocol.errors import ProtocolError
from mendikot_protocol.replies import Welcome
from mendikot_protocol.requests import Request
from mendikot_protocol.tokens import HOME

from ..threads import in_background
from .address import Address
from .channel import FrameChannel

CONNECT_SECONDS = 4
RESOLVE_SECONDS = 3

# Windows' ERROR_NETWORK_UNREACHABLE and WSAENETUNREACH; the first has no errno of its own.
_NO_ROUTE = 1231, 10051


class UnknownHostError(PlayerError):
    def __init__(self, host: str) -> None:
        unknown = msg("No computer called {host} was found. Type the address that the host's screen shows.")
        super().__init__(unknown.fill(host=repr(host)))


class TcpChannel(FrameChannel):
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        # A false link may also lead to a plain port, out on the internet.
        peer = writer.get_extra_info("peername")
        super().__init__(None if peer and is_at_home(peer[0]) else HOME)
        self._reader, self._writer = reader, writer

    def send(self, request: Request) -> None:
        if not self._writer.is_closing():
            self._writer.write(encode(request))
        if self._writer.transport.get_write_buffer_size() > limits.MAX_QUEUED_BYTES:
            self.close()

    async def _read(self) -> bytes:
        return await self._reader.read(64 * 1024)

    def close(self) -> None:
        self._writer.transport.abort()


class TcpTransport:
    """`find` looks on the network for a server by its ID, in case its address has changed."""

    def __init__(
        self, address: Address, find: Callable[[str], Awaitable[Address | None]] | None = None
    ) -> None:
        self._address, self._find = address, find

    @property
    def address(self) -> str:
        return str(self._address)

    @property
    def is_loopback(self) -> bool:
        return self._address.is_loopback

    async def open(self) -> tuple[TcpChannel, Welcome]:
        return await connect(self._address)

    async def relocate(self, server: str) -> bool:
        found = await self._find(server) if self._find else None
        self._address = found or self._address
        return found is not None


async def connect(address: Address, seconds: float = CONNECT_SECONDS) -> tuple[TcpChannel, Welcome]:
    """Connect and say hello. Raises PlayerError, with what to try."""
    hosts, channel = await _resolve(address), None
    try:
        async with asyncio.timeout(seconds):
            channel = await _first_to_answer(hosts, address.port)
            return channel, await greet(channel)
    except BaseException as error:
        if channel:
            channel.close()
        if isinstance(error, OSError | ProtocolError):
            raise PlayerError(_unreachable(address, error, connected=channel is not None)) from error
        raise


async def probe(address: Address, seconds: float = CONNECT_SECONDS) -> Welcome:
    """Ask a server who it is and what tables it has, without joining."""
    channel, welcome = await connect(address, seconds)
    channel.close()
    return welcome


def _unreachable(address: Address, error: Exception, connected: bool) -> Text:
    if connected:
        return not_a_server(str(address))
    if isinstance(error, ConnectionRefusedError):
        why = msg(
            "No game is being hosted at {address}. Ask the host to run mendikot-server, and check the port."
        )
    elif getattr(error, "errno", None) == errno.ENETUNREACH or getattr(error, "winerror", 0) in _NO_ROUTE:
        why = msg("There is no network route to {address}. Check that this computer is on the host's Wi-Fi.")
    else:
        why = msg(
            "{address} does not answer. Check the address, the host's firewall, and that you share one Wi-Fi."
        )
    return why.fill(address=str(address))


async def _resolve(address: Address) -> list[str]:
    if address.is_numeric:
        return [address.host]
    look_up = partial(socket.getaddrinfo, address.host, address.port, type=socket.SOCK_STREAM)
    try:
        async with asyncio.timeout(RESOLVE_SECONDS):
            return list(dict.fromkeys(str(found[4][0]) for found in await in_background(look_up)))
    except (OSError, UnicodeError) as error:
        raise UnknownHostError(address.host) from error


async def _first_to_answer(hosts: list[str], port: int) -> TcpChannel:
    """A name often has several addresses, and some of them may never answer."""
    tries = [asyncio.create_task(asyncio.open_connection(host, port)) for host in hosts]
    streams, errors = None, []
    try:
        for attempt in asyncio.as_completed(tries):
            try:
                streams = await attempt
                return TcpChannel(*streams)
            except OSError as error:
                errors.append(error)
        raise max(errors, key=lambda error: isinstance(error, ConnectionRefusedError))
    finally:
        for task in tries:
            if (
                not task.cancel()
                and not task.cancelled()
                and not task.exception()
                and task.result() is not streams
            ):
                task.result()[1].close()
