"""The tunnel, against a stand-in for cloudflared."""

import asyncio
import json
import os
import runpy
import signal
import ssl
import sys
from asyncio.subprocess import DEVNULL, PIPE

import pytest

from mendikot_protocol import replies, requests
from mendikot_server.app import launcher
from mendikot_server.far import keeper, tunnel
from mendikot_server.host import tickets
from mendikot_server.people.owner import owner_key
from mendikot_server.web.proxy_faults import Fault
from tests.support.devices import until
from tests.support.pages import pages_at, words
from tests.support.paths import ROOT
from tests.support.process import QUIET, run_command, server_process, start_command

SHARE = "--share", "--public-port", "0"
APP = ROOT / "shared" / "app" / "entry.py"


async def next_link(server):
    """Return what the window says up to its next link, and that link."""
    async with asyncio.timeout(30):
        said = await server.process.stdout.readuntil(b"\nhttps://")
        return said.decode(), "https://" + (await server.process.stdout.readline()).decode().strip()


async def open_list(night, folder):
    host = night.page(hosts=True, stored={"owner": json.dumps({"key": tickets.issue(folder)})})
    (await host.shows("HostScene")).do("invite")
    return host


async def link_on(host):
    await until(lambda: host.dialog and host.dialog["type"] == "Page")
    return host.dialog["blocks"][1]["text"]


async def test_share_prints_a_link_and_a_new_one_after_a_crash_and_ends_with_a_killed_server(
    stand_in, tmp_path, monkeypatch
):
    monkeypatch.setenv("TUNNEL_TOKEN", "the user's own")
    async with server_process(tmp_path / "data", *SHARE, stdin=DEVNULL) as server:
        assert "Cloudflare can read" in server.invitation
        said, link = await next_link(server)
        (first,) = stand_in.starts
        assert link.startswith(first["url"] + "#") and "changed" not in said
        assert first["to"] != f"http://{server.address}" and "TUNNEL_TOKEN" not in first["variables"]
        os.kill(first["pid"], signal.SIGKILL)
        said, new_link = await next_link(server)
        assert "is down" in said and "the old links no longer work" in said
        assert new_link == link.replace(first["url"], stand_in.starts[1]["url"])
    await until(lambda: not stand_in.is_running)


async def test_the_link_waits_until_the_tunnel_works_and_the_owner_hears_of_a_new_one(
    stand_in, serve, dial, tmp_path, monkeypatch
):
    monkeypatch.setattr(tunnel, "LOOK_SECONDS", 0.01)
    service, asked = await serve(public_port=0), []
    try_it = tunnel.Tunnel._try
    monkeypatch.setattr(tunnel.Tunnel, "_try", lambda *given: asked.append(1) or try_it(*given))
    owner = await (await dial(service)).join(key=owner_key(tmp_path), updates=True)
    service.invite_anyone()
    for hold in "connecting", "unreachable":
        (stand_in.folder / hold).touch()
    owner.send(requests.Share(True))
    await until(lambda: stand_in.starts)
    (stand_in.folder / "connecting").unlink()
    await until(lambda: len(asked) > 2)
    assert (service.door.state, service.links()) == ("starting", [])
    (stand_in.folder / "unreachable").unlink()
    await until(service.links)

    os.kill(stand_in.starts[0]["keeper"], signal.SIGKILL)  # its tunnel must not outlive it
    told = await owner.expect(replies.Invitations, lambda reply: reply.moved)
    assert told.url == stand_in.starts[1]["url"]
    service.door.faults.note(Fault.PLAIN_HTTP)
    owner.send(requests.Share(False))
    assert (await owner.expect(replies.Invitations)).door == "closed" and not service.door.faults.latest
    await until(lambda: not stand_in.is_running)
    await service.door.close()
    with pytest.raises(ConnectionRefusedError):
        await asyncio.open_connection("127.0.0.1", service.door.port)


async def test_a_tunnel_that_cannot_be_reached_from_here_shows_a_link_only_if_asked_twice(
    stand_in, tmp_path, monkeypatch
):
    monkeypatch.setattr(tunnel, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(
        tunnel.aiohttp.connector, "_SSL_CONTEXT_VERIFIED", ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    )
    async with pages_at(tmp_path) as night:
        key = night.service.invite_anyone()
        night.service.door.start_tunnel()
        await until(lambda: night.service.door.state == "unchecked")
        assert night.service.links() == []
        host = await open_list(night, tmp_path)
        await host.choose("The link for anyone", "Show the link")
        await until(lambda: host.dialog and "may not work" in words(host.dialog.get("text") or ()))
        await host.choose("Yes")
        assert (await link_on(host)).endswith(key)
    assert not stand_in.is_running


async def test_the_button_asks_once_and_nothing_runs_before_the_yes(stand_in, tmp_path):
    async with pages_at(tmp_path) as night:
        host = await open_list(night, tmp_path)
        await host.choose("Invite anyone")
        assert "Cloudflare can read" in words((await until(lambda: host.dialog))["text"])
        await host.choose("Not now")
        assert night.service.door.state == "closed" and not stand_in.starts
        await host.choose("Invite anyone", "Yes, start it")
        key = (await link_on(host)).removeprefix(stand_in.starts[0]["url"] + "#")
    assert not stand_in.is_running
    async with pages_at(tmp_path) as night:
        host = await open_list(night, tmp_path)
        assert night.service.door.state == "closed"
        await host.choose("The link for anyone", "Show the link")
        assert await link_on(host) == f"{stand_in.starts[1]['url']}#{key}"
        host.do("close")
        await until(lambda: host.dialog and "old links" in words(host.dialog.get("text") or ()))


async def test_at_a_terminal_the_flag_asks_first(stand_in, tmp_path):
    keyboard, terminal = os.openpty()
    os.write(keyboard, b"\n")
    process = await start_command(tmp_path / "data", *QUIET, "--port", 0, *SHARE, stdin=terminal)
    said = await process.stdout.readuntil(b"Ctrl-C to stop.")
    process.terminate()
    said += (await process.communicate())[0]
    os.close(keyboard)
    os.close(terminal)
    assert b"Type y" in said and b"Far away" not in said and not stand_in.starts


async def test_without_cloudflared_it_says_how_to_get_it(tmp_path, monkeypatch, serve):
    monkeypatch.setenv("PATH", str(tmp_path))
    status, _, errors = await run_command(tmp_path / "data", *QUIET, *SHARE)
    assert status == 1 and "Install it from https://" in errors
    service = await serve()
    service.door.share(True)
    assert service.door.state == "not_installed"


async def test_the_app_can_be_the_tunnels_keeper(stand_in):
    keep = "-P", "-m", keeper.__name__, stand_in.folder / "cloudflared", "10411", "0"
    process = await asyncio.create_subprocess_exec(sys.executable, APP, *keep, stdin=PIPE, stderr=DEVNULL)
    try:
        assert (await until(lambda: stand_in.starts))[0]["to"] == "http://127.0.0.1:10411"
    finally:
        await process.communicate(b"\n")
    assert not stand_in.is_running


def test_the_app_on_a_mac_looks_where_homebrew_installs(monkeypatch):
    monkeypatch.setattr(launcher, "main", os.get_exec_path)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setenv("PATH", "/usr/bin")
    assert runpy.run_path(str(APP))["_app"]() == ["/usr/bin", "/opt/homebrew/bin", "/usr/local/bin"]
