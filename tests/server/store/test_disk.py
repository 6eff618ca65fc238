"""The real command on a small disk that fills up, or is read-only."""

import signal
from contextlib import suppress

import pytest

from mendikot_protocol import requests as ask
from mendikot_protocol.replies import State
from tests.support.namespaces import namespace
from tests.support.process import QUIET, run_command, server_process


@pytest.fixture
def disk(tmp_path):
    with namespace("--mount", 'mount -t tmpfs -o size=2m tmpfs "$1"', tmp_path) as disk:
        yield disk


def fill(folder):
    with suppress(OSError):
        (folder / "filler").write_bytes(bytes(3_000_000))
    return folder / "filler"


async def test_a_full_disk_refuses_moves_holds_the_bots_and_loses_nothing(disk, tmp_path, dial):
    async with server_process(tmp_path, "--bots", "easy", inside=disk.prefix) as server:
        asha = await (await dial(server)).join()
        await asha.start()
        shown = asha.state.view
        filler = fill(disk.path(tmp_path))
        for _ in range(2):
            assert await asha.code(asha.next_move()) == "not_saved"
        asha = await (await dial(server)).join(token=asha.joined.token)
        assert asha.state.view == shown

        filler.unlink()
        asha.send(ask.SetTable(pace="normal"), ask.StandIn(0, True))
        await asha.expect(State, lambda state: state.table.seats[0].stand_in)
        fill(disk.path(tmp_path))
        await asha.expect(State, lambda state: [event.kind for event in state.events] == ["not_saved"])
        filler.unlink()
        held = asha.state.table.position
        asha.send(ask.SetTable(pace="slow"))
        shown = (await asha.expect(State, lambda state: state.table.position > held)).view
        _, _, errors = await server.stop(signal.SIGKILL)
    assert (
        errors == f"The disk that holds {tmp_path} is full. Free some space; nothing already saved is lost.\n"
    )
    async with server_process(tmp_path, "--bots", "easy", inside=disk.prefix) as server:
        assert (await (await dial(server)).join(token=asha.joined.token)).state.view.played >= shown.played


async def test_an_upgrade_on_a_full_disk_says_so_and_loses_nobody(disk, tmp_path, dial, release_2):
    async with server_process(
        tmp_path, "--bots", "easy", inside=disk.prefix, env=release_2.environment
    ) as server:
        asha = await (await dial(server)).join()
        await asha.start()
    filler = fill(disk.path(tmp_path))
    status, _, errors = await run_command(tmp_path, *QUIET, "--port", 0, inside=disk.prefix)
    assert (status, errors.count("\n"), "is full" in errors) == (1, 1, True)
    filler.unlink()
    async with server_process(tmp_path, "--bots", "easy", inside=disk.prefix) as server:
        assert (await (await dial(server)).join(token=asha.joined.token)).state.view == asha.state.view


async def test_starting_on_a_full_disk(disk, tmp_path):
    filler = fill(disk.path(tmp_path))
    status, _, errors = await run_command(tmp_path, *QUIET, "--port", 0, inside=disk.prefix)
    assert (status, errors.count("\n")) == (1, 1)
    assert "is full" in errors
    filler.unlink()
    async with server_process(tmp_path, inside=disk.prefix) as server:
        assert "ready" in server.invitation


async def test_a_read_only_disk_cannot_host_but_can_be_exported(disk, tmp_path, tmp_path_factory, dial):
    async with server_process(tmp_path, "--bots", "easy", inside=disk.prefix) as server:
        asha = await (await dial(server)).join()
        await asha.start()
        while not asha.state.view.is_over:
            await asha.move()
    disk.run("mount", "-o", "remount,bind,ro", tmp_path)
    status, _, errors = await run_command(tmp_path, *QUIET, "--port", 0, inside=disk.prefix)
    assert (status, errors.count("\n")) == (1, 1)
    assert f"Cannot write to {tmp_path}: it is read-only" in errors
    status, said, _ = await run_command(
        tmp_path, "--export", tmp_path_factory.mktemp("out"), inside=disk.prefix
    )
    assert (status, said.startswith("Wrote 1 match")) == (0, True)
