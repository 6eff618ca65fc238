"""An HTTP request, its response, and who asked."""

from collections.abc import Mapping
from http import HTTPStatus

from msgspec import Struct


class Request(Struct, frozen=True):
    method: str
    path: str  # without the query
    headers: Mapping[str, str]  # by lower-case name, with repeats joined by commas
    body: bytes

    def header(self, name: str) -> str:
        return self.headers.get(name, "")


class Response(Struct, frozen=True):
    status: int
    headers: Mapping[str, str] = {}
    body: bytes = b""


class Visitor(Struct, frozen=True):
    address: str
    local: bool
    host: str
    languages: tuple[str, ...]


class HttpError(Exception):
    """Refuses a request, with a sentence for whoever made it."""

    def __init__(self, status: int, sentence: str = "") -> None:
        text = f"{sentence or HTTPStatus(status).phrase}\n"
        super().__init__(text)
        self.response = Response(status, {"Content-Type": "text/plain; charset=utf-8"}, text.encode())
