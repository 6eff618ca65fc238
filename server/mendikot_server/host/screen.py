"""What the buttons of the host's page do."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from mendikot_player.core.actions import confirm
from mendikot_player.core.dialogs import Choice, Line, Menu, Page, Paragraph, Prompt, QrCode
from mendikot_player.core.errors import PlayerError
from mendikot_player.core.frontend import Frontend, Screen
from mendikot_player.core.offers import Offer
from mendikot_player.core.profile import Profile
from mendikot_player.core.session.refusals import refusal
from mendikot_player.core.settings import choose_language
from mendikot_player.people.call import edit_call
from mendikot_player.people.door_words import MOVED
from mendikot_player.people.family import FamilyList
from mendikot_player.people.inviting import InvitationList
from mendikot_player.table import advice
from mendikot_player.text import Joint, Text, listed, msg, msg_in, plural
from mendikot_protocol import requests
from mendikot_protocol.addresses import page_url
from mendikot_protocol.errors import RefusalError
from mendikot_protocol.replies import Family, Invitations
from mendikot_protocol.text import tidy

from ..backup.save import write_copy
from ..net import invitation_requests
from ..net.addresses import is_loopback
from ..net.context import Context
from ..store.database import explained
from ..store_faults import told_in_words
from ..web.downloads import Downloads
from ..web.proxy_faults import ProxyFaults, for_host
from . import tickets
from .advice import NO_GUESTS_SECONDS, likely_causes
from .scene import HostAction, HostScene, Pickup, Section, host_scene

MAX_PASSWORD_LENGTH = 100

_STOP = msg_in("the server", "Stop")
_LAST_FRAME_SECONDS = 0.1  # lets the page hear that the server is stopping


@dataclass(frozen=True)
class Server:
    """All that the host's page has of its server."""

    context: Context
    data_dir: Path
    port: int
    started: float  # by the monotonic clock
    downloads: Downloads
    stop: Callable[[], None] | None  # None if it runs inside a player's program
    faults: ProxyFaults = field(default_factory=ProxyFaults)


class HostScreen(Screen[HostScene]):
    """It closes once `is_owners` fails, as when the owner's phone is removed from the family."""

    def __init__(
        self, server: Server, frontend: Frontend, profile: Profile, is_owners: Callable[[], bool]
    ) -> None:
        super().__init__()
        self._server, self._context, self._is_owners = server, server.context, is_owners
        self._frontend, self._profile = frontend, profile
        self._pickup: Pickup | None = None
        self._is_copying = self._is_stopping = False

    def scene(self) -> HostScene:
        self._close_unless_owners()
        language, offers = self._profile.language, self._offers()
        return host_scene(self._context, language, self._trouble(), offers, self._pickup, self._is_stopping)

    async def do(self, action: str, typed: str = "") -> None:
        verb, _, target = action.partition(":")
        calls: dict[str, Callable[[], Awaitable[object]]] = {
            HostAction.YES: partial(self._answer, target, True),
            HostAction.NO: partial(self._answer, target, False),
            HostAction.LET_IN: partial(self._change_family, requests.LetIn()),
            HostAction.FAMILY: FamilyList(self._frontend, self._change_family).run,
            HostAction.INVITE: InvitationList(self._frontend, self._change_invitations).run,
            HostAction.PASSWORD: self._change_password,
            HostAction.CALL: partial(edit_call, self._frontend, self._context.call, self._context.pin_call),
            HostAction.OWNERS_PHONE: self._show_owners_code,
            HostAction.ADVICE: self._show_advice,
            HostAction.LANGUAGE: partial(choose_language, self._frontend, self._profile),
            HostAction.SAVE_COPY: self._save_copy,
            HostAction.FETCHED: partial(self._fetched, True),
            HostAction.NOT_FETCHED: partial(self._fetched, False),
            HostAction.STOP: self._stop,
        }
        self._close_unless_owners()
        try:
            if verb in calls and not self.over.done():
                with told_in_words():
                    await calls[verb]()
        except PlayerError as error:
            await self._frontend.show(Page(msg("That did not work"), (Paragraph(error.text),)))
        self._frontend.refresh()

    async def narrate(self, say: Callable[[Line], object]) -> None:
        """Only a page shows this screen."""

    def _close_unless_owners(self) -> None:
        if not self._is_owners():
            self.close()

    def _offers(self) -> tuple[Offer, ...]:
        offers = [
            Offer(HostAction.PLAY, msg("Play here"), main=True),
            Offer(HostAction.TELEVISION, msg("Television")),
            Offer(HostAction.FAMILY, msg("Family")),
            Offer(
                HostAction.SAVE_COPY,
                msg("Saving…") if self._is_copying or self._pickup else msg("Save a copy"),
            ),
        ]
        if self._server.stop:
            offers.append(Offer(HostAction.STOP, _STOP))
        return tuple(offers)

    def _trouble(self) -> Section | None:
        context, heading = self._context, msg("Guests far away")
        if context.door and context.door.has_moved and context.public_url:
            return Section(heading, (MOVED,))
        if fault := self._server.faults.latest:
            return Section(heading, (for_host(fault),))
        is_lonely = not context.admission.had_visitor and (
            is_loopback(context.addresses[0]) or time.monotonic() - self._server.started > NO_GUESTS_SECONDS
        )
        return Section(advice.HEADING, self._causes()) if is_lonely and not context.public_url else None

    def _causes(self) -> tuple[Text, ...]:
        return likely_causes(self._context.addresses[0], self._server.port)

    async def _answer(self, id_: str, yes: bool) -> None:
        """A question that someone else has just settled needs no answer."""
        questions = self._context.questions
        if question := next((one for one in questions.for_owner() if str(one.id) == id_), None):
            with suppress(RefusalError):
                questions.answer_as_owner(question, yes)

    async def _change_family(self, request: requests.Request) -> Family:
        with _refusals_in_words():
            return self._context.keeper.answer_page(request)

    async def _change_invitations(self, request: requests.Request) -> Invitations:
        with _refusals_in_words():
            return invitation_requests.answer(self._context, request)

    async def _change_password(self) -> None:
        if password := self._context.admission.password:
            choices = (
                Choice(msg("Back")),
                Choice(msg("Change the password")),
                Choice(msg("Remove the password")),
            )
            text = msg("It is {password}. Whoever is here stays in if you change it.", password=password)
            index = await self._frontend.choose(Menu(msg("Password"), choices, text, is_question=False))
            if index == 2:
                self._context.set_password(None)
            if index != 1:
                return
        question = msg("What shall the password be? Choose one that you use nowhere else.")
        while len(typed := tidy(await self._frontend.ask(Prompt(question)) or "")) > MAX_PASSWORD_LENGTH:
            question = msg("That is too long. Choose a shorter password.")
        if typed:
            self._context.set_password(typed)

    async def _show_owners_code(self) -> None:
        url = page_url(self._context.addresses[0], f"owner={tickets.issue(self._server.data_dir)}")
        how = msg("Scan this with your own phone, and join. It works once, within five minutes.")
        await self._frontend.show(Page(msg("Make your phone the owner's"), (Paragraph(how), QrCode(url))))

    async def _show_advice(self) -> None:
        first, *others = self._context.addresses
        lines = [*self._causes(), advice.MOBILE_DATA]
        if others:
            urls = listed(map(page_url, others), Joint.COMMA)
            lines.append(msg("If that does not work, try {addresses}.", addresses=urls))
        lines.append(msg("On a television, open {url}", url=page_url(first) + "?watch"))
        lines.append(msg("On another computer, run mendikot-client {address}", address=first))
        await self._frontend.show(Page(advice.HEADING, tuple(map(Paragraph, lines))))

    async def _save_copy(self) -> None:
        """The copy goes to the browser, which may be on another machine than the server."""
        if self._is_copying or self._pickup:
            return
        self._is_copying, name = True, time.strftime("mendikot_%Y-%m-%d_%H-%M-%S.zip")
        self._frontend.refresh()
        try:
            with explained(self._server.data_dir / name), TemporaryDirectory() as folder:
                await write_copy(self._server.data_dir, file := Path(folder, name))
                self._pickup = Pickup(
                    name, self._server.downloads.offer(await asyncio.to_thread(file.read_bytes))
                )
        finally:
            self._is_copying = False

    async def _fetched(self, is_whole: bool) -> None:
        pickup, self._pickup = self._pickup, None
        if pickup is None:
            return
        if not is_whole:
            raise PlayerError(msg("The copy did not reach this browser. Try again."))
        lines = (
            msg("{file} is in this browser's downloads.", file=pickup.name),
            msg("It holds every match, career and key, so keep it private, and away from this computer."),
            msg("To bring it back, stop Mendikot, and drag the file onto the app."),
            msg("In a terminal, run {command}", command="mendikot-server --restore FILE.zip"),
        )
        await self._frontend.show(Page(msg("Saved"), tuple(map(Paragraph, lines))))

    async def _stop(self) -> None:
        if self._server.stop is None:
            return
        if count := len({self._context.presences.device(one).person.id for one in self._context.presences}):
            text = plural(
                "{count} person is here. Every move is saved, and play goes on when you start again.",
                "{count} people are here. Every move is saved, and play goes on when you start again.",
                count,
            )
            if not await confirm(self._frontend, msg("Stop Mendikot?"), text, _STOP, msg("Not now"), False):
                return
        self._is_stopping = True
        asyncio.get_running_loop().call_later(_LAST_FRAME_SECONDS, self._server.stop)


@contextmanager
def _refusals_in_words() -> Iterator[None]:
    try:
        with told_in_words():
            yield
    except RefusalError as error:
        raise PlayerError(refusal(error.code)) from error
