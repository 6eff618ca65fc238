"""A stand-in for `cloudflared tunnel --url`, with its edge, all on loopback. No test runs the real one.

Its name is a new port of 127.0.0.1 at each start. While a file `connecting` is in its folder, /ready is 503;
while `unreachable` is, its edge answers 530. Each start adds a line to `starts`.
"""

import argparse
import asyncio
import json
import os
import ssl
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit


class StandIn:
    """`environment` makes a server find it, and trust its certificate."""

    def __init__(self, folder):
        self.folder, self.certificate = folder, folder / "certificate.pem"
        folder.mkdir()
        program = folder / "cloudflared"
        program.write_text(f'#!/bin/sh\nexec "{sys.executable}" -SP "{__file__}" "{folder}" "$@"\n')
        program.chmod(0o755)
        make = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=edge"
        make += " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
        subprocess.run(make.split(), cwd=folder, check=True, capture_output=True)
        self.environment = {"PATH": str(folder), "SSL_CERT_FILE": str(self.certificate)}

    @property
    def starts(self):
        file = self.folder / "starts"
        return [json.loads(line) for line in file.read_text().splitlines()] if file.exists() else []

    @property
    def is_running(self):
        return any(map(_is_alive, (start["pid"] for start in self.starts)))


def _is_alive(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


async def _copy(reader, writer):
    with suppress(OSError):
        while data := await reader.read(65536):
            writer.write(data)
    writer.close()


def _answer(writer, status, body=""):
    writer.write(
        f"HTTP/1.1 {status} -\r\nConnection: close\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
    )
    writer.close()


async def _run(folder, args):
    async def edge(reader, writer):
        with suppress(OSError, asyncio.IncompleteReadError):
            lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            if (folder / "unreachable").exists():
                return _answer(writer, 530)
            if "upgrade: websocket" not in map(str.lower, lines):
                lines = [
                    *(one for one in lines if not one.lower().startswith("connection:")),
                    "Connection: close",
                ]
            lines += [
                "CF-Connecting-IP: 203.0.113.7",
                "X-Forwarded-For: 203.0.113.7",
                "X-Forwarded-Proto: https",
            ]
            back, onward = await asyncio.open_connection("127.0.0.1", urlsplit(args.url).port)
            onward.write("\r\n".join([*lines, "", ""]).encode())
            await asyncio.gather(_copy(reader, onward), _copy(back, writer))
        return writer.close()

    async def metrics(reader, writer):
        if b"/quicktunnel" in await reader.readuntil(b"\r\n\r\n"):
            _answer(writer, 200, json.dumps({"hostname": name}))
        else:
            _answer(writer, 503 if (folder / "connecting").exists() else 200, "{}")

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(folder / "certificate.pem", folder / "key.pem")
    outside = await asyncio.start_server(edge, "127.0.0.1", 0, ssl=tls)
    name = f"127.0.0.1:{outside.sockets[0].getsockname()[1]}"
    print("INF a long log\n" * 10_000, file=sys.stderr, flush=True)  # more than a pipe holds
    inside = await asyncio.start_server(metrics, *args.metrics.split(":"))
    start = {"pid": os.getpid(), "keeper": os.getppid(), "url": f"https://{name}/", "to": args.url}
    with (folder / "starts").open("a") as starts:
        print(json.dumps(start | {"variables": list(os.environ)}), file=starts)
    await inside.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path)
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--no-autoupdate", action="store_true", required=True)
    parser.add_argument("--config", type=open, required=True)
    parser.add_argument("--protocol", choices=["auto"], required=True)
    parser.add_argument("--metrics", required=True)
    parser.add_argument("--url", required=True)
    given = parser.parse_args()
    asyncio.run(_run(given.folder, given))
