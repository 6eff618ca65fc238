"""Where Windows differs. These run everywhere, and .ci/windows runs them on a Windows Python."""

import asyncio
import json
import os
import subprocess
import threading
import tomllib

import pytest
from packaging.requirements import Requirement

from mendikot_client import streams
from mendikot_client.net.address import Address
from mendikot_client.net.tcp import probe
from mendikot_player.core.errors import PlayerError
from tests.support.paths import CASES_FILE, ROOT
from tests.support.terminal import BIN, PATIENCE, environment

CASE = json.loads(CASES_FILE.read_text())[0]


def run(folder, *arguments, **streams):
    command = [BIN / "mendikot-client", "--no-discovery", "--data-dir", folder, *arguments]
    options = {"stdin": subprocess.DEVNULL, "stderr": subprocess.PIPE, "timeout": PATIENCE} | streams
    return subprocess.run(command, cwd=folder, env=environment(), **options)


@pytest.mark.parametrize("arguments", [["--check", "match.json"], ["--help"], ["--local", "--name", "Asha"]])
def test_a_closed_pipe_ends_the_client_quietly(tmp_path, arguments):
    (tmp_path / "match.json").write_text(json.dumps(CASE["record"]))
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = run(tmp_path, *arguments, stdout=pipe)
    assert (done.returncode, done.stderr) == (0, b"")


def test_the_null_device_is_the_end_of_input_and_no_keyboard(tmp_path):
    assert run(tmp_path, "--local", "--name", "Asha", stdout=subprocess.DEVNULL).returncode == 0


@pytest.mark.parametrize("number", [1231, 10051])
async def test_no_route_is_known_by_the_numbers_that_windows_gives_it(monkeypatch, number):
    async def no_route(*_):
        error = OSError()
        error.winerror = number
        raise error

    monkeypatch.setattr(asyncio, "open_connection", no_route)
    with pytest.raises(PlayerError, match="no network route"):
        await probe(Address("127.0.0.1"))


@pytest.mark.parametrize(("ctrl_c", "expected"), [(True, b"yes\r\n"), (False, b"")])
def test_a_console_read_cancelled_by_ctrl_c_is_not_the_end_of_input(monkeypatch, ctrl_c, expected):
    monkeypatch.setattr(streams, "INTERRUPT_SECONDS", 0)
    interrupted, reads = threading.Event(), iter([b"", b"yes\r\n"])
    interrupted.set()  # by an earlier Ctrl-C, which must not count

    def read():
        if ctrl_c:
            interrupted.set()
        return next(reads)

    assert streams.console_line(read, interrupted) == expected


def test_no_prompt_toolkit_that_loses_the_arrows_is_allowed():
    needed = map(Requirement, tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"])
    (allowed,) = (one.specifier for one in needed if one.name == "prompt_toolkit")
    assert "3.0.51" not in allowed and "3.0.52" in allowed
