"""What a front end provides, and the screens that it is handed. It draws scenes and decides nothing."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Generic, Protocol, TypeVar

from .dialogs import Line, Menu, Page, Prompt, Scene
from .input import Input

S = TypeVar("S", bound=Scene, covariant=True)


class Screen(ABC, Generic[S]):
    """A screen gives its scene, and carries out what the player asks, for as long as it is open."""

    def __init__(self, over: asyncio.Future[None] | None = None) -> None:
        # This is done when the player has left the screen. It may hold the error that ended it.
        self.over = over or asyncio.get_running_loop().create_future()

    @abstractmethod
    def scene(self) -> S: ...

    @abstractmethod
    async def do(self, action: str, typed: str = "") -> None:
        """Carry out the action with this ID."""

    @abstractmethod
    async def narrate(self, say: Callable[[Line], object]) -> None:
        """Tell the screen in sentences and menus, for a front end that draws nothing.

        A screen that changes by itself returns at once, and goes on calling `say` with whatever is new.
        """

    def close(self) -> None:
        if not self.over.done():
            self.over.set_result(None)


class Frontend(Protocol):
    """Each question returns None when it is cancelled, and may raise QuitError."""

    @property
    def input(self) -> Input: ...

    def refresh(self) -> None:
        """Draw again, since something on show has changed."""

    async def choose(self, menu: Menu) -> int | None: ...

    async def ask(self, prompt: Prompt) -> str | None: ...

    async def show(self, page: Page) -> None: ...

    async def open(self, screen: Screen[Scene]) -> None:
        """Show a screen until it is over, and raise whatever ended it."""
