"""This laptop's careers. Their code is the server's, so it is imported only when one is first needed."""

import asyncio
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from mendikot_player.career.careers import Career
from mendikot_player.career.values import SeenMatch
from mendikot_player.core.profile import Profile

from .threads import in_background

if TYPE_CHECKING:
    from .hosting import LaptopCareers


class LazyCareers:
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
        # On a thread, so that a guest's table does not wait for the import.
        await in_background(lambda: import_module(".hosting", __package__))
        from .hosting import LaptopCareers, sealed_matches

        return LaptopCareers(self._folder, self._profile, sealed_matches)
