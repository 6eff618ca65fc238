"""What the drawings of the player's screens share."""

import asyncio
from typing import Generic, TypeVar

from mendikot_player.core.dialogs import Scene
from mendikot_player.core.frontend import Screen

from ..toolkit.app import App
from ..toolkit.screen import Layer

S = TypeVar("S", bound=Scene)


class SceneLayer(Layer, Generic[S]):
    """A layer that draws one screen's scene. The actions that it begins end with it."""

    def __init__(self, app: App, screen: Screen[S]) -> None:
        super().__init__()
        self._app, self._screen, self._scene = app, screen, screen.scene()
        self._tasks: set[asyncio.Task[None]] = set()

    async def visit(self) -> None:
        """Show the screen until it is over, and raise whatever ended it."""
        self._tasks.add(self._app.spawn(self._app.visit(self)))
        try:
            await asyncio.shield(self._screen.over)
        finally:
            for task in self._tasks:
                task.cancel()
            await asyncio.wait(self._tasks)

    def update(self) -> None:
        self._scene = self._screen.scene()

    def _do(self, action: str, typed: str = "") -> asyncio.Task[None]:
        task = self._app.spawn(self._screen.do(action, typed))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task
