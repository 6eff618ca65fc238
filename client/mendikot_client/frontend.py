"""What a terminal's two front ends share: the home screen's choices, and the signal of a turn."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, Protocol

from mendikot_player.core.frontend import Frontend
from mendikot_player.core.profile import Profile
from mendikot_player.table.presenter import Presenter
from mendikot_player.text import Renderer, Text, msg
from mendikot_protocol.text import printable


class HomeChoice(NamedTuple):
    id: str  # stays the same while the label and the detail change
    label: Text
    detail: Text | None
    run: Callable[[], Awaitable[object]]


class Home(NamedTuple):
    tables: tuple[HomeChoice, ...]  # found on the network
    others: tuple[HomeChoice, ...]  # the last one quits
    searching: bool
    pasted: Callable[[str], HomeChoice | None] = lambda _: None  # the choice that a pasted link makes


class TerminalFrontend(Frontend, Protocol):
    async def run(self, client: Callable[["TerminalFrontend"], Awaitable[None]]) -> None:
        """Run the client in this front end, and leave the terminal as it was found."""

    def busy(self, text: Text) -> None:
        """Say what is being waited for."""

    async def home(self, offer: Callable[[], Home]) -> HomeChoice:
        """`offer` gives the choices as they are at that moment."""


class TurnAlert:
    """Rings the bell or marks the window's title. Hand it to the table's `watch`."""

    def __init__(
        self, table: Presenter, profile: Profile, renderer: Renderer, write: Callable[[str], None]
    ) -> None:
        self._table, self._profile, self._renderer, self._write = table, profile, renderer, write
        self._turn: str | None = None

    def __call__(self) -> None:
        alert = self._profile.preferences.alert
        if alert == "off" or (turn := self._table.scene().turn) == self._turn:
            return
        self._turn = turn
        if alert == "bell" and turn:
            self._write("\a")
        elif alert == "title":
            # Translators: the title of the terminal's window.
            title = msg("Your turn! Mendikot") if turn else msg("Mendikot")
            self._write(f"\x1b]2;{printable(self._renderer.text(title))}\a")
