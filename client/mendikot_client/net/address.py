"""Reading HOST[:PORT], however people type it."""

import ipaddress
import re
import unicodedata
from typing import NamedTuple

from mendikot_player.core.errors import PlayerError
from mendikot_player.text import msg
from mendikot_protocol import DEFAULT_PORT
from mendikot_protocol.text import printable
from mendikot_shared.letters import clipped

_DECORATION = re.compile(r"^(mendikot-client\s+)?([a-z]+://)?|/+$", re.IGNORECASE)
_HOST_AND_PORT = re.compile(r"(?:\[(?P<bracketed>[^\]]+)\]|(?P<host>[\w.-]+))(?:\s*[: ]\s*(?P<port>\S*))?")


class Address(NamedTuple):
    host: str
    port: int = DEFAULT_PORT

    def __str__(self) -> str:
        if self.port == DEFAULT_PORT:
            return self.host
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def is_numeric(self) -> bool:
        return _as_ip(self.host) is not None

    @property
    def is_loopback(self) -> bool:
        ip = _as_ip(self.host)
        return ip.is_loopback if ip else self.host == "localhost"


def parse_address(typed: str) -> Address:
    text = _DECORATION.sub("", printable(unicodedata.normalize("NFKC", typed)).strip(" \"'<>"))
    if _as_ip(text):
        return Address(text)
    found = _HOST_AND_PORT.fullmatch(text)
    if not found:
        wrong = msg("{typed} is not an address. It should look like 192.168.1.20 or asha-laptop.")
        raise PlayerError(wrong.fill(typed=clipped(repr(typed), 60)))
    port = found["port"] or str(DEFAULT_PORT)
    if not (port.isdecimal() and len(port) < 6 and 0 < int(port) <= 65535):
        wrong = msg("{typed} is not a port. It should be a number from 1 to 65535.")
        raise PlayerError(wrong.fill(typed=clipped(repr(port), 20)))
    host = found["bracketed"] or found["host"].lower()
    if numbers := re.fullmatch(r"(\d{1,3})\.(\d{1,3})\.(\d{1,3})\.(\d{1,3})\.?", host):
        # Resolvers read 192.168.001.020 as octal.
        host = ".".join(str(int(number)) for number in numbers.groups())
    return Address(host, int(port))


def _as_ip(text: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(text)
    except ValueError:
        return None


def is_this_machine(address: Address) -> bool:
    if address.is_loopback:
        return True
    import ifaddr  # only the owner needs it

    own = (
        ip.ip if isinstance(ip.ip, str) else ip.ip[0]
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    )
    return address.host in own
