"""The address of a server's page."""

from . import DEFAULT_PORT

PLAY_PATH = "/play"  # where a public address takes the protocol, over a WebSocket


def page_url(address: str, key: str | None = None) -> str:
    """From an address as guests type it, which leaves out the usual port, and then an IPv6 one's brackets."""
    url = address if is_public(address) else _home_url(address)
    return f"{url}#{key}" if key else url  # a browser sends nothing after the #, so a key reaches no log


def is_public(address: str) -> bool:
    """A public address is a whole URL, such as https://cards.example.org/."""
    return address.startswith("https://")


def _home_url(address: str) -> str:
    if address.count(":") > 1 and "[" not in address:
        address = f"[{address}]"
    has_port = ":" in address.rpartition("]")[2]
    return f"http://{address}/" if has_port else f"http://{address}:{DEFAULT_PORT}/"
