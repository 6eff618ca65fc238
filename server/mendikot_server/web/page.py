"""What joins one open page to the code that plays for it, over a WebSocket or plain requests alike."""

from collections.abc import Callable
from typing import Protocol


class PageLink(Protocol):
    """The way to one open page. Heartbeats and the check of versions are already taken care of."""

    address: str  # the phone's own IP address
    local: bool  # whether the browser runs on this very machine
    host: str  # the server's address as the browser has it, such as "192.168.1.5:10410"
    languages: tuple[
        str, ...
    ]  # the browser's tags in lower case, the most wanted first, such as ("gu-in", "en")

    def send(self, text: str) -> None:
        """Send JSON text. This never waits, and does nothing once the link has closed."""

    def close(self) -> None:
        """Deliver what was sent, and end the link. The page connects again unless it has stopped."""


class PageHandler(Protocol):
    def receive(self, text: str) -> None:
        """Take one message. Its size and rate have been checked, and its contents have not."""

    def ended(self) -> None:
        """The link calls this once, however it ends, and never from inside `send` or `close`."""


OpenPage = Callable[[PageLink], PageHandler]
