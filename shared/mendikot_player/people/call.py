"""The link of the family's video call, which the owner pins to the table."""

from collections.abc import Callable, Iterator
from urllib.parse import urlsplit

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.links import MAX_PASTED, is_link, links_in
from mendikot_protocol.replies import Call, Reply

from ..core.actions import Action, ActionContext, inserted
from ..core.dialogs import Choice, Copyable, Link, Menu, Page, Prompt
from ..core.frontend import Frontend
from ..core.offers import ActionId, Group, Offer, Place
from ..core.session.connection import Connection
from ..table.feature import Feature
from ..text import Text, Verbatim, msg

TITLE = msg("Video call")

_JOIN = Offer("video", TITLE, "video", group=Group.PEOPLE)
_JOIN_BEFORE_PLAY = replace(_JOIN, key="o", short=msg("video call"), urgent=True, place=Place.ICON)
_PIN = Offer("pin_call", msg("Pin a video call"), "pin", group=Group.HOST)
_PINNED = msg("A video call is pinned to the table. Its link is in the menu.")


class VideoCall(Feature):
    has_buttons = False

    def __init__(self, context: ActionContext) -> None:
        super().__init__(context)
        self._link: str | None = None
        self._told: str | None = None  # the link that they have heard of

    def hear(self, player: Connection, reply: Reply | None) -> bool:
        if reply is None and not player.tries and player is self.session.players.all[0]:
            self._link = None
        elif isinstance(reply, Call):
            self._link = reply.link if reply.link and is_link(reply.link) else None
            if self._link not in (None, self._told) and not self.session.notices.current:
                self.session.notices.tell(_PINNED)
            self._told = self._link
        return False

    def actions(self, usual: list[Action]) -> list[Action]:
        return inserted(usual, self._own(), (ActionId.INVITE, ActionId.SETTINGS))

    def _own(self) -> Iterator[Action]:
        session, frontend = self.session, self.context.frontend
        if session.table is None or self.context.is_private:
            return
        if self._link:
            offer = _JOIN if session.table.match else _JOIN_BEFORE_PLAY
            yield Action(offer, _show, (frontend, self._link))
        if owner := next((player for player in session.players.all if player.you and player.you.owner), None):
            yield Action(
                _PIN,
                edit_call,
                (frontend, self._link, lambda link: session.send(requests.PinCall(link), owner)),
            )


def site_of(link: str) -> Text:
    return Verbatim(urlsplit(link).netloc)


async def edit_call(frontend: Frontend, pinned: str | None, pin: Callable[[str | None], object]) -> None:
    if pinned:
        choices = Choice(msg("Back")), Choice(msg("Pin another link")), Choice(msg("Take the link down"))
        index = await frontend.choose(Menu(TITLE, choices, site_of(pinned), is_question=False))
        if index == 2:
            pin(None)
        if index != 1:
            return
    question = msg("Paste the link of your video call. Everyone at the table will see it.")
    while typed := await frontend.ask(Prompt(question, longest=MAX_PASTED)):
        if links := links_in(typed):
            pin(links[0])
            return
        question = msg(
            "That has no link that begins with https://. Copy it from the call, and paste it here."
        )


async def _show(frontend: Frontend, link: str) -> None:
    blocks = Link(link, msg("Join the call")), Copyable(link, TITLE)
    await frontend.show(Page(TITLE, blocks))
