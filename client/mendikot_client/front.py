"""What a front end provides. The full screen and --plain are two of these, and share all the rest."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol, TypeAlias

if TYPE_CHECKING:
    from .actions.action import Sitting
    from .study.review import Study


class Choice(NamedTuple):
    label: str
    detail: str = ""
    key: str = ""  # picks it at once


class Heading(NamedTuple):
    text: str


class Grid(NamedTuple):
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]


Block: TypeAlias = str | Heading | Grid


class Page(NamedTuple):
    title: str
    blocks: Sequence[Block]


class Home(NamedTuple):
    tables: list[Choice]  # found on the network
    others: list[Choice]
    searching: bool


class Front(Protocol):
    """Each question returns None when it is cancelled, and may raise QuitError."""

    def busy(self, text: str) -> None:
        """Say what is being waited for."""

    def refresh(self) -> None:
        """Something that is being shown has changed."""

    async def choose(
        self, title: str, choices: Sequence[Choice], text: str = "", start: int = 0
    ) -> int | None: ...

    async def ask(
        self, question: str, default: str = "", secret: bool = False, begun: str = ""
    ) -> str | None:
        """Enter alone gives the default. `begun` is what has been typed already."""

    async def show(self, page: Page) -> None: ...

    async def home(self, offer: Callable[[], Home]) -> Choice: ...

    async def play(self, sitting: Sitting) -> None:
        """Until the session is over."""

    async def last_trick(self, sitting: Sitting) -> None: ...

    async def review(self, study: Study) -> None: ...
