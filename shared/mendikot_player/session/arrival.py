"""How someone joins, and how they get back to a table that could not take them."""

import asyncio
from collections.abc import Callable
from typing import NamedTuple

from mendikot_protocol import requests

RETURN_SECONDS = 2  # between tries at a table whose host's disk is full


class Arrival(NamedTuple):
    watch: bool = False
    displace: bool = True  # whether they take their seat from another window
    table: int | None = None
    unique_name: bool = False  # a newcomer is refused if someone has their name
    same_as: int | None = None  # who a newcomer says they are

    def request(self, name: str, token: str | None, password: str | None, client: str) -> requests.Join:
        return requests.Join(
            name=name,
            token=token,
            password=password,
            watch=self.watch,
            table=self.table,
            client=client,
            replace=self.displace,
            unique_name=self.unique_name,
            same_as=self.same_as,
            updates=True,
        )


class WayBack:
    """Asks again and again for a person's last table, until the host's disk has room."""

    def __init__(self, send: Callable[[requests.Request], object]) -> None:
        self.table: int | None = None
        self._send = send
        self._timer: asyncio.TimerHandle | None = None
        self._has_asked = False

    def arrived(self, table: int) -> None:
        if self._timer:
            self._timer.cancel()
        self.table, self._timer, self._has_asked = table, None, False

    def refused(self) -> bool:
        """Try again soon. Returns whether it was such a try that failed, which is no news to the player."""
        own, self._has_asked = self._has_asked, False
        if self.table is not None and self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(RETURN_SECONDS, self._ask, self.table)
        return own

    def _ask(self, table: int) -> None:
        self._timer, self._has_asked = None, bool(self._send(requests.GoTo(table)))
