"""The way to a server far away: a WebSocket over TLS, with the certificate checked."""

import asyncio
import ssl
import zlib
from http import HTTPStatus
from typing import cast

import aiohttp

from mendikot_player.core.errors import PlayerError
from mendikot_player.core.session.greeting import greet
from mendikot_player.core.session.refusals import not_a_server
from mendikot_player.text import Text, msg
from mendikot_protocol import limits
from mendikot_protocol.addresses import PLAY_PATH
from mendikot_protocol.codec import encode
from mendikot_protocol.errors import ProtocolError
from mendikot_protocol.framing import HEADER_BYTES
from mendikot_protocol.replies import Welcome
from mendikot_protocol.requests import Request
from mendikot_protocol.text import tidy

from .address import Link
from .channel import FrameChannel

CONNECT_SECONDS = 10  # for four round trips on a bad line
SPARE_SECONDS = 1  # a server soon closes a connection that has not joined
MAX_SENTENCE_BYTES = 1000

_EXPIRED = 9, 10  # OpenSSL's codes for a certificate that is not valid yet, or is no longer
_NO_SERVER_BEHIND = 502, 503, 504, 530  # the last is Cloudflare's, for a tunnel that has closed


class SocketChannel(FrameChannel):
    """One task holds the socket and writes to it, so that neither `send` nor `close` waits."""

    def __init__(self, link: Link, language: str) -> None:
        super().__init__(link.url)
        self._link = link
        self._unsent: asyncio.Queue[bytes] = asyncio.Queue(limits.MESSAGE_BURST)
        self._socket: asyncio.Future[aiohttp.ClientWebSocketResponse]
        self._socket = asyncio.get_running_loop().create_future()
        self._task = asyncio.create_task(self._carry(language))

    async def opened(self) -> None:
        await self._socket

    def send(self, request: Request) -> None:
        if self._unsent.full():
            self.close()
        else:
            self._unsent.put_nowait(encode(request))

    def close(self) -> None:
        self._task.cancel()

    async def _read(self) -> bytes:
        message = await (await self._socket).receive()
        return message.data if message.type is aiohttp.WSMsgType.BINARY else b""

    async def _carry(self, language: str) -> None:
        try:
            async with aiohttp.ClientSession(middlewares=[self._insist_on_upgrade]) as session:
                socket = await session.ws_connect(
                    f"wss://{self._link.site}{PLAY_PATH}",
                    compress=zlib.MAX_WBITS,  # it halves the cost of a match
                    headers={"Accept-Language": language},
                    max_msg_size=HEADER_BYTES + limits.MAX_REPLY_BYTES + 1,  # the first size that is refused
                )
                self._socket.set_result(socket)
                while True:
                    await socket.send_bytes(await self._unsent.get())
        except (OSError, ValueError, aiohttp.ClientError, PlayerError) as error:
            if not self._socket.done():  # or else the reader finds that the socket has closed
                self._socket.set_exception(error)

    async def _insist_on_upgrade(
        self, request: aiohttp.ClientRequest, send: aiohttp.ClientHandlerType
    ) -> aiohttp.ClientResponse:
        """A redirect is not followed either, since it could lead the key to plain HTTP."""
        response = await send(request)
        if response.status == HTTPStatus.SWITCHING_PROTOCOLS:
            return response
        async with response:
            raise PlayerError(await _refusal(self._link, response))


class SocketTransport:
    is_loopback = False

    def __init__(self, link: Link, language: str) -> None:
        self.address, self._link, self._language = link.url, link, language
        self._spare: tuple[SocketChannel, Welcome] | None = None

    async def probe(self) -> Welcome:
        """Ask the server who it is. The connection is kept for `open`, since another takes over a second."""
        channel, welcome = await self.open()
        self._spare = channel, welcome
        asyncio.get_running_loop().call_later(SPARE_SECONDS, self._close_spare)
        return welcome

    async def open(self) -> tuple[SocketChannel, Welcome]:
        spare, self._spare = self._spare, None
        if spare:
            return spare
        channel = SocketChannel(self._link, self._language)
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                await channel.opened()
                return channel, await greet(channel)
        except BaseException as error:
            channel.close()
            if isinstance(error, OSError | ValueError | aiohttp.ClientError | ProtocolError):
                raise PlayerError(_unreachable(self._link, error)) from error
            raise

    async def relocate(self, server: str) -> bool:
        return False

    def _close_spare(self) -> None:
        spare, self._spare = self._spare, None
        if spare:
            spare[0].close()


async def _refusal(link: Link, response: aiohttp.ClientResponse) -> Text:
    if response.status in _NO_SERVER_BEHIND:
        return msg(
            "The game behind {site} is not running. Ask the host to start it, or for a new link.",
            site=link.site,
        )
    if (
        response.status in range(400, 500)
        and response.status != 404
        and response.content_type == "text/plain"
    ):
        said = tidy((await response.content.read(MAX_SENTENCE_BYTES)).decode(errors="ignore"))
        if said:
            return msg("{site} says: {text}", site=link.site, text=said)
    return not_a_server(link.site)


def _unreachable(link: Link, error: Exception) -> Text:
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        if cast(ssl.SSLCertVerificationError, error.certificate_error).verify_code in _EXPIRED:
            why = msg(
                "The certificate of {site} is out of date. Check this computer's clock, or tell the host."
            )
        else:
            why = msg("The certificate of {site} cannot be trusted, so nothing was sent. Tell the host.")
    elif isinstance(error, aiohttp.ClientSSLError):
        why = msg("{site} does not answer over HTTPS, so nothing was sent. Tell the host.")
    elif isinstance(error, aiohttp.ClientConnectorDNSError | ValueError):
        why = msg("The name {site} was not found. Check the internet connection, or ask for a new link.")
    elif isinstance(error, aiohttp.ClientConnectorError | TimeoutError):
        why = msg("{site} does not answer. Check the internet connection, or ask the host if the game is on.")
    else:
        return not_a_server(link.site)
    return why.fill(site=link.site)
