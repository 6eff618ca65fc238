"""The two commands, forked from a process that has imported them. The imports are most of a short test.

A fork has its own process, session, streams, arguments and environment. It shares whatever was settled
before the imports, such as PYTHONPATH and the locale, so a test that changes those starts a command afresh.
"""

import asyncio
import atexit
import gc
import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryFile

from tests.support.paths import ROOT

PACKAGES = {"mendikot-server": "mendikot_server", "mendikot-client": "mendikot_client"}
_IMPORTED = {
    "mendikot-server": ("cli", "web.site", "web.phone.phone", "host.page", "career.devices"),
    "mendikot-client": ("cli", "launch", "screen.frontend", "plain.frontend", "hosting"),
}
_MAX_MESSAGE_BYTES = 2**17
_POLL_SECONDS = 0.005


class Fork:
    """As much of `subprocess.Popen` as the tests use."""

    def __init__(self, command, streams, env, prefix=()):
        self._parent, self.returncode = _parent(Path(command[0]).name, tuple(prefix)), None
        self.pid = self._parent.ask({"command": list(map(str, command)), "env": dict(env)}, streams)

    def poll(self):
        if self.returncode is None:
            self.returncode = self._parent.ask({"poll": self.pid})
        return self.returncode

    def wait(self):
        while self.poll() is None:
            time.sleep(_POLL_SECONDS)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


def run_forked(command, typed, env):
    """As `subprocess.run` does with text, for input that fits in a pipe."""
    stdin, keyboard = os.pipe()
    with os.fdopen(keyboard, "w", encoding="utf-8", errors="replace") as stream:
        stream.write(typed)
    with TemporaryFile("w+", encoding="utf-8") as out, TemporaryFile("w+", encoding="utf-8") as err:
        fork = Fork(command, (stdin, out.fileno(), err.fileno()), env)
        os.close(stdin)
        try:
            fork.wait()
        finally:
            fork.kill()
        out.seek(0)
        err.seek(0)
        return subprocess.CompletedProcess(command, fork.returncode, out.read(), err.read())


class PipedFork(Fork):
    """As much of asyncio's `Process`, with no input."""

    @classmethod
    async def start(cls, command, prefix):
        (out, to_out), (err, to_err) = os.pipe(), os.pipe()
        streams = os.open(os.devnull, os.O_RDONLY), to_out, to_err
        fork = cls(command, streams, os.environ, prefix)
        for stream in streams:
            os.close(stream)
        fork.stdout, fork.stderr = await _reader(out), await _reader(err)
        return fork

    async def wait(self):
        return await asyncio.to_thread(super().wait)

    async def communicate(self):
        out, err, _ = await asyncio.gather(self.stdout.read(), self.stderr.read(), self.wait())
        return out, err


async def _reader(pipe):
    protocol = asyncio.StreamReaderProtocol(reader := asyncio.StreamReader())
    await asyncio.get_running_loop().connect_read_pipe(lambda: protocol, os.fdopen(pipe, "rb"))
    return reader


class _Parent:
    """It runs this module, and ends with the tests."""

    def __init__(self, program, prefix):
        (self._socket, theirs), self._lock = socket.socketpair(), threading.Lock()
        with theirs:
            command = [*prefix, sys.executable, "-m", __name__, program]
            env = os.environ | {"LC_ALL": "C.UTF-8", "PYTHONIOENCODING": ""}
            process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, cwd=ROOT, env=env)
        atexit.register(lambda: self._socket.close() or process.wait())

    def ask(self, request, streams=()):
        with self._lock:
            socket.send_fds(self._socket, [json.dumps(request).encode()], streams)
            answer = self._socket.recv(_MAX_MESSAGE_BYTES)
        with suppress(ValueError):
            return json.loads(answer)
        raise AssertionError(answer.decode())  # the start of a traceback


_parent = cache(_Parent)


def _serve():
    """Answer requests until the tests end. Only a fork returns, with what it is to run."""
    with socket.socket(fileno=os.dup(0)) as tests:
        while True:
            message, streams, *_ = socket.recv_fds(tests, _MAX_MESSAGE_BYTES, 3)
            if not message:
                sys.exit()
            if "poll" in (request := json.loads(message)):
                has_ended, status = os.waitpid(request["poll"], os.WNOHANG)
                answer = os.waitstatus_to_exitcode(status) if has_ended else None
            elif not (answer := os.fork()):
                return request["command"], streams, request["env"]
            for stream in streams:
                os.close(stream)
            tests.sendall(json.dumps(answer).encode())


def _become(command, streams, env):
    os.setsid()
    for number, stream in enumerate(streams):
        os.dup2(stream, number)
        os.close(stream)
    sys.stdout.reconfigure(line_buffering=sys.stdout.isatty())
    os.environ.clear()
    os.environ.update(env)
    sys.argv = command


def _main(program):
    for name in _IMPORTED[program]:
        import_module(f"{PACKAGES[program]}.{name}")
    gc.freeze()  # or else a fork would copy every page that its collector visits
    _become(*_serve())
    return import_module(f"{PACKAGES[program]}.__main__").main()


if __name__ == "__main__":
    sys.exit(_main(sys.argv[1]))
