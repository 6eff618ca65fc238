"""What to tell the host when nobody arrives."""

import sys

from mendikot_player.table import advice
from mendikot_player.text import Text

from ..net.addresses import is_loopback

NO_GUESTS_SECONDS = 90


def likely_causes(address: str, port: int) -> tuple[Text, ...]:
    """List the causes on this system, the likeliest first. `address` is the one that guests are given."""
    if is_loopback(address):
        return (advice.NO_NETWORK,)
    return advice.firewall(sys.platform, port), advice.SAME_WIFI
