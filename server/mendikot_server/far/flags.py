"""The flags for guests far away."""

import re

from mendikot_command.flags import FlagError
from mendikot_player.text import msg

_URL = re.compile(r"https://(?P<host>[a-z0-9_.-]{1,150}|\[[0-9a-f:]{2,39}\])(?::(?P<port>[0-9]{1,5}))?/?")


def public_url(text: str) -> str:
    """Return it as a browser spells it, so that it can be compared with an Origin."""
    typed = text.strip().lower()
    if typed.startswith("http://"):
        raise FlagError(
            msg("--public-url: with plain http://, anyone on the way could read the game. Use https://.")
        )
    match = _URL.fullmatch(typed)
    if not match or not 0 < (port := int(match["port"] or 443)) <= 65535:
        wrong = msg("--public-url: {typed} is not an address such as {example}, with nothing after the name.")
        raise FlagError(wrong.fill(typed=repr(text), example="https://cards.example.org"))
    return f"https://{match['host']}/" if port == 443 else f"https://{match['host']}:{port}/"
