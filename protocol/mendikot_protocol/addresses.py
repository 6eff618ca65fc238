"""The address of a server's page."""

from . import DEFAULT_PORT


def page_url(address: str, key: str | None = None) -> str:
    """From an address as guests type it, which leaves out the usual port, and then an IPv6 one's brackets."""
    if address.count(":") > 1 and "[" not in address:
        address = f"[{address}]"
    has_port = ":" in address.rpartition("]")[2]
    url = f"http://{address}/" if has_port else f"http://{address}:{DEFAULT_PORT}/"
    return f"{url}#{key}" if key else url  # a browser sends nothing after the #, so a key reaches no log
