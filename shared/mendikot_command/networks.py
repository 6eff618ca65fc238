"""Which addresses count as being at home."""

import ipaddress
import time
from functools import lru_cache

HOME_RANGES = tuple(map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))
KEEP_SECONDS = 2

# A VPN such as Tailscale uses 100.64.0.0/10.
_OTHER_PRIVATE = "127.0.0.0/8", "169.254.0.0/16", "100.64.0.0/10", "::1/128", "fc00::/7", "fe80::/10"
_PRIVATE_RANGES = (*HOME_RANGES, *map(ipaddress.ip_network, _OTHER_PRIVATE))


def is_at_home(address: str) -> bool:
    """Whether an address is private, or on a network that this machine is on."""
    ip = ipaddress.ip_address(address.partition("%")[0])
    if any(ip in network for network in _PRIVATE_RANGES):
        return True
    return any(ip in network for network in _own_networks(time.monotonic() // KEEP_SECONDS))


@lru_cache(maxsize=1)
def _own_networks(_period: float) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    """The list is kept for a moment, so that a flood of strangers does not have it made again for each."""
    import ifaddr  # a guest at a private address need not wait for it

    ips = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
    return [
        ipaddress.ip_network((ip.ip if isinstance(ip.ip, str) else ip.ip[0], ip.network_prefix), strict=False)
        for ip in ips
        if ip.network_prefix
    ]
