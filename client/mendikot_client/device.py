"""This computer as the player package sees it. Its slower parts are imported only when first needed."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import AbstractAsyncContextManager
from functools import partial
from importlib import import_module
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

from mendikot_player.career.careers import Career, CareerDevice
from mendikot_player.career.values import SeenMatch
from mendikot_player.core.profile import Profile
from mendikot_player.study.device import Practice, PracticeTables
from mendikot_shared.rules import RoundRecord, Rules, View
from mendikot_shared.study.findings import Ranking, Review

from .files.store import FileStore, save_file
from .threads import in_background

if TYPE_CHECKING:
    from .hosting import LaptopCareers

HURRY_AFTER_SECONDS = 3.5  # so that even a slow laptop is done in five
RANKING_SECONDS = 1


def laptop(folder: Path) -> CareerDevice:
    """Everything is saved in `folder`. The careers are added by whoever will close them."""
    profile, save = Profile(FileStore(folder)), partial(save_file, folder)
    return CareerDevice(profile, save, review_on_thread, rank_on_thread, _open_practice)


def _open_practice(setting: Practice) -> AbstractAsyncContextManager[PracticeTables]:
    from .hosting import practice_tables  # imports the server, which a review need not wait for

    return practice_tables(setting)


async def review_on_thread(
    rules: Rules, record: RoundRecord, seat: int, on_progress: Callable[[float], None]
) -> Review:
    """A hosted table plays on meanwhile. The work is in short steps, so that cancelling it is quick."""
    deadline = monotonic() + HURRY_AFTER_SECONDS

    def work() -> Iterator[float | Review]:
        from mendikot_shared.study.review import review_round

        yield from review_round(rules, record, seat, lambda: monotonic() > deadline)

    steps = work()
    while not isinstance(step := await in_background(steps.__next__), Review):
        on_progress(step)
    return step


async def rank_on_thread(view: View) -> Ranking:
    def work() -> Ranking:
        from mendikot_shared.study.ranking import rank_moves

        deadline = monotonic() + RANKING_SECONDS
        return rank_moves(view, lambda: monotonic() > deadline)

    return await in_background(work)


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
        # On a thread, so that a guest's table does not wait for the import.
        await in_background(lambda: import_module(".hosting", __package__))
        from .hosting import laptop_careers

        return laptop_careers(self._folder, self._profile)
