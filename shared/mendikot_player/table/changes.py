"""Noticing what has changed at a table."""

from abc import ABC, abstractmethod

from mendikot_protocol.replies import State, TableInfo

from ..core.session.session import Session
from ..core.session.updates import Update


class TableChanges(ABC):
    """Compares each state of a table with the last, so that a change during a dropout is told too."""

    def __init__(self, session: Session) -> None:
        self._session, self._before = session, session.table

    def __call__(self, update: Update) -> None:
        if isinstance(update, State):
            before, self._before = self._before, update.table
            if before and before.id == update.table.id:
                self._compare(before, update.table)

    @abstractmethod
    def _compare(self, before: TableInfo, table: TableInfo) -> None: ...
