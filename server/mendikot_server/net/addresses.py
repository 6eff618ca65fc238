"""The addresses by which guests can reach this machine, and following them as they change.

An adapter's name says little, so the order comes from the system: the adapter that carries the default route
is first, one that is down is left out, and a tunnel is last. No packet is sent to find any of this out.
"""

import asyncio
import ipaddress
import socket
import struct
import sys
from collections.abc import Callable
from pathlib import Path

import ifaddr

from mendikot_command.networks import HOME_RANGES
from mendikot_protocol import DEFAULT_PORT

CHECK_SECONDS = 2

_UP, _POINT_TO_POINT, _RUNNING = 0x1, 0x10, 0x40  # an adapter's flags, the same on Linux and macOS
_GET_FLAGS = 0x8913 if sys.platform == "linux" else 0xC0206911  # SIOCGIFFLAGS
_LINUX_ROUTES = Path("/proc/net/route")
_NOWHERE = "198.51.100.1"  # reserved for documentation, so only a default route leads there


def own_addresses(bound: str) -> list[str]:
    """List the addresses that reach a socket bound to `bound`, the likeliest to work for a guest first."""
    if not is_everywhere(bound):
        return [bound]
    routes, found = _default_routes(), []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if not isinstance(ip.ip, str) or ip.ip.startswith("127."):
                continue
            flags = _flags(adapter.name, ip.ip)
            if flags & _UP and flags & _RUNNING:
                tunnel = bool(flags & _POINT_TO_POINT) or ip.network_prefix == 32
                route = next((n for n, by in enumerate(routes) if by in (adapter.name, ip.ip)), len(routes))
                found.append((tunnel, route, _range_rank(ip.ip), ip.ip))
    return [address for *_, address in sorted(found)] or ["127.0.0.1"]


def is_everywhere(bound: str) -> bool:
    return ipaddress.ip_address(bound).is_unspecified


def is_loopback(typed: str) -> bool:
    """Whether an address, as `as_typed` gives it, works only on this machine."""
    return typed.startswith(("127.", "[::1]")) or typed == "::1"


def as_typed(address: str, port: int) -> str:
    if port == DEFAULT_PORT:
        return address
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"


class AddressWatcher:
    """Keeps `current` up to date while `run` runs, and calls each observer after a change."""

    def __init__(self, bound: str) -> None:
        self._bound = bound
        self.current = own_addresses(bound)
        self.observers: list[Callable[[], None]] = []

    async def run(self) -> None:
        while is_everywhere(self._bound):
            await asyncio.sleep(CHECK_SECONDS)
            try:
                found = await asyncio.to_thread(own_addresses, self._bound)  # slow on Windows
            except OSError:
                continue  # the adapters are being changed at this moment
            if found != self.current:
                self.current = found
                for observer in self.observers:
                    # As a callback of its own, an observer that fails cannot stop the watching.
                    asyncio.get_running_loop().call_soon(observer)


def _default_routes() -> list[str]:
    """Return the name or address of each adapter with a default route, the one in use first."""
    try:
        # This table leaves out the routes that a VPN imposes by policy, which guests could not use.
        rows = [line.split() for line in _LINUX_ROUTES.read_text().splitlines()[1:]]
    except OSError:
        return _routed_address()
    defaults = sorted((int(metric), name) for name, *_, metric, mask, _, _, _ in rows if not int(mask, 16))
    return [name for _, name in defaults]


def _routed_address() -> list[str]:
    """Ask which address the system would send from. Connecting a datagram socket only looks up the route."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect((_NOWHERE, 9))
            return [probe.getsockname()[0]]
    except OSError:
        return []


def _flags(name: str, address: str) -> int:
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            if sys.platform == "win32":
                probe.bind((address, 0))  # Windows refuses the address of an adapter that is down
                return _UP | _RUNNING
            else:  # noqa: RET505 - the type checker follows a platform only into a branch
                import fcntl

                answer = fcntl.ioctl(probe, _GET_FLAGS, struct.pack("16s24x", name.encode()))
                return int(struct.unpack_from("H", answer, 16)[0])
    except OSError:
        return 0


def _range_rank(address: str) -> int:
    ip = ipaddress.ip_address(address)
    rank = next((n for n, home in enumerate(HOME_RANGES) if ip in home), len(HOME_RANGES))
    return rank + ip.is_link_local
