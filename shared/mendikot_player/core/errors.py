"""The ways in which whatever a player is doing can end early."""

from ..text import Renderer, Text


class PlayerError(Exception):
    """`text` tells the player the cause and what to try."""

    def __init__(self, text: Text) -> None:
        super().__init__(text)
        self.text = text

    def __str__(self) -> str:
        """Logs get the text in English."""
        return Renderer().text(self.text)


class TurnedAwayError(PlayerError):
    """The server refused to let someone in, or ended their connection. `person` owns a name that is taken."""

    def __init__(self, code: str, text: Text, person: int | None = None) -> None:
        super().__init__(text)
        self.code, self.person = code, person


class QuitError(Exception):
    """The player wants the program to end, or their input has ended."""
