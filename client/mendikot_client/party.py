"""The people at this keyboard, each with a connection and a seat of their own."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from mendikot_protocol.replies import Reply
from mendikot_protocol.text import distinct

from .link import Link, Route
from .trouble import TroubleError


class Party:
    def __init__(
        self,
        route: Route,
        on_change: Callable[[Link, Reply | None], None],
        on_fault: Callable[[BaseException], None],
    ) -> None:
        self.links: list[Link] = []
        self._route, self._on_change, self._on_fault = route, on_change, on_fault

    @property
    def seated(self) -> list[Link]:
        return [link for link in self.links if link.seat is not None]

    def at(self, seat: int | None) -> Link | None:
        return next((link for link in self.seated if link.seat == seat), None)

    def of(self, person: int | None) -> Link | None:
        return next((link for link in self.links if person is not None and link.person == person), None)

    async def add(
        self, name: str, watch: bool = False, displace: bool = True, table: int | None = None
    ) -> Link:
        """Raises TroubleError."""
        link = Link(
            self._route, distinct(name, [link.given_name for link in self.links]), self._on_change, watch
        )
        if self.links and self.links[0].state:
            table = self.links[0].state.table.id
        self.links.append(link)
        try:
            (await link.open(table, displace)).add_done_callback(self._check)
        except BaseException:
            self.links.remove(link)
            raise
        return link

    async def call_back_companions(self) -> list[str]:
        """Bring back those who shared this keyboard last time. Returns those for whom no seat was waiting."""
        first, route, unseated = self.links[0], self._route, []
        ticket = None if first.watch else route.storage.ticket(route.server, first.given_name)
        for name in ticket.companions if ticket else ():
            theirs = route.storage.ticket(route.server, name)
            seats = first.state.table.seats if first.state else ()
            waiting = theirs and any(seat.person == theirs.person and seat.away is not None for seat in seats)
            if theirs and waiting and not self.of(theirs.person):
                with suppress(TroubleError):
                    await self.add(name, displace=False)
            if not theirs or self.of(theirs.person) not in self.seated:
                unseated.append(name)
        self.note_companions()
        return unseated

    def note_companions(self) -> None:
        route = self._route
        for link in self.links:
            if not link.watch and (ticket := route.storage.ticket(route.server, link.given_name)):
                others = tuple(other.given_name for other in self.links if other is not link)
                route.storage.keep_ticket(route.server, link.given_name, replace(ticket, companions=others))

    async def remove(self, link: Link) -> None:
        self.links.remove(link)
        self._on_change(self.links[0], self.links[0].state)  # the first link may be another one now
        await link.close(leave=True)
        self.note_companions()

    async def close(self, leave: bool) -> None:
        await asyncio.gather(*(link.close(leave) for link in self.links))

    def _check(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            self._on_fault(error)
