"""The places for those who have shown no key yet. They are few, and none can be kept for long."""

import asyncio
from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

MAX_STRANGERS = 128
MAX_STRANGERS_PER_ADDRESS = 16
STRANGER_SECONDS = 10.0


class _Place(NamedTuple):
    address: str | None  # None until the proxy has said
    close: Callable[[], None]
    timer: asyncio.TimerHandle


class Strangers:
    """A newcomer takes the oldest one's place. If it were refused, idle strangers could keep everyone out."""

    def __init__(self) -> None:
        self._places: dict[object, _Place] = {}
        self._from_address: Counter[str | None] = Counter()

    def add(self, stranger: object, address: str | None, close: Callable[[], None]) -> None:
        if address and self._from_address[address] >= MAX_STRANGERS_PER_ADDRESS:
            self._turn_out(next(one for one, place in self._places.items() if place.address == address))
        elif len(self._places) >= MAX_STRANGERS:
            self._turn_out(next(iter(self._places)))
        timer = asyncio.get_running_loop().call_later(STRANGER_SECONDS, self._turn_out, stranger)
        self._places[stranger] = _Place(address, close, timer)
        self._from_address[address] += 1

    def discard(self, stranger: object) -> None:
        """Free the place of someone who has been let in, or has gone."""
        if place := self._places.pop(stranger, None):
            place.timer.cancel()
            self._from_address[place.address] -= 1
            if not self._from_address[place.address]:
                del self._from_address[place.address]

    def close(self) -> None:
        for stranger in list(self._places):
            self._turn_out(stranger)

    def _turn_out(self, stranger: object) -> None:
        place = self._places[stranger]
        self.discard(stranger)
        place.close()
