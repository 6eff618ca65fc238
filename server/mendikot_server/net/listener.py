"""The listening socket, and the addresses by which guests can reach it."""

import errno
import ipaddress
import re
import socket
import sys
from contextlib import suppress

import ifaddr

from mendikot_protocol import DEFAULT_PORT, limits

_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vbox|tun|tap|utun|wg|zt|ppp|bridge)|tailscale|vpn|virtual|vmware|vethernet|wsl",
    re.IGNORECASE,
)


class ListenError(Exception):
    """The server cannot listen. The message is a sentence for the host."""

    def __init__(self, message: str, busy: bool = False) -> None:
        super().__init__(message)
        self.busy = busy  # whether another port might work


def listen(bind: str | None, port: int) -> socket.socket:
    """Open one socket, so that IPv4 and IPv6 share a port even when the system chooses it."""
    host = bind and bind.strip().strip("[]")
    try:
        if host in (None, "::"):
            both = socket.has_dualstack_ipv6()
            family = socket.AF_INET6 if both else socket.AF_INET
            return socket.create_server(("", port), family=family, dualstack_ipv6=both)
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        return socket.create_server(address, family=family)
    except (OSError, UnicodeError) as error:
        raise _explain(error, bind, port) from error


def own_addresses(bound: str) -> list[str]:
    """List the addresses that reach a socket bound to `bound`, a home network's before a VPN's."""
    if not ipaddress.ip_address(bound).is_unspecified:
        return [bound]
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), _unlikeliness(ip.ip), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith("127.")
    ]
    return [address for *_, address in sorted(found)] or ["127.0.0.1"]


def as_typed(address: str, port: int) -> str:
    if port == DEFAULT_PORT:
        return address
    return f"[{address}]:{port}" if ":" in address else f"{address}:{port}"


def allow_many_connections() -> None:
    """Raise the limit on open files, which macOS and Linux set below MAX_CONNECTIONS."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * limits.MAX_CONNECTIONS
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted if hard < 0 else min(wanted, hard), hard))


def _unlikeliness(address: str) -> int:
    ip = ipaddress.ip_address(address)
    if ip.is_link_local:
        return 4
    return (
        0 if address.startswith("192.168.") else 1 if address.startswith("10.") else 2 if ip.is_private else 3
    )


def _explain(error: Exception, bind: str | None, port: int) -> ListenError:
    number = getattr(error, "errno", None)
    if number == errno.EADDRINUSE:
        advice = (
            "Stop the other program (is a Mendikot server already running?), or choose another with --port"
        )
        return ListenError(f"Port {port} is already in use. {advice}.", busy=True)
    if number == errno.EACCES:
        return ListenError(f"This user may not listen on port {port}. Choose another with --port.", busy=True)
    if bind is not None:
        return ListenError(
            f"Cannot listen on {bind!r}: it is not an address of this machine. Leave out --bind."
        )
    return ListenError(f"Cannot listen on port {port} ({error}).")
