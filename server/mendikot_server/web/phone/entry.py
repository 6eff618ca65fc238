"""A phone's first screen. It leads to a table or the lesson, and comes back afterwards."""

from collections.abc import Callable
from datetime import date
from enum import StrEnum, auto

from msgspec import Struct

from mendikot_player.career.career import open_career
from mendikot_player.career.careers import CareerDevice
from mendikot_player.career.daily import open_daily
from mendikot_player.core.actions import ask_name, usable_name
from mendikot_player.core.device import Transport
from mendikot_player.core.dialogs import Scene
from mendikot_player.core.errors import PlayerError, TurnedAwayError
from mendikot_player.core.offers import Offer
from mendikot_player.core.session.refusals import refusal
from mendikot_player.joining import PLAYER, Joining
from mendikot_player.study.lesson import learn
from mendikot_player.table.table_list import table_name
from mendikot_player.text import Text, msg, plural
from mendikot_player.text.language import languages, own_name
from mendikot_protocol.errors import Code
from mendikot_protocol.replies import Welcome

from .frontend import PageFrontend

_ELSEWHERE = (Code.REPLACED, Code.ALREADY_CONNECTED)


class EntryAction(StrEnum):
    JOIN = auto()
    LEARN = auto()
    WATCH = auto()
    DAILY = auto()
    CAREER = auto()
    LANGUAGE = auto()  # with its code as what is typed


class LanguageChoice(Struct, frozen=True):
    code: str
    name: str  # in its own script
    chosen: bool


class Entry(Scene, frozen=True):
    """The first screen."""

    title: Text
    company: Text
    languages: tuple[LanguageChoice, ...]
    question: Text
    name: str
    problem: Text | None
    offers: tuple[Offer, ...]


class Seated(Struct, frozen=True):
    """Stored while this phone is at a table, so that any reload returns to it without a tap."""

    watching: bool


class FirstScreen:
    """`welcome` gives the server's tables as they are now."""

    def __init__(
        self,
        frontend: PageFrontend,
        device: CareerDevice,
        transport: Transport,
        welcome: Callable[[], Welcome],
    ) -> None:
        self._frontend, self._device, self._transport, self._welcome = frontend, device, transport, welcome
        self._profile, self._server = device.profile, welcome().server
        self._problem: PlayerError | None = None

    async def run(self, watch: bool, displace: bool) -> None:
        """Runs until cancelled. A page that has only lost its connection must not `displace` another tab."""
        seated = self._profile.store.read("seated", (self._server,), Seated)
        if watch or seated:
            watching = watch or bool(seated and seated.watching)
            await self._attempt(EntryAction.WATCH if watching else EntryAction.JOIN, "", displace, not watch)
        while True:
            action, typed = await self._frontend.answer(
                self._entry, is_dialog=False, handle=self._switch_language
            )
            await self._attempt(action, typed, displace=True, remember=True)

    def _switch_language(self, action: str, code: str) -> bool:
        """This leaves the screen on show, with whatever has been typed into it."""
        if action == EntryAction.LANGUAGE and code in languages():
            self._profile.choose_language(code)
        return action == EntryAction.LANGUAGE

    async def _attempt(self, action: str, typed: str, displace: bool, remember: bool) -> None:
        self._problem = None
        try:
            if action == EntryAction.WATCH:
                await self._sit(Joining(self._frontend, self._device, watch=True), remember)
            elif action in (EntryAction.DAILY, EntryAction.CAREER):
                await self._open_own(action, typed)
            elif action == EntryAction.JOIN or (action == EntryAction.LEARN and await self._learn(typed)):
                names = self._names(typed)
                await self._sit(Joining(self._frontend, self._device, names, displace=displace), remember)
        except PlayerError as error:
            self._problem = error

    async def _learn(self, typed: str) -> bool:
        if name := usable_name(typed):
            self._profile.prefer(name=name)
        return await learn(self._frontend, self._device, name, None)

    async def _open_own(self, action: str, typed: str) -> None:
        """The daily deal and the career begin with dialogs, so the first screen stays behind them."""
        frontend, device = self._frontend, self._device
        with frontend.showing(self._entry, _ignore):
            name = usable_name(typed) or await ask_name(frontend, msg("What is your name?"))
            if name and action == EntryAction.DAILY:
                self._profile.prefer(name=name)
                await open_daily(frontend, device, name, None, date.today())
            elif name:
                await open_career(frontend, device, name)

    async def _sit(self, joining: Joining, remember: bool) -> None:
        """The mark stays if the session is cancelled or its seat moves to another tab."""
        store, keys = self._profile.store, (self._server,)
        joining.on_arrival = lambda: store.write("seated", keys, Seated(joining.watch)) if remember else None
        try:
            await joining.sit(self._transport, self._welcome(), None)
        except TurnedAwayError as error:
            if error.code == Code.REMOVED:
                store.write("seated", keys, None)
            raise
        if remember:
            store.write("seated", keys, None)

    def _names(self, typed: str) -> list[str]:
        """Whoever shared this device with them comes back too, if they never left the table."""
        name = usable_name(typed) or self._profile.preferences.name
        if typed.strip() and not usable_name(typed):
            raise PlayerError(refusal(Code.BAD_NAME))
        token = self._profile.seat_token(self._server, name)
        returning = self._profile.store.read("seated", (self._server,), Seated)
        return [name, *(token.companions if token and returning else ())] if name else [PLAYER]

    def _entry(self) -> Entry:
        problem = self._problem
        elsewhere = isinstance(problem, TurnedAwayError) and problem.code in _ELSEWHERE
        return Entry(
            title=msg("Mendikot"),
            company=_company(self._welcome()),
            languages=tuple(
                LanguageChoice(code, own_name(code), code == self._profile.language) for code in languages()
            ),
            question=msg("Your name"),
            name=self._profile.preferences.name,
            problem=problem.text if problem else None,
            offers=(
                Offer(EntryAction.JOIN, msg("Play here") if elsewhere else msg("Join"), main=True),
                Offer(EntryAction.LEARN, msg("Learn to play")),
                Offer(EntryAction.WATCH, msg("Just watch")),
                *self._own_offers(),
            ),
        )

    def _own_offers(self) -> list[Offer]:
        """A newcomer has no career yet, and so is not offered one."""
        offers = [Offer(EntryAction.DAILY, msg("Daily deal")), Offer(EntryAction.CAREER, msg("My career"))]
        is_known = self._profile.seat_token(self._server, self._profile.preferences.name)
        return offers[: 2 if is_known else 1] if self._device.careers else []


async def _ignore(_action: str, _typed: str) -> None:
    """A tap on a screen that is only a backdrop does nothing."""


def _company(welcome: Welcome) -> Text:
    tables = [table for table in welcome.tables if table.present]
    if not tables:
        return msg("Catch the tens with your partner.")
    where = (
        table_name(tables[0]) if len(tables) == 1 else plural("{count} table", "{count} tables", len(tables))
    )
    people = sum(table.present for table in tables)
    return plural(
        "{where} · {count} person is here", "{where} · {count} people are here", people, where=where
    )
