"""A server notes its address in its data folder, so that a second start can find it."""

import asyncio
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlsplit

from mendikot_protocol import OLDEST_VERSION, VERSION, limits
from mendikot_protocol.addresses import page_url
from mendikot_protocol.codec import decode_reply, encode
from mendikot_protocol.errors import ProtocolError
from mendikot_protocol.framing import FrameReader
from mendikot_protocol.people import OWNER_KEY_FILE, key_digest
from mendikot_protocol.replies import Welcome
from mendikot_protocol.requests import Hello

ADDRESS_FILE = ".address"  # in the data folder; the dot keeps it out of a copy
FIND_SECONDS = 2  # a server that was started a moment ago, as by a second double click, needs a little time

_RETRY_SECONDS = 0.1


def leave_address(data_dir: Path, address: str) -> None:
    """Note where the server listens. A full disk must not keep it from starting."""
    with suppress(OSError):
        (data_dir / ADDRESS_FILE).write_text(page_url(address), "utf-8")


async def find_running(data_dir: Path) -> str | None:
    """Return the address of the server that is serving a page from this folder, if there is one."""
    with suppress(TimeoutError):
        async with asyncio.timeout(FIND_SECONDS):
            while not (address := await _answering(data_dir)):
                await asyncio.sleep(_RETRY_SECONDS)
            return address
    return None


async def _answering(data_dir: Path) -> str | None:
    """The note may be an old one, and another program may have the port now."""
    with suppress(OSError, ValueError, ProtocolError):
        url = urlsplit((data_dir / ADDRESS_FILE).read_text("utf-8"))
        digest = key_digest((data_dir / OWNER_KEY_FILE).read_text("ascii", errors="ignore").strip())
        welcome = await _welcome(url.hostname, url.port) if url.hostname and url.port else None
        if welcome and welcome.page and welcome.key_digest == digest:
            return url.netloc
    return None


async def _welcome(host: str, port: int) -> Welcome | None:
    reader, writer = await asyncio.open_connection(host, port)
    with closing(writer):
        writer.write(encode(Hello(VERSION, OLDEST_VERSION)))
        frames = FrameReader(limits.MAX_REPLY_BYTES)
        while data := await reader.read(4096):
            for body in frames.feed(data):
                reply = decode_reply(body)
                return reply if isinstance(reply, Welcome) else None
    return None
