"""What a front end provides, and the controls that it is handed. It draws scenes and decides nothing."""

from __future__ import annotations

import asyncio
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Protocol

from mendikot_shared.rules import Move

from ..text import Text
from .dialogs import Block, Line, Menu, Page, Prompt
from .input import Input

if TYPE_CHECKING:
    from ..study.review_scene import ReviewScene
    from ..table.questions import Question
    from ..table.scene import TableScene


class TableControls(Protocol):
    """A table, for as long as this device is at it."""

    @property
    def over(self) -> asyncio.Future[None]:
        """Done when the device has left the table. It may hold a PlayerError or a QuitError."""

    def scene(self, last_trick: bool = False) -> TableScene: ...

    def question(self) -> Question | None:
        """What there is to decide now, for a front end that asks one thing at a time."""

    def watch(self, on_change: Callable[[], object]) -> None:
        """Call back whenever the scene may have changed. Its clocks also move by themselves."""

    def listen(self, on_line: Callable[[Line], object]) -> None:
        """Call back with the game told in words, from where it stands now."""

    def narration(self) -> Callable[[], list[Line]]:
        """The same, for a front end that draws first. The result gives the lines that are new."""

    async def do(self, action: str, typed: str = "") -> None:
        """Carry out the action with this ID, or tell the player why it cannot be done."""

    def why_not_offered(self, asked: str) -> Text | None:
        """Why the action with this key or typed word is not on offer, if there is more to say than that."""

    def tell(self, text: Text) -> None:
        """Show a notice in the banner."""

    def play(self, move: Move) -> None:
        """Make a move, if it is legal now."""

    def why_not(self, move: Move) -> Text | None:
        """Why a move cannot be made now, if it cannot."""

    def lift_curtain(self, by_click: bool = False) -> None: ...

    def end_rest(self) -> None:
        """Clear a finished trick at once, since the player has begun to pick a card."""

    async def settled(self) -> None:
        """Wait for the answers that are about to change the scene."""


class ReviewControls(Protocol):
    """A review, for as long as it is open. The front end is told to refresh whenever the scene changes."""

    @property
    def over(self) -> asyncio.Future[None]:
        """Done when the player has left the review. It may hold the error that ended it."""

    def scene(self) -> ReviewScene: ...

    async def do(self, action: str) -> None:
        """Carry out the action with this ID. An unknown one is ignored."""

    async def narrate(self, say: Callable[[Text], object]) -> None:
        """Go through the whole review in sentences and menus, for a front end that draws nothing."""


class Frontend(Protocol):
    """Each question returns None when it is cancelled, and may raise QuitError."""

    @property
    def input(self) -> Input: ...

    @property
    def controls_help(self) -> Sequence[Block]:
        """How this front end is worked, for the end of the help page."""

    def refresh(self) -> None:
        """Draw again, since something on show has changed."""

    async def choose(self, menu: Menu) -> int | None: ...

    async def ask(self, prompt: Prompt) -> str | None: ...

    async def show(self, page: Page) -> None: ...

    async def play(self, table: TableControls) -> None:
        """Show the table until it is over, and raise whatever ended it."""

    async def last_trick(self, table: TableControls) -> None:
        """Show `table.scene(last_trick=True)` for as long as the player wants."""

    async def review(self, review: ReviewControls) -> None:
        """Show the review until it is over and raise whatever ended it, or else have it narrated."""
