"""The setting that plays an only legal card by itself."""

import asyncio

from mendikot_protocol.events import EventKind
from mendikot_protocol.replies import State

from .session import Session
from .updates import Update


class OnlyCard:
    """A session calls this with each update."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._undone_to: int | None = None  # a position that someone went back to, for a reason

    def __call__(self, update: Update) -> None:
        session, table, turns = self._session, self._session.table, self._session.turns
        if table is None or table.position == self._undone_to:
            return
        if isinstance(update, State) and any(event.kind == EventKind.UNDONE for event in update.events):
            self._undone_to = table.position
        elif session.profile.preferences.play_only_card and len(turns.legal) == 1 and not turns.resting:
            asyncio.get_running_loop().call_later(turns.pace.bot, self._play, table.position)

    def _play(self, position: int) -> None:
        table, turns = self._session.table, self._session.turns
        if table and table.position == position != self._undone_to and len(turns.legal) == 1:
            turns.play(turns.legal[0])
