"""The phones' sessions. Each outlives its page's link for a while, so that a screen can sleep unnoticed."""

import asyncio
import logging
import secrets
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Protocol
from weakref import WeakSet

from msgspec import DecodeError, Struct, json

from mendikot_player.career.careers import CareerDevice, Careers
from mendikot_player.core.device import Channel, FileKind
from mendikot_player.core.profile import MemoryStore, Profile, Store
from mendikot_player.core.session.greeting import DirectTransport
from mendikot_player.core.session.refusals import refusal
from mendikot_player.study.device import Analyse, OpenPractice
from mendikot_player.text import Text, msg
from mendikot_player.text.language import ENGLISH, best_language, renderer_for
from mendikot_protocol import DEFAULT_PORT
from mendikot_protocol.errors import Code
from mendikot_protocol.replies import Welcome
from mendikot_protocol.requests import Sleep

from ..faces import read_faces
from ..page import PageLink
from .first_screen import FirstScreen
from .frontend import PageFrontend
from .keys import Keys
from .messages import MAX_STORED, Attached, Do, Download, Keep, Open, Say, Stored, TurnedAway, encoder_for
from .pieces import Packer
from .words import words

log = logging.getLogger(__name__)

SLEEP_SECONDS = 120  # a phone that is gone for longer is shown as away
ALONE_SECONDS = 2 * 60 * 60  # for a screen at which it keeps nobody waiting
TICK_SECONDS = 1  # for clocks, and notices that fade
MAX_LINES_UNSAID = 20  # a page that was asleep needs only the last few

MAX_PHONES = 200  # with those that are asleep; five times the largest evening

_DECODER: json.Decoder[Stored | Open | Do] = json.Decoder(Stored | Open | Do)


class HostsPage(Protocol):
    def redeem(self, keys: Keys) -> None:
        """If the browser has come with a one-time link, give it the owner's key."""

    async def open(self, frontend: PageFrontend, profile: Profile, keys: Keys) -> None:
        """Show the page until cancelled. It returns if the browser is not the owner's."""


@dataclass(frozen=True)
class Services:
    """All that a phone's session has of its server. It connects like any client, so it sees no other hand."""

    connect: Callable[[str, bool], Channel]  # takes the phone's address, and whether that is this machine
    welcome: Callable[[], Welcome]
    analyse: Analyse
    open_practice: OpenPractice
    careers: Callable[[Profile], Careers] | None = None
    host: HostsPage | None = None
    has_seasons: Callable[[], bool] = lambda: False
    admits: Callable[[PageLink, Store], bool] | None = None  # if a page needs a key even for its first screen
    warning: Callable[[], Text | None] = lambda: None  # for the first screen


class Phone:
    def __init__(self, services: Services, link: PageLink, opening: Open, stored: dict[str, str]) -> None:
        self.link: PageLink | None = None
        self._loop = asyncio.get_running_loop()
        self.slept = self._loop.time()  # when its page last went
        self._language: str | None = None  # of the words that the page has
        self._last_frame, self._frame_due = "", False
        self._packer: Packer | None = None
        self._unkept: dict[str, Keep] = {}  # what was to be stored while the page slept
        self._unsaid: deque[Text] = deque(maxlen=MAX_LINES_UNSAID)
        self._timer: asyncio.TimerHandle | None = None
        self._channels: WeakSet[Channel] = WeakSet()
        profile = self._profile = Profile(MemoryStore(stored, self._keep))
        profile.usual_language = best_language(link.languages) or ENGLISH
        if asked := best_language([opening.language or ""]):
            profile.choose_language(asked)
        self.frontend = PageFrontend(profile, self._refresh)
        careers = services.careers(profile) if services.careers else None
        device = CareerDevice(
            profile, self._download, services.analyse, services.open_practice, careers, faces=read_faces
        )
        address = "" if link.local else link.host.removesuffix(f":{DEFAULT_PORT}")
        transport = DirectTransport(partial(self._connect, services, link.address, link.local), address)
        self._first = FirstScreen(
            self.frontend, device, transport, services.welcome, services.has_seasons, services.warning()
        )
        self.task = asyncio.create_task(self._run(services, opening))
        self.task.add_done_callback(self._ended)

    def attach(self, link: PageLink, in_pieces: bool) -> None:
        """The link takes over from any earlier one, which may only look alive."""
        if self.link:
            self.link.close()
        self.link, self._last_frame, self._language = link, "", None
        self._packer = Packer() if in_pieces else None
        for keep in self._unkept.values():
            self._send(keep)
        self._unkept.clear()
        self._sleep(False)
        self._tick()

    def detach(self, link: PageLink) -> None:
        if link is self.link:
            self.link, self.slept = None, self._loop.time()
            self._sleep(True)
            self._stop_in_time()

    def stop(self) -> None:
        """A second cancellation would cut short the closing of its connections."""
        if not self.task.cancelling():
            self.task.cancel()

    async def _run(self, services: Services, opening: Open) -> None:
        if services.host:
            keys = Keys(self._profile.store, services.welcome().server)
            services.host.redeem(keys)
            if opening.host:
                await services.host.open(self.frontend, self._profile, keys)
        await self._first.run(opening.watch, opening.session is None, opening.deal)

    def _stop_in_time(self) -> None:
        """A new session shows the first screen, or a watcher's table, just as well as this one."""
        if table := self.frontend.public_table:
            seconds = 0 if table.is_watching and not self.frontend.is_covered else SLEEP_SECONDS
        else:
            seconds = 0 if self._first.is_idle else ALONE_SECONDS
        self._set_timer(self.slept + seconds - self._loop.time(), self.stop)

    def _connect(self, services: Services, address: str, local: bool) -> Channel:
        self._channels.add(channel := services.connect(address, local))
        return channel

    def _sleep(self, on: bool) -> None:
        self.frontend.is_awake = not on
        for channel in self._channels:
            channel.send(Sleep(on))

    def _ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled():
            log.error("A phone's session failed.", exc_info=task.exception())
        if self._timer:
            self._timer.cancel()
        link, self.link = self.link, None
        if link:
            link.close()  # its page connects again, to a new session

    def _tick(self) -> None:
        self._refresh()
        self._set_timer(TICK_SECONDS, self._tick)

    def _set_timer(self, seconds: float, call: Callable[[], object]) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = self._loop.call_later(seconds, call)

    def _refresh(self) -> None:
        """One reply makes several changes, and they share a frame."""
        if not self._frame_due:
            self._frame_due = True
            self._loop.call_soon(self._send_frame)

    def _send_frame(self) -> None:
        self._frame_due = False
        if self.link is None:
            if not self.task.done():
                self._stop_in_time()  # its seat may have gone to a page that was loaded afresh
        elif frame := self.frontend.frame():
            if (language := self._profile.language) != self._language:
                self._language, self._last_frame = language, ""
                self._send(words(language))
            if (text := encoder_for(language).encode(frame)) != self._last_frame:
                self._last_frame = text
                self.link.send(json.encode(self._packer.pack(text)).decode() if self._packer else text)
        self._loop.call_soon(self._say)  # after the other phones' frames, which matter more

    def _say(self) -> None:
        self._unsaid += self.frontend.new_lines()
        if self.link and self._unsaid:
            spoken = renderer_for(self._profile.language, spoken=True)
            self._send(Say(tuple(map(spoken.text, self._unsaid))))
            self._unsaid.clear()

    def _send(self, message: Struct) -> None:
        if self.link:
            self.link.send(encoder_for(self._profile.language).encode(message))

    def _keep(self, key: str, value: str | None) -> None:
        if self.link is None:
            self._unkept[key] = Keep(key, value)
        self._send(Keep(key, value))

    def _download(self, kind: FileKind, text: str) -> str:
        name = time.strftime(f"mendikot_%Y-%m-%d_%H-%M-%S.{kind}")
        self._send(Download(name, text))
        return name


class Phones:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._phones: dict[str, Phone] = {}  # by a secret key that only its page is told

    def open_page(self, link: PageLink) -> "_LinkHandler":
        return _LinkHandler(self, link)

    def attach(self, link: PageLink, opening: Open, stored: dict[str, str]) -> Phone | None:
        """The page's own session if that is still there, or else a new one. None if it may have neither."""
        if (admits := self._services.admits) and not admits(link, MemoryStore(stored)):
            _turn_away(link)
            return None
        key = opening.session or ""
        if key not in self._phones or self._phones[key].task.cancelling():
            if not self._make_room():
                return None
            key = secrets.token_urlsafe(18)
            self._phones[key] = Phone(self._services, link, opening, stored)
            self._phones[key].task.add_done_callback(lambda _: self._phones.pop(key))
        link.send(json.encode(Attached(key)).decode())
        self._phones[key].attach(link, opening.in_pieces)
        return self._phones[key]

    def _make_room(self) -> bool:
        """If need be, end the session that has slept longest away from the public tables."""
        phones = [phone for phone in self._phones.values() if not phone.task.cancelling()]
        if len(phones) < MAX_PHONES:
            return True
        if spare := [phone for phone in phones if not (phone.link or phone.frontend.public_table)]:
            min(spare, key=lambda phone: phone.slept).stop()
        return bool(spare)

    async def close(self) -> None:
        for phone in self._phones.values():
            phone.stop()
        await asyncio.gather(*(phone.task for phone in self._phones.values()), return_exceptions=True)


def _turn_away(link: PageLink) -> None:
    language = best_language(link.languages) or ENGLISH
    message = TurnedAway(language, msg("You need an invitation"), refusal(Code.NOT_INVITED))
    link.send(encoder_for(language).encode(message))


class _LinkHandler:
    """Anything that our own page would not send ends the link."""

    def __init__(self, phones: Phones, link: PageLink) -> None:
        self._phones, self._link = phones, link
        self._phone: Phone | None = None
        self._stored: dict[str, str] = {}

    def receive(self, text: str) -> None:
        try:
            message = _DECODER.decode(text)
        except (DecodeError, RecursionError):
            self._link.close()
            return
        if isinstance(message, Stored) and not self._phone:
            self._stored = dict(list((self._stored | message.values).items())[-MAX_STORED:])
            return
        if isinstance(message, Do) and self._phone:
            self._phone.frontend.do(message)
        elif isinstance(message, Open) and not self._phone:
            self._phone = self._phones.attach(self._link, message, self._stored)
        if self._phone is None:
            self._link.close()

    def ended(self) -> None:
        if self._phone:
            self._phone.detach(self._link)
