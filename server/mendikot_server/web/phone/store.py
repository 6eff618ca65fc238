"""A phone's profile, which its page keeps in the browser's storage and brings back at every visit."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import DecodeError, Struct, json

from .messages import Keep

T = TypeVar("T", bound=Struct)


class PageStore:
    failure = None  # the page plays on by itself when its storage fails

    def __init__(self, stored: dict[str, str], send: Callable[[Keep], None]) -> None:
        self._values, self._send = dict(stored), send

    def read(self, kind: str, keys: tuple[str, ...], shape: type[T]) -> T | None:
        return _decoded(self._values.get(_key(kind, keys)), shape)

    def read_all(self, kind: str, shape: type[T]) -> list[T]:
        texts = [text for key, text in self._values.items() if key.partition("/")[0] == kind]
        return [value for text in texts if (value := _decoded(text, shape))]

    def write(self, kind: str, keys: tuple[str, ...], value: Struct | None) -> None:
        key, text = _key(kind, keys), None if value is None else json.encode(value).decode()
        if text != self._values.get(key):
            self._values.pop(key, None)
            self._values |= {key: text} if text else {}
            self._send(Keep(key, text))


def _key(kind: str, keys: tuple[str, ...]) -> str:
    return "/".join((kind, *keys))


def _decoded(text: str | None, shape: type[T]) -> T | None:
    try:
        return json.decode(text, type=shape) if text else None
    except (DecodeError, RecursionError):
        return None
