"""The optional signal that it is someone's turn at this keyboard."""

from collections.abc import Callable

from .session import Session


class TurnAlert:
    """An observer of a session."""

    def __init__(self, session: Session, write: Callable[[str], None]) -> None:
        self._session, self._write = session, write
        self._turn: object = None

    def __call__(self, _: object = None) -> None:
        session = self._session
        turn = None if session.over.done() else session.curtain.turn
        if turn == self._turn:
            return
        self._turn, alert = turn, session.storage.preferences.alert
        if alert == "bell" and turn:
            self._write("\a")
        elif alert == "title":
            self._write(f"\x1b]2;{'Your turn! ' if turn else ''}Mendikot\a")
