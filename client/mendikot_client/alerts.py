"""The optional signal that it is someone's turn at this keyboard."""

from collections.abc import Callable

from mendikot_player.frontend import TableControls
from mendikot_player.profile import Profile
from mendikot_player.text import Renderer, msg
from mendikot_protocol.text import printable


class TurnAlert:
    """Rings the bell or marks the window's title. Hand it to the table's `watch`."""

    def __init__(
        self, table: TableControls, profile: Profile, renderer: Renderer, write: Callable[[str], None]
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
