"""One phone's session. It outlives its page's link for a while, so that a screen can sleep unnoticed."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from msgspec import Struct

from mendikot_player.career.careers import CareerDevice, Careers
from mendikot_player.core.device import Channel
from mendikot_player.core.profile import Profile
from mendikot_player.core.session.greeting import DirectTransport
from mendikot_player.study.device import OpenPractice, Ranker, Reviewer
from mendikot_player.text import Text
from mendikot_player.text.language import ENGLISH, best_language, renderer_for
from mendikot_protocol import DEFAULT_PORT
from mendikot_protocol.replies import Welcome
from mendikot_shared.rules import Record, write_record

from ..page import PageLink
from .encoding import encoder_for
from .frontend import PageFrontend
from .messages import Download, Keep, Open, Say
from .store import PageStore
from .visit import Visit
from .words import words

log = logging.getLogger(__name__)

SLEEP_SECONDS = 120  # a phone that is gone for longer is shown as away
TICK_SECONDS = 1  # for clocks, and notices that fade
MAX_LINES_UNSAID = 20  # a page that was asleep needs only the last few


@dataclass(frozen=True)
class Services:
    """All that a phone's session has of its server. It connects like any client, so it sees no other hand."""

    connect: Callable[[str, bool], Channel]  # takes the phone's address, and whether that is this machine
    welcome: Callable[[], Welcome]
    reviewer: Reviewer
    ranker: Ranker
    open_practice: OpenPractice
    careers: Callable[[Profile], Careers] | None = None


class Phone:
    def __init__(self, services: Services, link: PageLink, opening: Open) -> None:
        self.link: PageLink | None = None
        self._loop = asyncio.get_running_loop()
        self._language: str | None = None  # of the words that the page has
        self._last_frame, self._frame_due = "", False
        self._unkept: dict[str, Keep] = {}  # what was to be stored while the page slept
        self._unsaid: deque[Text] = deque(maxlen=MAX_LINES_UNSAID)
        self._timer: asyncio.TimerHandle | None = None
        profile = self._profile = Profile(PageStore(opening.stored, self._keep))
        profile.usual_language = best_language(link.languages) or ENGLISH
        if asked := best_language([opening.language or ""]):
            profile.choose_language(asked)
        self.frontend = PageFrontend(profile, self._refresh)
        careers = services.careers(profile) if services.careers else None
        device = CareerDevice(
            profile,
            self._download,
            self._download_spreadsheet,
            services.reviewer,
            services.ranker,
            services.open_practice,
            careers,
        )
        address = "" if link.local else link.host.removesuffix(f":{DEFAULT_PORT}")
        transport = DirectTransport(partial(services.connect, link.address, link.local), address)
        visit = Visit(self.frontend, device, transport, services.welcome)
        self.task = asyncio.create_task(visit.run(opening.watch, displace=opening.session is None))
        self.task.add_done_callback(self._ended)

    def attach(self, link: PageLink) -> None:
        """The link takes over from any earlier one, which may only look alive."""
        if self.link:
            self.link.close()
        self.link, self._last_frame, self._language = link, "", None
        for keep in self._unkept.values():
            self._send(keep)
        self._unkept.clear()
        self._tick()

    def detach(self, link: PageLink) -> None:
        if link is self.link:
            self.link = None
            self._set_timer(SLEEP_SECONDS if self.frontend.at_table else 0, self.stop)

    def stop(self) -> None:
        """A second cancellation would cut short the closing of its connections."""
        if not self.task.cancelling():
            self.task.cancel()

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
            if self._timer and not self.frontend.at_table:
                self.stop()  # its seat has gone to a page that was loaded afresh
        elif frame := self.frontend.frame():
            if (language := self._profile.language) != self._language:
                self._language, self._last_frame = language, ""
                self._send(words(language))
            if (text := encoder_for(language).encode(frame)) != self._last_frame:
                self._last_frame = text
                self.link.send(text)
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

    def _keep(self, keep: Keep) -> None:
        if self.link is None:
            self._unkept[keep.key] = keep
        self._send(keep)

    def _download_spreadsheet(self, text: str) -> str:
        name = time.strftime("mendikot_%Y-%m-%d_%H-%M-%S.csv")
        self._send(Download(name, text))
        return name

    def _download(self, record: Record) -> str:
        name = time.strftime("mendikot_%Y-%m-%d_%H-%M-%S.json")
        self._send(Download(name, write_record(record).decode()))
        return name
