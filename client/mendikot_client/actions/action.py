"""What an action is."""

from __future__ import annotations

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from mendikot_protocol import requests

from ..front import Choice, Front
from ..link import Link
from ..session import Session
from ..trouble import TroubleError

if TYPE_CHECKING:
    from ..hosting import OwnServer


class Action(NamedTuple):
    word: str  # typed in --plain
    label: str  # in the menu
    run: Callable[[], Awaitable[object]]
    key: str = ""  # pressed on the full screen
    short: str = ""  # in the key bar, if it belongs there
    main: bool = False  # what Enter does


def at_once(do: Callable[..., object], *values: object) -> Callable[[], Awaitable[None]]:
    """The work of an action that has nothing to wait for."""

    async def run() -> None:
        do(*values)

    return run


@dataclass
class Sitting:
    """A spell at a table, seen through one front end."""

    front: Front
    session: Session
    server: OwnServer | None = None  # if this client is the host

    async def do(self, action: Action) -> None:
        try:
            await action.run()
        except TroubleError as trouble:
            self.session.tell(str(trouble), "warn")

    async def do_afresh(self, chosen: Action, offered: list[Action]) -> None:
        """The table moves on while a menu is open, so its choice is looked up among what is offered now."""
        if action := next((action for action in offered if action.label == chosen.label), None):
            await action.run()
        else:
            self.session.tell("That can no longer be done.", "warn")

    def sending(self, request: requests.Request, *links: Link) -> Callable[[], Awaitable[None]]:
        """The work of an action that only sends a request: from each link given, or else from `me`."""

        def send() -> None:
            for link in links or [self.session.me]:
                self.session.send(request, link)

        return at_once(send)

    async def confirm(self, question: str, text: str, yes: str, no: str, harmless: bool = True) -> bool:
        choices = [Choice(yes, key="y"), Choice(no, key="n")]
        return await self.front.choose(question, choices, text, start=0 if harmless else 1) == 0

    async def which(self, question: str, links: list[Link]) -> Link | None:
        """One of the people at this keyboard."""
        index = await self.front.choose(question, [Choice(link.name) for link in links]) if links[1:] else 0
        return None if index is None or not links else links[index]
