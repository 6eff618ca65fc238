"""What the televisions have been asked to show in place of their tables."""

import asyncio
from collections.abc import Callable

from mendikot_protocol.limits import TELEVISION_SECONDS
from mendikot_protocol.season import OnTelevision

from ..live.tables import LiveTables


class Television:
    """It gives way as soon as play moves on, so that nobody misses their seats or a new round."""

    def __init__(self, tables: LiveTables, evening_stage: Callable[[], object]) -> None:
        self._tables, self._evening_stage = tables, evening_stage
        self._shown: OnTelevision | None = None
        self._began_at: set[object] = set()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def shown(self) -> OnTelevision | None:
        if self._shown and not self._stage() <= self._began_at:
            self.stop()
        return self._shown

    def show(self, what: OnTelevision | None) -> None:
        self.stop()
        self._shown, self._began_at = what, self._stage()
        if what:
            self._timer = asyncio.get_running_loop().call_later(TELEVISION_SECONDS, self.show, None)
        self._tables.changed()

    def stop(self) -> None:
        self._shown = None
        if self._timer:
            self._timer.cancel()

    def _stage(self) -> set[object]:
        matches = (runner.table.match for runner in self._tables.runners.values())
        return {self._evening_stage(), *((match.id, match.number) for match in matches if match)}
