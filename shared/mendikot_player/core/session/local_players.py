"""The people at this device, each with a connection and a seat of their own."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from mendikot_protocol.replies import Reply, State
from mendikot_protocol.text import distinct

from ..errors import PlayerError, TurnedAwayError
from .connection import Arrival, Connection, Endpoint
from .refusals import UNPROVEN


class LocalPlayers:
    def __init__(
        self,
        endpoint: Endpoint,
        on_change: Callable[[Connection, Reply | None], None],
        on_fault: Callable[[BaseException], None],
    ) -> None:
        self.all: list[Connection] = []
        # Everyone here is at one table, so the first person's state stands for its public facts.
        self.state: State | None = None
        self._endpoint, self._on_change, self._on_fault = endpoint, on_change, on_fault

    @property
    def age(self) -> int:
        """Seconds since that state came, to add to the times in it."""
        return int(asyncio.get_running_loop().time() - self.all[0].state_time) if self.state else 0

    @property
    def ids(self) -> list[int]:
        return [player.person for player in self.all if player.person is not None]

    @property
    def seated(self) -> list[Connection]:
        return [player for player in self.all if player.seat is not None]

    @property
    def tries(self) -> int:
        """How often a lost connection has been tried again. It is 0 while everyone is connected."""
        return max([player.tries for player in self.all], default=0)

    @property
    def host_closed(self) -> bool:
        return any(player.host_closed for player in self.all)

    def at(self, seat: int | None) -> Connection | None:
        for player in self.all:
            if seat is not None and player.seat == seat:
                return player
        return None

    def of(self, person: int | None) -> Connection | None:
        for player in self.all:
            if person is not None and player.person == person:
                return player
        return None

    async def add(self, name: str, arrival: Arrival | None = None) -> Connection:
        """Everyone joins the first person's table. Raises PlayerError."""
        arrival = arrival or Arrival()
        name = distinct(name, [player.given_name for player in self.all])
        player = Connection(self._endpoint, name, self._hear, arrival.watch)
        arrival = arrival._replace(table=self.state.table.id) if self.state else arrival
        self.all.append(player)
        try:
            (await player.open(arrival)).add_done_callback(self._report_fault)
        except BaseException as error:
            self.drop(player)
            is_unproven = isinstance(error, TurnedAwayError) and error.code == UNPROVEN
            if not (is_unproven and self.all and not arrival.watch):
                raise
            # The first player has accepted this server, so it is this token that has lapsed.
            self._endpoint.profile.keep_seat_token(self._endpoint.server, name, None)
            return await self.add(name, arrival)
        return player

    async def call_back_companions(self) -> list[str]:
        """Bring back those who shared this device last time. Returns those for whom no seat was waiting."""
        first, profile, server, unseated = self.all[0], self._endpoint.profile, self._endpoint.server, []
        token = None if first.watch else profile.seat_token(server, first.given_name)
        for name in token.companions if token else ():
            theirs = profile.seat_token(server, name)
            seats = first.state.table.seats if first.state else ()
            waiting = theirs and any(seat.person == theirs.person and seat.away is not None for seat in seats)
            if theirs and waiting and not self.of(theirs.person):
                with suppress(PlayerError):
                    await self.add(name, Arrival(displace=False, unique_name=True))
            if not theirs or self.of(theirs.person) not in self.seated:
                unseated.append(name)
        self.remember_companions()
        return unseated

    def remember_companions(self) -> None:
        profile, server = self._endpoint.profile, self._endpoint.server
        for player in self.all:
            if not player.watch and (token := profile.seat_token(server, player.given_name)):
                others = tuple(other.given_name for other in self.all if other is not player)
                profile.keep_seat_token(server, player.given_name, replace(token, companions=others))

    def drop(self, player: Connection) -> None:
        """Forget someone whose connection has ended."""
        self.all.remove(player)
        self._follow_first()

    async def remove(self, player: Connection) -> None:
        self.drop(player)
        self._on_change(self.all[0], self.state)  # someone else may be the first now
        await player.close(leave=True)
        self._endpoint.profile.prefer(name=self.all[0].given_name)  # who comes back here next time
        self.remember_companions()

    async def close(self, leave: bool) -> None:
        await asyncio.gather(*(player.close(leave) for player in self.all))

    def _hear(self, player: Connection, reply: Reply | None) -> None:
        self._follow_first()
        self._on_change(player, reply)

    def _follow_first(self) -> None:
        self.state = self.all[0].state if self.all else None

    def _report_fault(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled() and (error := task.exception()):
            self._on_fault(error)
