"""A phone's private tables, and the mark by which a new session finds its way back to one."""

import time
from datetime import date
from functools import partial

from msgspec import Struct

from mendikot_player.career.careers import CareerDevice
from mendikot_player.core.device import Transport
from mendikot_player.core.frontend import Frontend
from mendikot_player.core.profile import Moment
from mendikot_player.joining import features_with_bots
from mendikot_player.practice.bots import play_with_bots
from mendikot_player.practice.private import PrivateTables
from mendikot_protocol.requests import OpenPrivate
from mendikot_protocol.setup import Purpose

# Someone who opens the page on another day has more likely come for the family's table.
RETURN_SECONDS = 6 * 60 * 60


class Mark(Struct, frozen=True):
    table: OpenPrivate
    when: Moment


class PrivatePlay:
    """Each method takes the name that this device has signed in under."""

    def __init__(self, frontend: Frontend, device: CareerDevice, transport: Transport, server: str) -> None:
        self._device, self._store, self._keys = device, device.profile.store, (server,)
        self._tables = PrivateTables(frontend, device, transport, server, has_page=True, on_place=self.mark)

    @property
    def marked(self) -> OpenPrivate | None:
        mark = self._store.read("private", self._keys, Mark)
        return mark.table if mark and abs(time.time() - mark.when) < RETURN_SECONDS else None

    def mark(self, table: OpenPrivate | None) -> None:
        self._store.write("private", self._keys, Mark(table, time.time()) if table else None)

    async def with_bots(self, name: str) -> None:
        await play_with_bots(self._tables, name, partial(features_with_bots, device=self._device))

    async def daily(self, name: str) -> None:
        from mendikot_player.career.daily import open_daily  # on most nights nobody asks for it

        await open_daily(self._tables, self._device, name, None, date.today())

    async def learn(self, name: str, table: OpenPrivate | None = None) -> bool:
        """Return whether they want a full match next."""
        from mendikot_player.study.lesson import learn

        return await learn(self._tables, self._device, name, table)

    async def go_back(self, name: str) -> bool:
        """Go to the marked table. Return whether they want a full match next."""
        match table := self.marked:
            case OpenPrivate(Purpose.BOTS):
                await self.with_bots(name)
            case OpenPrivate(Purpose.DEAL, code):
                from mendikot_player.career.daily import return_to_deal

                await return_to_deal(self._tables, self._device, name, date.today(), code)
            case OpenPrivate():
                return await self.learn(name, table)
        return False
