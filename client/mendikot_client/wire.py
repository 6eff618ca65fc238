"""One TCP connection to a server, from dialling to its welcome, and messages after that."""

import asyncio
import socket
from collections import deque
from functools import partial

from mendikot_protocol import OLDEST_VERSION, VERSION, limits, requests
from mendikot_protocol.codec import decode_reply, encode
from mendikot_protocol.errors import Code, ProtocolError
from mendikot_protocol.framing import FrameReader
from mendikot_protocol.replies import Bye, Ping, Reply, Welcome

from .address import Address
from .threads import in_background
from .trouble import TroubleError
from .words import faults

DIAL_SECONDS = 4
RESOLVE_SECONDS = 3


class UnknownHostError(TroubleError):
    pass


class TurnedAwayError(TroubleError):
    """The server said no, and why."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(message)
        self.code = code


class Wire:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._reader, self._writer = reader, writer
        self._frames = FrameReader(limits.MAX_REPLY_BYTES)
        self._bodies: deque[bytes] = deque()

    def send(self, request: requests.Request) -> None:
        if not self._writer.is_closing():
            self._writer.write(encode(request))
        if self._writer.transport.get_write_buffer_size() > limits.MAX_QUEUED_BYTES:
            self.close()

    async def receive(self) -> Reply:
        """The next reply. Raises OSError on silence or a lost connection, and ProtocolError on nonsense."""
        while True:
            async with asyncio.timeout(limits.SILENCE_SECONDS):
                while not self._bodies:
                    data = await self._reader.read(64 * 1024)
                    if not data:
                        raise ConnectionResetError
                    self._bodies.extend(self._frames.feed(data))
                    # A server that floods must not starve the keyboard.
                    await asyncio.sleep(0)
            match decode_reply(self._bodies.popleft()):
                case Ping():
                    self.send(requests.Pong())
                case Bye(code=code, version=version):
                    raise TurnedAwayError(code, faults.goodbye(code, version))
                case Reply() as reply:
                    return reply

    def close(self) -> None:
        self._writer.transport.abort()


async def dial(address: Address, seconds: float = DIAL_SECONDS) -> tuple[Wire, Welcome]:
    """Raises TroubleError, with what to try."""
    hosts, wire = await _resolve(address), None
    try:
        async with asyncio.timeout(seconds):
            wire = await _first_to_answer(hosts, address.port)
            wire.send(requests.Hello(VERSION, OLDEST_VERSION))
            welcome = await wire.receive()
        if not isinstance(welcome, Welcome):
            raise ProtocolError(Code.BAD_MESSAGE)
        if not OLDEST_VERSION <= welcome.version <= VERSION:
            raise TurnedAwayError(Code.WRONG_VERSION, faults.goodbye(Code.WRONG_VERSION, welcome.version))
    except BaseException as error:
        if wire:
            wire.close()
        if isinstance(error, OSError | ProtocolError):
            raise TroubleError(faults.unreachable(str(address), error, answered=wire is not None)) from error
        raise
    return wire, welcome


async def probe(address: Address, seconds: float = DIAL_SECONDS) -> Welcome:
    wire, welcome = await dial(address, seconds)
    wire.close()
    return welcome


async def _resolve(address: Address) -> list[str]:
    if address.is_numeric:
        return [address.host]
    look_up = partial(socket.getaddrinfo, address.host, address.port, type=socket.SOCK_STREAM)
    try:
        async with asyncio.timeout(RESOLVE_SECONDS):
            return list(dict.fromkeys(str(found[4][0]) for found in await in_background(look_up)))
    except (OSError, UnicodeError) as error:
        raise UnknownHostError(faults.unknown_host(address.host)) from error


async def _first_to_answer(hosts: list[str], port: int) -> Wire:
    """A name often has several addresses, of which some swallow a connection without a word."""
    tries = [asyncio.create_task(asyncio.open_connection(host, port)) for host in hosts]
    streams, errors = None, []
    try:
        for attempt in asyncio.as_completed(tries):
            try:
                streams = await attempt
                return Wire(*streams)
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
