"""Encoding messages as frames, and decoding and checking them."""

from typing import Any, TypeVar

import msgpack
import msgspec

from .errors import Code, ProtocolError, RefusalError
from .framing import frame
from .limits import MAX_DEPTH, MAX_ITEMS
from .message import Message, Natural, type_of
from .replies import Reply
from .requests import Request
from .sanity import is_sane

M = TypeVar("M", bound=Message)

REQUESTS = {type_of(kind): kind for kind in Request.__subclasses__()}
REPLIES = {type_of(kind): kind for kind in Reply.__subclasses__()}

_encoder = msgspec.msgpack.Encoder()


class UnusableMessageError(RefusalError):
    """A well-formed map of an unknown type, or with a bad field. The connection stays open."""

    def __init__(self, code: Code, fields: dict[str, Any]) -> None:
        super().__init__(code)
        self.kind: str = fields["type"][:40]
        try:
            self.request_id: int | None = msgspec.convert(fields.get("request_id"), Natural)
        except msgspec.ValidationError:
            self.request_id = None


def encode(message: Message) -> bytes:
    """Return the whole frame, its length included."""
    return frame(_encoder.encode(message))


def decode_request(body: bytes) -> Request:
    return _decode(body, REQUESTS)


def checked(request: Request) -> Request:
    """Hold a request that was never encoded to the same types and ranges as one from the wire."""
    return _convert(msgspec.to_builtins(request), REQUESTS)


def decode_reply(body: bytes) -> Reply | None:
    """Return the reply, or None for a type from a later release, which a client ignores."""
    try:
        reply = _decode(body, REPLIES)
    except UnusableMessageError as error:
        if error.code is Code.UNKNOWN_TYPE:
            return None
        raise ProtocolError(Code.BAD_MESSAGE) from error
    if not is_sane(reply):
        raise ProtocolError(Code.BAD_MESSAGE)
    return reply


def _decode(body: bytes, kinds: dict[str, type[M]]) -> M:
    try:
        # msgpack allocates an array as soon as it reads its length, so that length must be capped.
        fields = msgpack.unpackb(
            body, strict_map_key=True, max_ext_len=0, max_array_len=MAX_ITEMS, max_map_len=MAX_ITEMS
        )
    except (ValueError, TypeError, msgpack.UnpackException) as error:
        raise ProtocolError(Code.BAD_MESSAGE) from error
    if type(fields) is not dict or type(fields.get("type")) is not str or _too_deep(fields):
        raise ProtocolError(Code.BAD_MESSAGE)
    return _convert(fields, kinds)


def _convert(fields: dict[str, Any], kinds: dict[str, type[M]]) -> M:
    kind = fields["type"]
    if kind not in kinds:
        raise UnusableMessageError(Code.UNKNOWN_TYPE, fields)
    try:
        return msgspec.convert(fields, kinds[kind])
    except msgspec.ValidationError as error:
        raise UnusableMessageError(Code.BAD_VALUE, fields) from error


def _too_deep(fields: dict[str, Any]) -> bool:
    level: list[Any] = [fields]
    for _ in range(MAX_DEPTH):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if type(outer) is dict else outer)
            if type(inner) in (dict, list)
        ]
        if not level:
            return False
    return True
