"""Files that are too large for a link. A page is told a key, and posts it to fetch its file once."""

import asyncio
import secrets

KEEP_SECONDS = 60


class Downloads:
    def __init__(self) -> None:
        self._waiting: dict[bytes, bytes] = {}

    def offer(self, content: bytes) -> str:
        key = secrets.token_urlsafe(24)
        self._waiting[key.encode()] = content
        asyncio.get_running_loop().call_later(KEEP_SECONDS, self.take, key.encode())
        return key

    def take(self, key: bytes) -> bytes | None:
        return self._waiting.pop(key, None)
