"""Runs the real server inside the client. No other part of the client imports the server."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from msgspec.structs import replace

from mendikot_player.core.profile import Profile
from mendikot_protocol.replies import Standings
from mendikot_protocol.setup import Setup
from mendikot_server.career.devices import LaptopCareers
from mendikot_server.evening.past_nights import saved_nights
from mendikot_server.evening.store import sealed_matches
from mendikot_server.net.listener import ListenError
from mendikot_server.practice.tables import practice_tables
from mendikot_server.service import Service
from mendikot_server.settings import Settings
from mendikot_server.store.database import HOSTED_FILE, LOCAL_FILE
from mendikot_server.store_faults import told_in_words

from .net.address import Address

__all__ = ["HostedServer", "LaptopCareers", "laptop_careers", "past_nights", "practice_tables", "serving"]

LOOPBACK = "127.0.0.1"


class HostedServer:
    """What the host's own screen may know of the server that it runs."""

    def __init__(self, service: Service, private: bool) -> None:
        self._service, self.private = service, private
        self.address = Address(LOOPBACK, service.port)

    @property
    def seat_code(self) -> str:
        return self._service.seat_code

    def people_connected(self) -> int:
        return self._service.people_connected()


@asynccontextmanager
async def serving(
    folder: Path,
    setup: Setup,
    private: bool,
    announce: bool = False,
    password: str | None = None,
    web: bool = True,
) -> AsyncIterator[HostedServer]:
    if private:
        settings = Settings(database=folder / LOCAL_FILE, bind=LOOPBACK, port=0, private=True, setup=setup)
    else:
        settings = Settings(
            database=folder / HOSTED_FILE,
            announce=announce,
            attended=True,
            password=password,
            setup=setup,
            web=web,
        )
    async with _service(settings) as service:
        yield HostedServer(service, private)


def laptop_careers(folder: Path, profile: Profile) -> LaptopCareers:
    return LaptopCareers(folder, profile, sealed_matches)


def past_nights(folder: Path, most: int) -> list[Standings]:
    with told_in_words():
        return saved_nights(folder, most)


def _service(settings: Settings) -> Service:
    try:
        with told_in_words():
            return Service(settings)
    except ListenError as error:
        if error.busy and settings.port:
            # The lobby shows the address in full, so any port will do.
            return _service(replace(settings, port=0))
        raise
