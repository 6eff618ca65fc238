"""The addresses that a server gives out, in a network namespace made here."""

import shutil
import sys

import pytest

from mendikot_server.net.addresses import as_typed, own_addresses
from tests.support.namespaces import namespace
from tests.support.process import server_process

# By its name and its range, "wlan0" is the likeliest. But it is down, and "docker1" has the route.
ADAPTERS = """
    ip link set lo up
    cable() { ip link add $1 type veth peer name $1-far; ip addr add $2 dev $1; ip link set $1 up; }
    cable wlan0 192.168.1.20/24
    cable eth1 192.168.56.1/24; ip link set eth1-far up
    cable docker1 172.20.10.2/28; ip link set docker1-far up
    cable home 192.168.0.9/32; ip link set home-far up
    ip route add default via 172.20.10.1
    for name in eth1 docker1 home; do until ip link show $name | grep -q "state UP"; do sleep 0.05; done; done
"""
LIST = """
import sys
from pathlib import Path
from mendikot_server.net import addresses
addresses._LINUX_ROUTES = Path(sys.argv[1])
print(*addresses.own_addresses("::"))
"""


@pytest.fixture
def network():
    if not shutil.which("ip"):
        pytest.skip("this needs iproute2")
    with namespace("--net", 'sh -ec "$1"', ADAPTERS) as network:
        yield network


@pytest.mark.parametrize("routes", ["/proc/net/route", "none"], ids=["as on Linux", "as elsewhere"])
def test_the_route_in_use_comes_first_a_tunnel_last_and_an_adapter_that_is_down_not_at_all(network, routes):
    assert network.run(sys.executable, "-c", LIST, routes) == "172.20.10.2 192.168.56.1 192.168.0.9\n"


def test_a_server_bound_to_one_address_offers_only_that():
    assert own_addresses("10.8.0.2") == ["10.8.0.2"]


async def test_the_servers_window_follows_a_change_of_address(network, tmp_path):
    async with server_process(tmp_path, where=["--no-discovery"], inside=network.prefix) as server:
        assert f"mendikot-client 172.20.10.2:{server.port}" in server.invitation
        network.run("ip", "addr", "flush", "dev", "docker1")
        said = (await server.process.stdout.readuntil(b"Ctrl-C to stop.")).decode()
    assert f"mendikot-client 192.168.56.1:{server.port}" in said
    assert "172.20" not in said


@pytest.mark.parametrize(
    ("address", "port", "typed"),
    [("10.0.0.5", 10410, "10.0.0.5"), ("10.0.0.5", 99, "10.0.0.5:99"), ("::1", 99, "[::1]:99")],
)
def test_an_address_as_a_guest_types_it(address, port, typed):
    assert as_typed(address, port) == typed
