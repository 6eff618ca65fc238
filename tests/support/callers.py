"""Bare callers of the page's door, on real sockets."""

import asyncio
import json
from contextlib import suppress
from typing import NamedTuple

from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes


def request(port, path="/", method="GET", body=b"", **headers):
    """A header that is given as None is left out."""
    fields = {"host": f"127.0.0.1:{port}", "origin": f"http://127.0.0.1:{port}", "content_length": len(body)}
    lines = [
        f"{name.replace('_', '-')}: {value}"
        for name, value in (fields | headers).items()
        if value is not None
    ]
    return "\r\n".join([f"{method} {path} HTTP/1.1", *lines, "", ""]).encode() + body


async def read_answer(reader, has_body=True):
    first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
    headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
    body = await reader.readexactly(int(headers.get("content-length", 0)) if has_body else 0)
    return Answer(int(first.split()[1]), headers, body)


async def fetch(port, *arguments, **options):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    try:
        writer.write(request(port, *arguments, **options))
        return await read_answer(reader)
    finally:
        writer.close()


async def everything_after(port, data):
    """Send this, and give all that the server says before it hangs up."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(data)
    try:
        with suppress(ConnectionError):
            return await reader.read()
        return b""
    finally:
        writer.close()


async def eventually(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.005)


class SocketPage:
    async def open(self, port, **headers):
        address = f"127.0.0.1:{port}"
        extra = {name.replace("_", "-"): value for name, value in headers.items()}
        self.socket = await connect(
            f"ws://{address}/socket",
            origin=f"http://{address}",
            additional_headers=extra,
            proxy=None,
            close_timeout=0,
        )
        return self

    async def write(self, line):
        with suppress(ConnectionClosed):
            await self.socket.send(line)

    async def read(self):
        """Give the next line, or None once the link has ended."""
        with suppress(ConnectionClosed):
            return await self.socket.recv()

    async def close(self):
        await self.socket.close()


class PollingPage:
    async def open(self, port, **headers):
        self.port, self.written, self.count = port, 0, 0
        self.lines, self.closed = [], False
        self._take(await fetch(port, "/poll/open", "POST", **headers))
        return self

    async def post(self, verb, **fields):
        body = json.dumps({"key": self.key} | fields, ensure_ascii=False).encode()
        return await fetch(self.port, f"/poll/{verb}", "POST", body)

    async def write(self, line):
        self.written += 1
        return await self.post("write", count=self.written - 1, line=line)

    async def read(self):
        if not self.lines and not self.closed:
            self._take(await self.post("read", count=self.count))
        return self.lines.pop(0) if self.lines else None

    async def close(self):
        await self.post("close")

    def _take(self, answer):
        batch = json.loads(answer.body)
        self.key, self.closed, self.lines = batch["key"], batch["closed"], batch["lines"]
        self.count += len(self.lines)


async def greeted(page):
    await page.write(await page.read())
    return page
