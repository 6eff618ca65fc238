"""Runs the real server inside the client. No other part of the client imports the server."""

from pathlib import Path

from msgspec.structs import replace

from mendikot_player.core.errors import PlayerError
from mendikot_player.core.profile import Profile
from mendikot_player.text import Text, msg
from mendikot_protocol.replies import Season, Standings
from mendikot_protocol.setup import Setup
from mendikot_server.career.devices import LaptopCareers
from mendikot_server.evening.past_nights import saved_nights
from mendikot_server.evening.store import sealed_matches
from mendikot_server.live.awake import stay_awake
from mendikot_server.net.listener import ListenError
from mendikot_server.practice.tables import practice_tables
from mendikot_server.service import Service
from mendikot_server.settings import Settings
from mendikot_server.store.database import HOSTED_FILE, LOCAL_FILE, PRIVATE_FILE, Problem, StoreError
from mendikot_server.store_faults import told_in_words
from mendikot_server.study.analyst import Analyst
from mendikot_server.web.faces import read_faces
from mendikot_server.web.paper import read_paper_style

__all__ = [
    "Analyst",
    "LaptopCareers",
    "family_service",
    "laptop_careers",
    "past_nights",
    "practice_tables",
    "private_service",
    "read_faces",
    "read_paper_style",
    "seasons",
    "service",
    "stay_awake",
]

LOOPBACK = "127.0.0.1"


def service(
    folder: Path, setup: Setup, private: bool, announce: bool, password: str | None, web: bool
) -> Service:
    if private:
        return _service(
            Settings(database=folder / LOCAL_FILE, bind=LOOPBACK, port=0, private=True, setup=setup)
        )
    hosted = Settings(database=folder / HOSTED_FILE, attended=True, setup=setup)
    return _service(replace(hosted, announce=announce, password=password, web=web))


def family_service(folder: Path, setup: Setup) -> Service:
    """Serve the hosted game's people to this laptop alone, so that the owner can change the roster."""
    settings = Settings(database=folder / HOSTED_FILE, bind=LOOPBACK, port=0, web=False, setup=setup)
    return _only_service(settings, msg("The game is running. Join it, and find Family in the menu."))


def private_service(folder: Path, setup: Setup) -> Service:
    """Serve this laptop's private tables. They have a file of their own, so that any game can run beside."""
    settings = Settings(database=folder / PRIVATE_FILE, bind=LOOPBACK, port=0, private=True, setup=setup)
    in_use = msg(
        "Another window has the daily deal, the lesson or Play with bots open. "
        "Go on there, or close it first."
    )
    return _only_service(settings, in_use)


def laptop_careers(folder: Path, profile: Profile) -> LaptopCareers:
    return LaptopCareers(folder, profile, sealed_matches)


def past_nights(folder: Path, most: int) -> list[Standings]:
    with told_in_words():
        return saved_nights(folder, most)


def seasons(folder: Path) -> list[Season]:
    from mendikot_server.season.saved import saved_seasons  # a game need not wait for this import

    with told_in_words():
        return saved_seasons(folder)


def _only_service(settings: Settings, in_use: Text) -> Service:
    """Another folder, which is the usual advice, would have other people and other careers."""
    with told_in_words():
        try:
            return Service(settings)
        except StoreError as error:
            if error.problem is Problem.IN_USE:
                raise PlayerError(in_use) from error
            raise


def _service(settings: Settings) -> Service:
    try:
        with told_in_words():
            return Service(settings)
    except ListenError as error:
        if error.busy and settings.port:
            # The lobby shows the address in full, so any port will do.
            return _service(replace(settings, port=0))
        raise
