"""This computer as the player package sees it. Its slower parts are imported only when first needed."""

import asyncio
from contextlib import AbstractAsyncContextManager
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from mendikot_player.career.careers import Career, CareerDevice
from mendikot_player.career.values import SeenMatch
from mendikot_player.core.profile import Profile
from mendikot_player.study.device import Analyse, Practice, PracticeTables
from mendikot_shared.study.findings import Turn, Verdict

from .files.store import FileStore, save_file
from .threads import in_background

if TYPE_CHECKING:
    from .hosting import Analyst, LaptopCareers


def laptop(folder: Path, analyse: Analyse | None = None) -> CareerDevice:
    """Everything is saved in `folder`. The careers are added by whoever will close them."""
    profile, save = Profile(FileStore(folder)), partial(save_file, folder)
    return CareerDevice(
        profile,
        save,
        analyse or LazyAnalyst(folder).analyse,
        _open_practice,
        faces=_read_faces,
        paper_style=_read_paper_style,
    )


def _read_faces() -> str:
    from .hosting import read_faces  # imports the server, with whose page they ship

    return read_faces()


def _read_paper_style() -> str:
    from .hosting import read_paper_style

    return read_paper_style()


def _open_practice(setting: Practice) -> AbstractAsyncContextManager[PracticeTables]:
    from .hosting import practice_tables  # imports the server, which a review need not wait for

    return practice_tables(setting)


class LazyAnalyst:
    """The analysis is run and kept by the server's code."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._analyst: Analyst | None = None

    async def analyse(self, turn: Turn, deep: bool) -> Verdict:
        if self._analyst is None:
            await _import_hosting()
            from .hosting import Analyst

            self._analyst = self._analyst or Analyst(self._folder)
        return await self._analyst.analyse(turn, deep)

    async def close(self) -> None:
        if self._analyst:
            await self._analyst.close()


class LazyCareers:
    """The careers are kept by the server's code."""

    def __init__(self, folder: Path, profile: Profile) -> None:
        self._folder, self._profile = folder, profile
        self._loading: asyncio.Task[LaptopCareers] | None = None

    async def open(self, name: str, to_play: bool = False) -> Career:
        return await (await asyncio.shield(self._loaded())).open(name, to_play)

    def keep(self, match: SeenMatch) -> None:
        self._loaded().add_done_callback(lambda task: None if task.cancelled() else task.result().keep(match))

    async def close(self) -> None:
        """Whatever has been handed over is saved first."""
        if self._loading:
            careers = await self._loading
            await asyncio.sleep(0)  # lets the last callback of `keep` run
            await careers.close()

    def _loaded(self) -> "asyncio.Task[LaptopCareers]":
        self._loading = self._loading or asyncio.create_task(self._load())
        return self._loading

    async def _load(self) -> "LaptopCareers":
        await _import_hosting()
        from .hosting import laptop_careers

        return laptop_careers(self._folder, self._profile)


async def keep_screen_awake() -> None:
    """Until cancelled. Nobody touches a computer that only shows the board."""
    await _import_hosting()
    from .hosting import stay_awake

    await stay_awake(lambda: True, screen=True)


async def _import_hosting() -> None:
    """On a thread, so that a guest's table does not wait for the import."""
    await in_background(lambda: import_module(".hosting", __package__))
