"""Reads the few headers that decide who is served, and how. Any text at all may be passed in."""

import ipaddress
import re
import socket
from collections.abc import Collection

MAX_LANGUAGES = 8

_HOST = re.compile(r"(?:\[(?P<ipv6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9_.-]+))(?::[0-9]{1,5})?")
_WEIGHTED = re.compile(r"([a-z]{1,8}(?:-[a-z0-9]{1,8}){0,4}) *(?:; *q=(0(?:\.[0-9]{0,3})?|1(?:\.0{0,3})?))?")


def own_names() -> set[str]:
    """This machine's names, found without asking the network."""
    full = socket.gethostname().lower()
    short = full.partition(".")[0]
    return {"localhost", full, short, f"{short}.local"}


def is_own_host(host: str, names: Collection[str]) -> bool:
    """A website can point its own name at this machine, but it cannot make an IP address its own."""
    match = _HOST.fullmatch(host)
    if not match:
        return False
    if match["name"] and match["name"].removesuffix(".") in names:
        return True
    try:
        ipaddress.IPv6Address(match["ipv6"]) if match["ipv6"] else ipaddress.IPv4Address(match["name"])
    except ValueError:
        return False
    return True


def host_name(host: str) -> str | None:
    """Give a Host header without its port, as a URL's `hostname` is."""
    match = _HOST.fullmatch(host.lower())
    return match["name"] or match["ipv6"] if match else None


def languages(accept_language: str) -> tuple[str, ...]:
    return _by_weight(accept_language)[:MAX_LANGUAGES]


def accepts_gzip(accept_encoding: str) -> bool:
    return "gzip" in _by_weight(accept_encoding)


def _by_weight(header: str) -> tuple[str, ...]:
    """The wanted entries of a list such as "gu, en;q=0.5", best first. Malformed entries are left out."""
    matches = (_WEIGHTED.fullmatch(entry.strip()) for entry in header.lower().split(",", 32)[:32])
    weights = {match[1]: float(match[2] or 1) for match in matches if match}
    return tuple(sorted(filter(weights.get, weights), key=lambda entry: -weights[entry]))
