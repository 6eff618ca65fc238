"""What a new table starts with."""

from msgspec import Struct

from mendikot_shared.rules.options import Rules


class Setup(Struct, frozen=True):
    """The host's choices for a lobby. A field left as None keeps the server's default or its last value."""

    rules: Rules | None = None
    level: str | None = None  # of the bots
    pace: str | None = None
