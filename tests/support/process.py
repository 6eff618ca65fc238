"""The real mendikot-server command, on loopback and unannounced."""

import asyncio
import re
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import pytest

from tests.support.forks import PipedFork

COMMAND = str(Path(sys.executable).with_name("mendikot-server"))
EASY = ("--bots", "easy")
QUIET = ("--bind", "127.0.0.1", "--no-discovery")


class ServerProcess:
    def __init__(self, process, invitation):
        self.process, self.pid, self.invitation = process, process.pid, invitation
        self.port = int(re.search(r"mendikot-client \S+:(\d+)", invitation)[1])
        self.address = f"127.0.0.1:{self.port}"

    async def stop(self, signal):
        """Its exit status, and what else it printed to each stream."""
        if sys.platform == "win32":
            pytest.skip("Windows cannot send a process a signal")
        self.process.send_signal(signal)
        out, err = await self.process.communicate()
        return self.process.returncode, out.decode(), err.decode()

    def workers(self):
        files = Path(f"/proc/{self.pid}/task").glob("*/children")
        return [int(pid) for file in files for pid in file.read_text().split()]


@asynccontextmanager
async def server_process(folder, *flags, port=0, where=QUIET, forked=False, **options):
    """It is killed on the way out, with no chance to tidy up."""
    start = _fork_command if forked else start_command
    process = await start(folder, "--port", port, "--pace", "instant", *where, *flags, **options)
    try:
        try:
            invitation = await process.stdout.readuntil(b"Ctrl-C to stop.")
        except asyncio.IncompleteReadError:
            raise AssertionError((await process.stderr.read()).decode()) from None
        yield ServerProcess(process, invitation.decode())
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()


async def run_command(folder, *flags, **options):
    """For a command that ends by itself: its exit status, output and errors."""
    process = await start_command(folder, *flags, **options)
    out, err = await process.communicate()
    return process.returncode, out.decode(), err.decode()


async def start_command(folder, *flags, inside=(), **options):
    words = map(str, ["--data-dir", folder, *flags])
    return await asyncio.create_subprocess_exec(*inside, COMMAND, *words, stdout=PIPE, stderr=PIPE, **options)


async def _fork_command(folder, *flags, inside=()):
    return await PipedFork.start([COMMAND, "--data-dir", folder, *flags], inside)
