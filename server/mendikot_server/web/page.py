"""What joins one open page to the code that plays for it, over a WebSocket or plain requests alike."""

from collections.abc import Callable
from typing import Protocol


class PageLink(Protocol):
    """The way to one open page. Heartbeats and the check of versions are already taken care of."""

    @property
    def address(self) -> str:
        """The phone's own IP address."""

    @property
    def local(self) -> bool:
        """Whether the browser runs on this very machine."""

    @property
    def host(self) -> str:
        """The server's address as the browser has it, such as "192.168.1.5:10410"."""

    @property
    def languages(self) -> tuple[str, ...]:
        """The browser's language tags in lower case, the most wanted first, such as ("gu-in", "en")."""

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
