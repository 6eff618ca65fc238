"""Plain traffic stays at home. The real command, in a network of its own that has public addresses too."""

import json
import sys

import pytest

from tests.support.namespaces import namespace
from tests.support.process import server_process

# An address on an adapter puts the machine on that network. A `local` route only lets a caller use one.
NETWORK = """
    ip link set lo up && sysctl -qw net.ipv6.ip_nonlocal_bind=1 &&
    ip address add 198.51.100.1/24 dev lo && ip address add 2001:db8:1::1/64 dev lo &&
    for range in 203.0.113.0/24 10.0.0.0/8 100.64.0.0/10 100.128.0.0/16 2001:db8::/32 fd00::/8
    do ip route add local $range dev lo; done
""".strip()
AT_HOME = "127.0.0.1", "10.1.2.3", "100.101.102.103", "198.51.100.77", "::1", "fd00::7", "2001:db8:1::77"
OUTSIDE = "203.0.113.9", "100.128.0.1", "2001:db8:2::9"

CALLER = """
import http.client, json, socket, sys
import msgpack

port, password, sources = int(sys.argv[1]), sys.argv[2] or None, sys.argv[3:]

def raw(server, source):
    with socket.create_connection((server, port), 30, (source, 0)) as connection:
        for message in ({"type": "hello", "version": 1}, {"type": "join", "name": "A", "password": password}):
            body = msgpack.packb(message)
            connection.sendall(len(body).to_bytes(4, "big") + body)
        incoming, heard = connection.makefile("rb"), []
        while heard[-1:] in ([], ["welcome"]):
            message = msgpack.unpackb(incoming.read(int.from_bytes(incoming.read(4), "big")))
            heard.append(message.get("code", message["type"]))
        return heard

def fetch(server, source, method, path, **headers):
    connection = http.client.HTTPConnection(server, port, 30, (source, 0))
    origin = f"http://[{server}]:{port}" if ":" in server else f"http://{server}:{port}"
    connection.request(method, path, headers={"Origin": origin, "X-Forwarded-For": "10.0.0.1", **headers})
    answer = connection.getresponse()
    return answer.status, answer.read().decode() if answer.status == 403 else ""

upgrade = {"Upgrade": "websocket", "Connection": "Upgrade"}
upgrade |= {"Sec-WebSocket-Key": "A" * 22 + "==", "Sec-WebSocket-Version": "13"}
found = {}
for source in sources:
    ends = "2001:db8:1::1" if ":" in source else "198.51.100.1", source
    ends = (source, source) if source in ("127.0.0.1", "::1") else ends
    link = fetch(*ends, "GET", "/socket", **upgrade)
    pages = fetch(*ends, "GET", "/"), link, fetch(*ends, "POST", "/poll/open")
    found[source] = raw(*ends), *zip(*pages)
print(json.dumps(found))
"""


@pytest.mark.parametrize("password", ["", "sesame"], ids=["open", "with a password"])
async def test_a_public_address_is_told_why_it_is_refused_and_nothing_else(tmp_path, password):
    flags = ("--password", password) if password else ()
    with namespace("--net", NETWORK) as network:
        async with server_process(
            tmp_path, *flags, where=("--no-discovery",), inside=network.prefix
        ) as server:
            said = network.run(sys.executable, "-c", CALLER, server.port, password, *AT_HOME, *OUTSIDE)
    found = json.loads(said)
    for address in AT_HOME:
        assert found[address][:2] == [["welcome", "joined"], [200, 101, 200]], address
    for address in OUTSIDE:
        heard, statuses, sentences = found[address]
        assert (heard, statuses) == (["outside"], [403] * 3), address
        assert all("network" in sentence for sentence in sentences)
