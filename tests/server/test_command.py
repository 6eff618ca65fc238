"""mendikot-server as people run it, and stop it."""

import asyncio
import os
import re
import signal
import socket
import sys
from gettext import NullTranslations

import pytest

from mendikot_player.text import Renderer
from mendikot_server.cli import main
from tests.support.namespaces import LOOPBACK_ONLY, namespace
from tests.support.process import COMMAND, QUIET, run_command, server_process

posix = pytest.mark.skipif(sys.platform == "win32", reason="this needs POSIX signals and pipes")


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
async def test_it_stops_cleanly_whoever_is_connected(tmp_path, dial, name):
    async with server_process(tmp_path, "--bots", "easy") as server:
        await dial(server)
        asha = await (await dial(server)).join()
        await asha.start()
        assert await server.stop(getattr(signal, name)) == (0, "\nStopped. Every move is saved.\n", "")
    assert await asha.code() == "stopping"
    assert not list(tmp_path.glob("*-wal"))


async def test_after_a_kill_the_same_port_and_folder_give_the_same_cards(tmp_path, dial):
    async with server_process(tmp_path, "--bots", "easy") as server:
        asha = await (await dial(server)).join()
        await asha.start()
        await asha.move()
    async with server_process(tmp_path, "--bots", "easy", port=server.port) as server:
        assert (await (await dial(server)).join(token=asha.joined.token)).state.view == asha.state.view


async def test_a_folder_in_use(tmp_path, serve):
    await serve()
    status, _, errors = await run_command(tmp_path, *QUIET, "--port", 0)
    assert (status, errors.count("\n")) == (1, 1)
    assert f"{tmp_path} is in use" in errors


@posix
async def test_it_needs_nobody_to_read_what_it_prints(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    process = await asyncio.create_subprocess_exec(
        COMMAND, "--data-dir", tmp_path, "--export", tmp_path, stdout=writing, stderr=asyncio.subprocess.PIPE
    )
    os.close(writing)
    assert ((await process.communicate())[1], process.returncode) == (b"", 0)


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    """Runs it in this process, as far as its first fault: the status and the one line of errors."""
    monkeypatch.setattr("mendikot_server.cli.start_logging", lambda *_, **__: None)
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def command(*flags):
        try:
            status = main(["--data-dir", str(tmp_path), *QUIET, "--port", "0", *flags])
        except SystemExit as exit_:
            status = exit_.code
        (line,) = capsys.readouterr().err.splitlines()
        return status, line

    return command


@pytest.mark.parametrize(
    ("flags", "advice"),
    [
        ("--players 5", "4, 6 or 8"),
        ("--packs 2", "four players use one pack"),
        ("--bots genius", "easy, family, club, expert"),
        ("--port 70000", "0 to 65535"),
        ("--password=", "empty password"),
        ("--open --no-web", "--no-web turns off"),
        ("--colour", "--help"),
    ],
)
def test_a_wrong_flag_gets_one_sentence(command, flags, advice):
    status, line = command(*flags.split())
    assert (status, advice in line) == (2, True)


def test_a_busy_port_gets_one_sentence_and_nothing_is_made(command, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        status, line = command("--port", str(other.getsockname()[1]))
    assert (status, "already in use" in line, "--port" in line, list(tmp_path.iterdir())) == (
        1,
        True,
        True,
        [],
    )


def test_a_damaged_database_gets_one_sentence(command, tmp_path):
    (tmp_path / "hosted.sqlite").write_bytes(b"scribble" * 100)
    status, line = command()
    assert (status, "hosted.sqlite is damaged" in line) == (1, True)


LOOK_AROUND = """
import queue, socket, sys
from zeroconf import ServiceBrowser, Zeroconf

for host in ("127.0.0.1", "::1")[: 1 + socket.has_dualstack_ipv6()]:
    socket.create_connection((host, int(sys.argv[1]))).close()
names = queue.Queue()
with Zeroconf() as zeroconf:
    ServiceBrowser(zeroconf, "_mendikot._tcp.local.", [lambda name, **_: names.put(name)])
    info = zeroconf.get_service_info("_mendikot._tcp.local.", names.get(timeout=30), 30_000)
assert info.properties[b"protocol"] == b"1"
print(info.port, *info.parsed_addresses())
"""


async def test_by_default_it_is_announced_and_both_families_share_one_port(tmp_path):
    with namespace("--net", LOOPBACK_ONLY) as network:
        async with server_process(tmp_path, where=(), inside=network.prefix) as server:
            assert network.run(sys.executable, "-c", LOOK_AROUND, server.port) == f"{server.port} 127.0.0.1\n"
            status, _, errors = await server.stop(signal.SIGTERM)
            assert (status, errors) == (0, "")
        status, _, errors = await run_command(tmp_path, "--bind", "192.0.2.1", inside=network.prefix)
        assert (status, "not an address of this machine" in errors) == (1, True)


class Shouting(NullTranslations):
    def gettext(self, message):
        return re.sub(r"(?<![{\w])[a-z]+", lambda word: word[0].upper(), message)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--port x", "IS NOT A NUMBER"),
        ("--bots genius", "IS NOT ONE OF easy"),
        ("--export out", "IS DAMAGED"),
        ("--port 0", "MOVE THAT FILE AWAY"),
    ],
)
def test_what_the_host_is_told_can_be_translated(command, tmp_path, monkeypatch, flags, said):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "hosted.sqlite").write_bytes(b"scribble" * 100)
    monkeypatch.setattr("mendikot_server.cli.renderer_for", lambda _: Renderer(Shouting()))
    assert said in command(*flags.split())[1]
