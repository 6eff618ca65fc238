"""HTTP/1.1 on one connection: a whole request in, its response out, and then the next."""

import asyncio
from collections.abc import Callable
from http import HTTPStatus

import h11

from . import limits
from .messages import HttpError, Request, Response
from .stream import Reader, Stream

_ALWAYS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff", "Referrer-Policy": "same-origin"}
_WITHOUT_BODY = (HTTPStatus.NO_CONTENT, HTTPStatus.NOT_MODIFIED)


class Exchange:
    """`serve` gets each request. It raises HttpError, upgrades, or responds at once or later."""

    def __init__(self, stream: Stream, serve: Callable[["Exchange", Request], None]) -> None:
        self.stream, self._serve = stream, serve
        self._http = h11.Connection(h11.SERVER, limits.MAX_HEADER_BYTES)
        self._loop = asyncio.get_running_loop()
        self._head: h11.Request | None = None
        self._body = bytearray()
        self._await_request()

    def feed(self, data: bytes) -> None:
        self._http.receive_data(data)

    def step(self) -> bool:
        try:
            event = self._http.next_event()
            if isinstance(event, h11.Request):
                self._head = event
            elif isinstance(event, h11.Data):
                self._body += event.data
                if len(self._body) > limits.MAX_BODY_BYTES:
                    raise HttpError(HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            elif isinstance(event, h11.EndOfMessage):
                self._timer.cancel()
                self._serve(self, self._request())
            else:
                # Whatever arrives while a response is owed would otherwise pile up.
                if event is h11.PAUSED and len(self._http.trailing_data[0]) > limits.MAX_HEADER_BYTES:
                    self.stream.abort()
                return False
        except h11.RemoteProtocolError as error:
            self.refuse(HttpError(error.error_status_hint))
        except HttpError as error:
            self.refuse(error)
        return True

    def lost(self) -> None:
        self._timer.cancel()

    def respond(self, response: Response) -> None:
        if self.stream.reader is not self:  # the browser has gone meanwhile
            return
        headers = _ALWAYS | dict(response.headers)
        if response.status not in _WITHOUT_BODY:
            headers["Content-Length"] = str(len(response.body))
        reason = HTTPStatus(response.status).phrase
        head = h11.Response(status_code=response.status, headers=list(headers.items()), reason=reason)
        body = b"" if self._head and self._head.method == b"HEAD" else response.body
        self._send(head, h11.Data(body), h11.EndOfMessage())
        if self._http.our_state is self._http.their_state is h11.DONE:
            self._http.start_next_cycle()
            self._await_request()
            if self._http.trailing_data[0]:
                self.stream.work_soon()
        else:
            self.stream.close()

    def refuse(self, error: HttpError) -> None:
        refusal = error.response
        self.respond(Response(refusal.status, {**refusal.headers, "Connection": "close"}, refusal.body))

    def upgrade(self, headers: list[tuple[str, str]], reader: Reader) -> None:
        """Hand the connection to another protocol."""
        status = HTTPStatus.SWITCHING_PROTOCOLS
        self._send(h11.InformationalResponse(status_code=status, headers=headers, reason=status.phrase))
        self.stream.reader = reader
        reader.feed(self._http.trailing_data[0])

    def _await_request(self) -> None:
        self._head = None
        self._body.clear()
        self._timer = self._loop.call_later(limits.REQUEST_SECONDS, self.stream.close)

    def _request(self) -> Request:
        assert self._head
        headers: dict[str, str] = {}
        for raw_name, raw_value in self._head.headers:
            name, value = raw_name.decode("ascii"), raw_value.decode("latin-1")
            headers[name] = f"{headers[name]}, {value}" if name in headers else value
        path = self._head.target.decode("latin-1").partition("?")[0]
        return Request(self._head.method.decode("ascii"), path, headers, bytes(self._body))

    def _send(self, *events: h11.Event) -> None:
        self.stream.write(b"".join(self._http.send(event) or b"" for event in events))
