"""What a terminal's front end provides, beyond what every front end does: the home screen."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol

from mendikot_player.frontend import Frontend
from mendikot_player.text import Text


class HomeChoice(NamedTuple):
    id: str  # stays the same while the label and the detail change
    label: Text
    detail: Text | None = None


class Home(NamedTuple):
    tables: tuple[HomeChoice, ...]  # found on the network
    others: tuple[HomeChoice, ...]  # the last one quits
    searching: bool


class TerminalFrontend(Frontend, Protocol):
    async def run(self, client: Callable[["TerminalFrontend"], Awaitable[None]]) -> None:
        """Run the client in this front end, and leave the terminal as it was found."""

    def busy(self, text: Text) -> None:
        """Say what is being waited for."""

    async def home(self, offer: Callable[[], Home]) -> str:
        """Returns the ID of the player's choice. `offer` gives the choices as they are at that moment."""
