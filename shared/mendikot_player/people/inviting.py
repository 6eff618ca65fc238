"""The owner's invitations for those far away: making, copying and withdrawing them."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import TypeAlias

from mendikot_protocol import requests
from mendikot_protocol.addresses import page_url
from mendikot_protocol.invitations import DoorState, InvitationInfo
from mendikot_protocol.replies import Invitations
from mendikot_protocol.text import name_key

from ..core.actions import ActionContext, ask_name, confirm
from ..core.dialogs import DONE, Choice, Copyable, Menu, Page, Paragraph, Suggestion
from ..core.errors import PlayerError
from ..core.frontend import Frontend
from ..core.session.connection import Connection
from ..text import Text, msg, sentences
from .door_words import INVITE, MOVED, WHO_CAN_READ, state_in_words
from .owner import asking_as

LOOK_SECONDS = 0.3

_Way: TypeAlias = tuple[Choice, Callable[[], Awaitable[object]]]

_UNDER_WAY = (DoorState.STARTING, DoorState.RETRYING)
_TUNNEL_RUNS = (*_UNDER_WAY, DoorState.OPEN, DoorState.UNCHECKED)
_BACK = Choice(msg("Back"))


async def open_invitations(context: ActionContext, owner: Connection) -> None:
    with asking_as(context.session, owner, Invitations) as ask:
        await InvitationList(context.frontend, ask).run()


class InvitationList:
    """`send` returns the invitations as they then are, or raises PlayerError if the request is refused."""

    def __init__(
        self, frontend: Frontend, send: Callable[[requests.Request], Awaitable[Invitations]]
    ) -> None:
        self._frontend, self._ask = frontend, send
        self._has_moved = False  # the server says so only once

    async def run(self) -> None:
        """The list begins with a choice that does nothing, so that Enter alone lets nobody in."""
        problem = None
        while True:
            now = await self._send(requests.GetInvitations())
            ways = list(self._ways(now))
            text = problem or (MOVED if self._has_moved and now.url else state_in_words(now.door))
            menu = Menu(INVITE, (DONE, *(choice for choice, _ in ways)), text, is_question=False)
            if not (index := await self._frontend.choose(menu)):
                return
            try:
                problem = None
                await ways[index - 1][1]()
            except PlayerError as error:
                problem = error.text

    async def _send(self, request: requests.Request) -> Invitations:
        now = await self._ask(request)
        self._has_moved |= now.moved
        return now

    def _ways(self, now: Invitations) -> Iterator[_Way]:
        yield Choice(msg("Invite one person"), msg("the link signs them in")), self._invite_one
        if all(one.person for one in now.invitations):
            yield Choice(msg("Invite anyone"), msg("one link for the whole family")), self._invite_anyone
        if now.door in _TUNNEL_RUNS:
            yield Choice(msg("Stop the tunnel"), msg("guests far away are cut off")), self._stop
        for place, one in enumerate(now.invitations):
            heading = None if place else msg("Your invitations")
            choice = Choice(_title(one), msg("copy or withdraw"), group=heading, face=one.face)
            yield choice, partial(self._open, one)

    async def _invite_anyone(self) -> None:
        if url := await self._address():
            await self._invite(url, requests.Invite(), lambda one: one.person is None)

    async def _invite_one(self) -> None:
        if not (url := await self._address()):
            return
        people = (await self._send(requests.GetInvitations())).people
        suggestions = tuple(Suggestion(one.name, f"person:{one.person}", None, one.face) for one in people)
        question = msg("Who is it for? Pick someone, or type a new name.")
        if not (name := await ask_name(self._frontend, question, suggestions=suggestions)):
            return
        known = (one for one in people if name_key(name) in (f"person:{one.person}", name_key(one.name)))
        if found := next(known, None):
            await self._invite(url, requests.Invite(found.person), lambda one: one.person == found.person)
        else:
            await self._invite(url, requests.Invite(name=name), lambda one: one.name == name)

    async def _invite(
        self, url: str, request: requests.Invite, is_it: Callable[[InvitationInfo], bool]
    ) -> None:
        if made := next(filter(is_it, reversed((await self._send(request)).invitations)), None):
            await self._show(url, made)

    async def _open(self, invitation: InvitationInfo) -> None:
        withdraw = Choice(msg("Withdraw it"), msg("those who have come in by it can still play"))
        menu = Menu(_title(invitation), (_BACK, Choice(msg("Show the link")), withdraw), is_question=False)
        index = await self._frontend.choose(menu)
        if index == 1 and (url := await self._address()):
            await self._show(url, invitation)
        elif index == 2:
            await self._send(requests.WithdrawInvitation(invitation.key))

    async def _show(self, url: str, invitation: InvitationInfo) -> None:
        meaning = (
            msg(
                "Whoever opens this link is signed in as {name}, so send it to nobody else.",
                name=invitation.name,
            )
            if invitation.person
            else msg("Whoever has this link can come in, until you withdraw it.")
        )
        blocks = (
            Paragraph(meaning),
            Copyable(page_url(url, invitation.key), _title(invitation)),
            Paragraph(
                msg(
                    "It opens in any browser. In a terminal, give it to {command}.", command="mendikot-client"
                )
            ),
        )
        await self._frontend.show(Page(_title(invitation), blocks))

    async def _stop(self) -> None:
        text = sentences(
            msg("Guests far away are cut off, and will need new links."), msg("Every move is saved.")
        )
        if await confirm(
            self._frontend, msg("Stop the tunnel?"), text, msg("Yes"), msg("No"), harmless=False
        ):
            await self._send(requests.Share(False))

    async def _address(self) -> str | None:
        """Return the public address, starting a tunnel if need be. None if there is to be none."""
        now = await self._send(requests.GetInvitations())
        if not (now.url or now.door in _UNDER_WAY):
            question, yes = msg("Use Cloudflare's tunnel?"), msg("Yes, start it")
            if not (
                now.agreed
                or await confirm(self._frontend, question, WHO_CAN_READ, yes, msg("Not now"), False)
            ):
                return None
            now = await self._send(requests.Share(True))
        while now.door in _UNDER_WAY:
            if not (changed := await self._wait(now.door)):
                return None
            now = changed
        if not now.url:
            raise PlayerError(state_in_words(now.door))
        if now.door == DoorState.UNCHECKED:  # the fault may be only in how this computer looks up names
            question, doubt = msg("Show a link anyway?"), state_in_words(now.door)
            if not await confirm(self._frontend, question, doubt, msg("Yes"), msg("Not now"), False):
                return None
        return now.url

    async def _wait(self, state: str) -> Invitations | None:
        """Show a state for as long as it lasts. None if they stop waiting; the tunnel goes on."""
        menu = Menu(msg("One moment"), (_BACK,), state_in_words(state), is_question=False)
        showing = asyncio.ensure_future(self._frontend.choose(menu))
        try:
            while not (await asyncio.wait([showing], timeout=LOOK_SECONDS))[0]:
                if (now := await self._send(requests.GetInvitations())).door != state:
                    return now
            await showing  # raises whatever ended it
            return None
        finally:
            showing.cancel()
            await asyncio.wait([showing])


def _title(invitation: InvitationInfo) -> Text:
    return (
        msg("The link for {name}", name=invitation.name) if invitation.person else msg("The link for anyone")
    )
