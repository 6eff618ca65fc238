"""Reading HOST[:PORT] or a link, however people type or paste it."""

import ipaddress
import re
import unicodedata
from typing import NamedTuple
from urllib.parse import urlsplit

from mendikot_player.core.errors import PlayerError
from mendikot_player.text import msg
from mendikot_protocol import DEFAULT_PORT
from mendikot_protocol.addresses import page_url
from mendikot_protocol.links import links_in
from mendikot_protocol.text import printable
from mendikot_shared.letters import clipped

_DECORATION = re.compile(r"^(mendikot-client\s+)?([a-z]+://)?|/+$", re.IGNORECASE)
_HOST_AND_PORT = re.compile(r"(?:\[(?P<bracketed>[^\]]+)\]|(?P<host>[\w.-]+))(?:\s*[: ]\s*(?P<port>\S*))?")
# A sentence in Chinese goes on after a key with no space.
_AFTER_A_KEY = re.compile(r"(?<=#)([\w-]{1,100})\S*", re.ASCII)
_MAX_SITE_LENGTH = 170  # so that a link, with its key, fits in a profile


class Link(NamedTuple):
    """The way to a server far away."""

    site: str  # its name, with any port
    key: str | None = None  # an invitation's

    def __str__(self) -> str:
        return page_url(self.url, self.key)

    @property
    def url(self) -> str:
        return f"https://{self.site}/"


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


def parse_place(typed: str) -> Address | Link:
    return find_link(typed) or parse_address(typed)


def find_link(pasted: str) -> Link | None:
    """One with a key comes first, since the same message may have the link of a video call."""
    found = [urlsplit(link) for link in links_in(_AFTER_A_KEY.sub(r"\1 ", printable(pasted)))]
    for url in sorted(found, key=lambda url: not url.fragment):
        is_ours = url.path in ("", "/") and len(url.netloc) <= _MAX_SITE_LENGTH
        # People also put https:// before an address at home.
        if is_ours and (url.fragment or not (url.port == DEFAULT_PORT or _is_at_home(url.hostname or ""))):
            return Link(url.netloc.lower().removesuffix(":443"), url.fragment or None)
    return None


def _is_at_home(host: str) -> bool:
    return bool(_as_ip(host)) or "." not in host or host.endswith(".local")


def parse_address(typed: str) -> Address:
    text = _DECORATION.sub("", printable(unicodedata.normalize("NFKC", typed)).strip(" \"'<>"))
    if _as_ip(text):
        return Address(text)
    found = _HOST_AND_PORT.fullmatch(text)
    if not found and "#" in text:
        raise PlayerError(msg("That is not a whole invitation, which begins with https://. Copy it again."))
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
