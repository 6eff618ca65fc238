"""Carries a link's lines as the text messages of a WebSocket."""

from collections import deque
from http import HTTPStatus

from websockets import http11
from websockets.datastructures import Headers
from websockets.exceptions import InvalidHandshake
from websockets.frames import CloseCode, Frame, Opcode
from websockets.protocol import State
from websockets.server import ServerProtocol

from . import limits
from .exchange import Exchange
from .link import OpenLink
from .messages import HttpError, Request


class WebSocket:
    def __init__(self, exchange: Exchange, request: Request, open_link: OpenLink) -> None:
        """Accept the handshake, or raise HttpError."""
        # No extension is offered, because compression has often broken Safari.
        self._protocol = ServerProtocol(state=State.OPEN, max_size=limits.MAX_MESSAGE_BYTES)
        self._stream = exchange.stream
        self._frames: deque[Frame] = deque()
        self._message = bytearray()
        exchange.upgrade(self._handshake(request), self)
        self._link = open_link(self)

    def feed(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        self._frames.extend(event for event in self._protocol.events_received() if isinstance(event, Frame))

    def step(self) -> bool:
        if not self._frames:
            self._flush()
            if self._protocol.state is not State.OPEN:
                self._link.close()
            return False
        frame = self._frames.popleft()
        if not self._link.within_rate():
            return False
        if frame.opcode is Opcode.BINARY:
            self._fail(CloseCode.UNSUPPORTED_DATA)
        elif frame.opcode in (Opcode.TEXT, Opcode.CONT):
            self._message += frame.data
            if frame.fin:
                self._deliver()
        return True

    def lost(self) -> None:
        self._link.close()

    def write(self, line: str) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_text(line.encode(errors="replace"))
            self._flush()

    def close(self) -> None:
        if self._protocol.state is State.OPEN:
            self._protocol.send_close(CloseCode.NORMAL_CLOSURE)
        self._flush()
        self._stream.close()

    def _handshake(self, request: Request) -> list[tuple[str, str]]:
        try:
            key, *_ = self._protocol.process_request(http11.Request(request.path, Headers(request.headers)))
        except (InvalidHandshake, ValueError) as error:
            raise HttpError(HTTPStatus.BAD_REQUEST, "This address takes only a WebSocket.") from error
        return [("Upgrade", "websocket"), ("Connection", "Upgrade"), ("Sec-WebSocket-Accept", key)]

    def _deliver(self) -> None:
        message, self._message = self._message, bytearray()
        try:
            line = message.decode()
        except UnicodeDecodeError:
            self._fail(CloseCode.INVALID_DATA)
        else:
            self._link.receive(line)

    def _fail(self, code: CloseCode) -> None:
        self._protocol.fail(code)
        self._link.close()

    def _flush(self) -> None:
        if data := b"".join(self._protocol.data_to_send()):
            self._stream.write(data)
