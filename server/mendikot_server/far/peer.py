"""A peer on the public port, whose frames travel in the binary messages of a WebSocket."""

from functools import partial

from aiohttp import WSMsgType, web

from mendikot_protocol import VERSION, limits
from mendikot_protocol.codec import decode_request, encode
from mendikot_protocol.errors import Code, ProtocolError
from mendikot_protocol.framing import HEADER_BYTES
from mendikot_protocol.replies import Bye, Reply

from ..net.peer import StartConversation, WirePeer
from ..web.websocket import Socket
from .budget import Budget
from .strangers import Strangers

MAX_FRAMES_PER_MESSAGE = 16  # they are handled in one turn, for which every table waits


class SocketPeer(WirePeer):
    local, far = False, True

    def __init__(
        self,
        start_conversation: StartConversation,
        site: str,
        address: str,
        strangers: Strangers,
        budget: Budget,
    ) -> None:
        super().__init__(start_conversation)
        self.site, self.address, self._strangers, self._budget = site, address, strangers, budget

    async def serve(self, request: web.BaseRequest) -> web.StreamResponse:
        """Accept the handshake, and return once the conversation is over."""
        self._socket = Socket(request, WSMsgType.BINARY, HEADER_BYTES + limits.MAX_REQUEST_BYTES)
        await self._socket.accept()
        self._start_heartbeat()
        self._strangers.add(self, self.address, partial(self.close, Code.SERVER_FULL))
        try:
            self._begin_conversation()
            await self._socket.read(self._take, self._within_rate)
        finally:
            self._closing = True
            self._timer.cancel()
            self._strangers.discard(self)
            self._socket.hang_up()
            self._end_conversation()
        return self._socket.response

    def close(self, code: Code) -> None:
        if not self._closing:
            self.send(Bye(code, VERSION))
            self._closing = True
            self._socket.hang_up()

    def _queue(self, reply: Reply) -> None:
        self._socket.write(encode(reply))

    def _within_rate(self) -> bool:
        if not self._messages.spend():
            self.close(Code.TOO_FAST)
        return not self._closing

    def _take(self, data: bytes) -> None:
        count = 0
        try:
            for count, body in enumerate(self._frames.feed(data), 1):
                if self._closing:
                    return
                if count > MAX_FRAMES_PER_MESSAGE:
                    raise ProtocolError(Code.TOO_FAST)
                self._heard = self._loop.time()
                self._receive(partial(decode_request, body))
        except ProtocolError as error:
            self.close(error.code)
        if not count:  # or else empty messages would cost nothing
            self._within_rate()
        if self._has_joined:
            self._strangers.discard(self)
            self._budget.exempt(self.address)
