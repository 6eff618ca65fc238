"""Who a request is from, by the proxy's word."""

import ipaddress

UNKNOWN = "far"  # the address of whoever the proxy does not name


def forwarded_address(header: str) -> str:
    """Name a guest by the last address in X-Forwarded-For, which is the only one that the proxy wrote.

    The name can never be that of someone at home. A household has a whole IPv6 network, and counts once.
    """
    try:
        address = ipaddress.ip_address(header.rpartition(",")[2].strip().removeprefix("::ffff:"))
    except ValueError:
        return UNKNOWN
    return f"{UNKNOWN} {address if address.version == 4 else address.packed[:8].hex()}"
