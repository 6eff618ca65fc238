"""Frames: a four-byte big-endian length, then that many bytes."""

from collections.abc import Iterator

from .errors import Code, ProtocolError

HEADER_BYTES = 4


def frame(body: bytes) -> bytes:
    return len(body).to_bytes(HEADER_BYTES, "big") + body


class FrameReader:
    """Takes bytes as they arrive, however they were split, and gives whole bodies."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._buffer = bytearray()

    def feed(self, data: bytes) -> Iterator[bytes]:
        buffer = self._buffer
        buffer += data
        while len(buffer) >= HEADER_BYTES:
            length = int.from_bytes(buffer[:HEADER_BYTES], "big")
            if length > self._limit:
                raise ProtocolError(Code.TOO_LARGE)
            end = HEADER_BYTES + length
            if len(buffer) < end:
                return
            body = bytes(buffer[HEADER_BYTES:end])
            del buffer[:end]
            yield body
