"""The real server, run inside the client. No other part of the client knows the server's code."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from msgspec.structs import replace

from mendikot_protocol.flags import Setup
from mendikot_protocol.replies import Standings
from mendikot_server.network import ListenError
from mendikot_server.service import Service
from mendikot_server.settings import Settings
from mendikot_server.store.database import HOSTED_FILE, LOCAL_FILE, StoreError, reading
from mendikot_server.store.nights import past_nights

from .address import Address
from .trouble import TroubleError

LOOPBACK = "127.0.0.1"


class OwnServer:
    def __init__(self, service: Service, private: bool) -> None:
        self._service, self.private = service, private
        self.address = Address(LOOPBACK, service.port)

    @property
    def seat_code(self) -> str:
        return self._service.door.code

    def others(self, own: int) -> int:
        """How many people are connected, besides those at this keyboard."""
        return sum(len(runner.listeners) for runner in self._service.hall.runners.values()) - own


@asynccontextmanager
async def serving(
    folder: Path, setup: Setup, private: bool, announce: bool = False, password: str | None = None
) -> AsyncIterator[OwnServer]:
    if private:
        settings = Settings(database=folder / LOCAL_FILE, bind=LOOPBACK, port=0, private=True, setup=setup)
    else:
        settings = Settings(database=folder / HOSTED_FILE, announce=announce, password=password, setup=setup)
    async with _service(settings) as service:
        yield OwnServer(service, private)


def saved_nights(folder: Path, most: int) -> list[Standings]:
    nights = []
    try:
        for path in (folder / HOSTED_FILE, folder / LOCAL_FILE):
            if path.exists():
                with reading(path) as sql:
                    nights += past_nights(sql, most)
    except StoreError as error:
        raise TroubleError(str(error)) from error
    return nights


def _service(settings: Settings) -> Service:
    try:
        return Service(settings)
    except (StoreError, ListenError) as error:
        if isinstance(error, ListenError) and error.busy and settings.port:
            # The lobby shows the address in full, so any port will do.
            return _service(replace(settings, port=0))
        raise TroubleError(str(error)) from error
