"""The setting that plays an only legal card by itself."""

import asyncio

from mendikot_protocol.replies import State

from .session import Session


class OnlyCard:
    """An observer of a session."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._position: int | None = None  # the last one that was seen to

    def __call__(self, what: object) -> None:
        session, table = self._session, self._session.table
        if table is None or table.position == self._position:
            return
        if isinstance(what, State) and any(event.kind == "undone" for event in what.events):
            self._position = table.position  # they took it back for a reason
        elif session.storage.preferences.play_only_card and len(session.legal) == 1 and not session.resting:
            asyncio.get_running_loop().call_later(session.pace.bot, self._play, table.position)

    def _play(self, position: int) -> None:
        session = self._session
        if session.table and session.table.position == position != self._position and len(session.legal) == 1:
            session.play(session.legal[0])
