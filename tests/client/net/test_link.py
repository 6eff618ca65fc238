"""Joining by a link, through TLS on loopback."""

import asyncio
import socket
import subprocess
import sys
from functools import partial

import pytest

from mendikot_client.net.address import Link
from mendikot_client.net.websocket import SocketTransport
from mendikot_player.core.errors import PlayerError
from mendikot_server.service import Service
from mendikot_server.settings import Settings
from tests.support.terminal import client, run_client
from tests.support.tls import over_tls
from tests.support.wifi import Wifi, listening


async def answer(head, body, reader, writer):
    await reader.readuntil(b"\r\n\r\n")
    writer.write(f"HTTP/1.1 {head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())


async def fails(link, cause):
    with pytest.raises(PlayerError, match=cause):
        await SocketTransport(link, "en").open()


@pytest.mark.parametrize(
    ("head", "body", "cause"),
    [
        ("502 Bad Gateway", "", "is not running"),
        ("200 OK\r\nContent-Type: text/html", "<p>For sale", "does not answer as a Mendikot server"),
        ("302 Found\r\nLocation: /elsewhere", "", "does not answer as a Mendikot server"),
        (
            "421 Wrong\r\nContent-Type: text/plain",
            "The proxy is \x1b[2Jwrong.",
            r"says: The proxy is \[2Jwrong",
        ),
    ],
)
async def test_an_answer_that_is_no_websocket_is_explained(certificate, trusted, head, body, cause):
    async with over_tls(certificate, partial(answer, head, body)) as link:
        await fails(link, cause)


async def test_each_failure_to_connect_names_its_cause(certificate, monkeypatch):
    async def plain(_, writer):
        writer.write(b"HTTP/1.1 400 Bad Request\r\n\r\n")

    def unknown(*_, **__):
        raise socket.gaierror

    async with over_tls(certificate, plain) as link:
        await fails(link, "certificate .* cannot be trusted")
    async with listening(plain) as address:
        await fails(Link(str(address)), "does not answer over HTTPS")
    await fails(link, "does not answer. Check the internet")
    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    await fails(Link("cards.invalid"), "was not found")


async def test_a_pasted_link_leads_to_a_seat_and_is_remembered(certificate, tmp_path):
    def paste_and_return(link):
        for way in ("paste", "list"):
            with client(tmp_path / "ravi", "--name", "Ravi", SSL_CERT_FILE=str(certificate)) as terminal:
                terminal.wait_for("paste a link")
                if way == "paste":
                    terminal.press(f"\x1b[200~Come and play!\r{link}. At eight\x1b[201~")
                else:
                    terminal.choose("Join far away")
                terminal.wait_for("The link for others is in the menu")
                assert "Ravi 2" not in terminal.text

    async def carry(reader, writer):
        await Wifi(("127.0.0.1", service.door.port)).carry(reader, writer)

    async with over_tls(certificate, carry) as site:
        settings = Settings(
            database=tmp_path / "hosted.sqlite", bind="127.0.0.1", port=0, public_url=site.url, public_port=0
        )
        async with Service(settings) as service:
            await asyncio.to_thread(paste_and_return, link := f"{site.url}#{service.invite_anyone()}")
            arguments = tmp_path / "other", link[:-1], "--name", "Wei"
            cut_short = await asyncio.to_thread(run_client, *arguments, SSL_CERT_FILE=str(certificate))
    assert (cut_short.returncode, "invitation is incomplete" in cut_short.stderr) == (1, True)


def test_a_guest_at_home_does_not_wait_for_aiohttp():
    code = "import sys, mendikot_client.cli, mendikot_client.launch; sys.exit('aiohttp' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
