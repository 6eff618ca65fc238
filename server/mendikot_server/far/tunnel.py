"""A quick tunnel by cloudflared: running it, learning its address, and finding out whether that works."""

import asyncio
import logging
import socket
import subprocess
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import aiohttp
import msgspec

from mendikot_command.flags import FlagError
from mendikot_protocol.invitations import DoorState

from . import keeper
from .flags import public_url
from .site import ID_PATH

log = logging.getLogger("cloudflared")  # by this name it goes to the file, and not to the host's window

LOOK_SECONDS = 0.25  # between looks at a tunnel that does not work yet
WATCH_SECONDS = 2.0  # and at one that does
PATIENCE_SECONDS = 20.0
RESTART_SECONDS = (0.5, 2, 5, 15, 60)  # the last is repeated
STEADY_SECONDS = 60  # a tunnel that lasted this long is started again at once

_REQUEST_SECONDS = 5
_LAST_WORDS_BYTES = 500


class _QuickTunnel(msgspec.Struct):
    hostname: str


class Tunnel(NamedTuple):
    """`report` is given the state again and again, with the address once that is known."""

    program: str
    port: int
    server_id: str
    report: Callable[[DoorState, str | None], None]

    async def run(self) -> None:
        """Keep the tunnel running until cancelled."""
        loop, failures = asyncio.get_running_loop(), 0
        while True:
            started = loop.time()
            try:
                await self._run_once(DoorState.RETRYING if failures else DoorState.STARTING)
            except OSError as error:
                log.warning("It could not be started: %s", error)
            self.report(DoorState.RETRYING, None)
            failures = 1 if loop.time() - started > STEADY_SECONDS else failures + 1
            await asyncio.sleep(RESTART_SECONDS[min(failures, len(RESTART_SECONDS)) - 1])

    async def _run_once(self, waiting: DoorState) -> None:
        with socket.create_server(("127.0.0.1", 0)) as spare:
            metrics_port = spare.getsockname()[1]
        process = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", keeper.__name__, self.program, str(self.port), str(metrics_port),
            stdin=PIPE, stdout=DEVNULL, stderr=PIPE, creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )  # fmt: skip
        assert process.stdin
        watching = asyncio.create_task(self._watch(f"http://127.0.0.1:{metrics_port}", waiting))
        try:
            log.warning("It has ended, after saying: %r", await _last_words(process))
        finally:
            watching.cancel()
            process.stdin.close()
            await asyncio.gather(watching, process.communicate(), return_exceptions=True)

    async def _watch(self, metrics: str, waiting: DoorState) -> None:
        loop = asyncio.get_running_loop()
        async with aiohttp.ClientSession(timeout=aiohttp.ClientTimeout(_REQUEST_SECONDS)) as http:
            while True:
                late = loop.time() + PATIENCE_SECONDS
                while not (url := await _connected_as(http, metrics)):
                    self.report(DoorState.RETRYING if loop.time() > late else waiting, None)
                    await asyncio.sleep(LOOK_SECONDS)
                self.report(state := waiting, url)
                late = loop.time() + PATIENCE_SECONDS
                while await _connected_as(http, metrics) == url:
                    if state is not DoorState.OPEN:
                        self.report(state := await self._try(http, url, waiting, loop.time() > late), url)
                    await asyncio.sleep(LOOK_SECONDS if state is waiting else WATCH_SECONDS)
                waiting = DoorState.RETRYING

    async def _try(
        self, http: aiohttp.ClientSession, url: str, waiting: DoorState, is_late: bool
    ) -> DoorState:
        """Go out and in again, as a guest would. A new name can take a while to work."""
        try:
            async with http.get(url + ID_PATH.lstrip("/"), allow_redirects=False) as answer:
                if await answer.content.read(256) == self.server_id.encode():
                    return DoorState.OPEN
        except (aiohttp.ClientError, TimeoutError):
            # This machine's resolver may go on remembering that the name did not exist when it first asked.
            return DoorState.UNCHECKED if is_late else waiting
        return DoorState.RETRYING if is_late else waiting


async def _connected_as(http: aiohttp.ClientSession, metrics: str) -> str | None:
    with suppress(aiohttp.ClientError, TimeoutError, msgspec.DecodeError, FlagError):
        async with (
            http.get(f"{metrics}/ready", raise_for_status=True),
            http.get(f"{metrics}/quicktunnel") as answer,
        ):
            return public_url(
                f"https://{msgspec.json.decode(await answer.read(), type=_QuickTunnel).hostname}"
            )
    return None


async def _last_words(process: Process) -> str:
    """Read its log to the end, or else it would stop once the pipe was full."""
    assert process.stderr
    tail = b""
    while data := await process.stderr.read(4096):
        tail = (tail + data)[-_LAST_WORDS_BYTES:]
    return tail.decode(errors="replace").strip()
