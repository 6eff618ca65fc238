"""What an action is and what it works with, and asking for a name."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from inspect import isawaitable
from typing import Any, NamedTuple, TypeAlias

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.limits import MAX_CHAT_LENGTH, MAX_NAME_LENGTH
from mendikot_protocol.text import tidy
from mendikot_shared.letters import clipped

from ..text import Text, Verbatim, msg, sentences
from .device import Device, FileKind, OwnServer
from .dialogs import Choice, Menu, Page, Paragraph, Prompt, Suggestion
from .frontend import Frontend
from .offers import ActionId, Offer
from .session.connection import Connection
from .session.refusals import refusal
from .session.session import Session

# What is done by pointing at a part of the scene or by typing is in no menu, and so needs only its ID.
Unlisted: TypeAlias = dict[str, Callable[[], object]]


class Action(NamedTuple):
    """An offer, and the call that carries it out. The call may be a coroutine function."""

    offer: Offer
    call: Callable[..., Any]
    arguments: tuple[object, ...] = ()

    async def run(self) -> None:
        if isawaitable(outcome := self.call(*self.arguments)):
            await outcome


def inserted(usual: list[Action], new: Iterable[Action], before: Collection[str]) -> list[Action]:
    """Put new actions before the first that has one of these IDs, or else before the one that leaves."""
    ids = (action.offer.id for action in usual)
    place = next((n for n, id_ in enumerate(ids) if id_ in before or id_ == ActionId.LEAVE), len(usual))
    return [*usual[:place], *new, *usual[place:]]


@dataclass
class ActionContext:
    frontend: Frontend
    session: Session
    device: Device
    server: OwnServer | None = None  # if this program is the host

    @property
    def is_private(self) -> bool:
        """Whether the table, or its whole server, is closed to other devices."""
        table = self.session.table
        return bool((table and table.private) or (self.server and self.server.private))

    def sending(self, offer: Offer, request: requests.Request, *players: Connection) -> Action:
        """An action that only sends a request, from each of these people."""
        return Action(offer, self._send, (request, players))

    async def choose(
        self, title: Text, choices: Sequence[Choice], text: Text | None = None, start: int = 0
    ) -> int | None:
        return await self.frontend.choose(Menu(title, tuple(choices), text, start))

    async def confirm(
        self, question: Text, text: Text | None, yes: Text, no: Text, harmless: bool = True
    ) -> bool:
        return await confirm(self.frontend, question, text, yes, no, harmless)

    async def which(self, question: Text, players: Sequence[Connection]) -> Connection | None:
        """Ask which of these people it is, unless there is only one."""
        if len(players) < 2:
            return next(iter(players), None)
        choices = [Choice(Verbatim(one.name), face=one.you.face if one.you else "") for one in players]
        index = await self.choose(question, choices)
        return None if index is None else players[index]

    async def save(self, kind: FileKind, text: str, lead: Text) -> None:
        """`lead` stands before the place of the new file."""
        where = Verbatim(self.device.save(kind, text))
        await self.frontend.show(Page(msg("Saved"), (Paragraph(lead), Paragraph(where))))

    async def ask_chat(self, prompt: Prompt) -> str:
        """Ask until the line is short enough. It is empty if they think better of it."""
        while len(text := tidy(await self.frontend.ask(prompt) or "")) > MAX_CHAT_LENGTH:
            prompt = Prompt(refusal(Code.TOO_LONG), clipped(text, MAX_CHAT_LENGTH))
        return text

    def _send(self, request: requests.Request, players: Sequence[Connection]) -> None:
        for player in players:
            self.session.send(request, player)


async def confirm(
    frontend: Frontend, question: Text, text: Text | None, yes: Text, no: Text, harmless: bool = True
) -> bool:
    choices = Choice(yes, key="y"), Choice(no, key="n")
    return await frontend.choose(Menu(question, choices, text, start=0 if harmless else 1)) == 0


def usable_name(typed: str) -> str | None:
    name = tidy(typed)
    return name if 0 < len(name) <= MAX_NAME_LENGTH else None


async def ask_name(
    frontend: Frontend, question: Text, default: str = "", suggestions: tuple[Suggestion, ...] = ()
) -> str | None:
    typed = await frontend.ask(Prompt(question, default, suggestions=suggestions))
    while typed and not usable_name(typed):
        again = sentences(refusal(Code.BAD_NAME), question)
        typed = await frontend.ask(Prompt(again, suggestions=suggestions))
    return usable_name(typed or "")
