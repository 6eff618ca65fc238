"""Pages with no browser: each talks to a real server's phone sessions, and keeps all that it is sent."""

import asyncio
import json
import time
from contextlib import asynccontextmanager
from functools import partial
from itertools import count

from mendikot_protocol.setup import Setup
from mendikot_server.career.devices import PhoneCareers
from mendikot_server.career.service import CareerService
from mendikot_server.evening.store import sealed_matches
from mendikot_server.host.page import HostsPage
from mendikot_server.host.screen import Server
from mendikot_server.practice.tables import practice_tables
from mendikot_server.service import Service
from mendikot_server.settings import Settings
from mendikot_server.store.database import HOSTED_FILE
from mendikot_server.web.downloads import Downloads
from mendikot_server.web.phone.phone import Phones, Services
from mendikot_shared.rules import make_rules
from tests.support.devices import running_server, until
from tests.support.scripted import analyse_on_thread

LISTS = ("This table", "Scores and more", "People", "Help", "Pause or leave", "Host")  # tiles that open one


def words(text):
    return "".join(span if isinstance(span, str) else span[0] for span in text)


class Page:
    """It does what the page's scripts do: stores values, and acts on the top layer."""

    host, languages = "192.168.1.20:10410", ("en",)

    def __init__(self, phones, address="192.168.1.31", stored=None, watch=False, deal=None, hosts=False):
        self.address, self.local, self.stored, self.watch = address, False, dict(stored or {}), watch
        self.sent, self.frame, self.session, self.downloads = [], None, None, []
        self._phones, self._deal, self._hosts = phones, deal, hosts
        self.wake()

    def wake(self, phones=None):
        """`phones` are those of a server that has been started again."""
        self._phones = phones or self._phones
        self.closed, self.frame, self.handler = False, None, self._phones.open_page(self)
        self.say(type="Stored", values=self.stored)
        self.say(type="Open", watch=self.watch, host=self._hosts, session=self.session, deal=self._deal)

    def sleep(self):
        self.handler.ended()

    def say(self, **message):
        self.handler.receive(json.dumps(message))

    def send(self, text):
        self.sent.append(text)
        match message := json.loads(text):
            case {"type": "Frame"}:
                self.frame = message
            case {"type": "Attached"}:
                self.session = message["session"]
            case {"type": "Keep", "value": None}:
                self.stored.pop(message["key"], None)
            case {"type": "Keep"}:
                self.stored[message["key"]] = message["value"]
            case {"type": "Download"}:
                self.downloads.append(message)

    def close(self):
        self.closed = True

    @property
    def scene(self):
        return self.frame["screen"]["scene"] if self.frame and self.frame["screen"] else {}

    @property
    def dialog(self):
        return self.frame and self.frame["dialog"] and self.frame["dialog"]["scene"]

    @property
    def body(self):
        return self.scene.get("body") or {}

    @property
    def banner(self):
        return words(self.scene["banner"]["text"]) if self.scene.get("banner") else ""

    @property
    def offers(self):
        return [offer["id"] for offer in self.scene.get("offers", ())]

    @property
    def main(self):
        return next((offer["id"] for offer in self.scene["offers"] if offer.get("main")), None)

    @property
    def people(self):
        """The ID of each name on the first screen."""
        return {person["name"]: person["id"] for person in self.scene["people"]}

    @property
    def picked(self):
        return next((name for name, id_ in self.people.items() if id_ == self.scene["picked"]), None)

    @property
    def seated(self):
        """The people in the lobby's seats."""
        return [seat["name"] for seat in self.body.get("seats", ()) if not seat["level"]]

    @property
    def hand(self):
        return [slot.get("card") for slot in self.body.get("front", {}).get("slots", ())]

    @property
    def first(self):
        return self.body.get("front", {}).get("first")

    def do(self, action, typed=""):
        self.say(
            type="Do",
            layer=(self.frame["dialog"] or self.frame["screen"])["layer"],
            action=action,
            typed=typed,
            position=self.body.get("front", {}).get("position", -1),
        )

    async def shows(self, kind):
        await until(lambda: kind in (self.scene.get("type"), self.body.get("type")))
        return self

    async def join(self, name):
        (await self.shows("Entry")).do("join", name)
        return await self.shows("TableScene")

    async def pick(self, name, action="join"):
        (await self.shows("Entry")).do(f"{action}:{self.people[name]}")
        return await self.shows("TableScene") if action == "join" else self

    async def is_told(self, text):
        try:
            await until(lambda: text in self.banner)
        except TimeoutError:
            raise AssertionError(f"The banner says {self.banner!r}, and not {text!r}") from None

    async def leave(self):
        await self.take("leave")
        return await self.shows("Entry")

    async def take(self, action):
        await until(lambda: action in self.offers and not self.dialog)
        self.do(action)

    async def answer(self, typed):
        await until(lambda: self.dialog and self.dialog["type"] == "Prompt")
        layer = self.frame["dialog"]["layer"]
        self.do("answer", typed)
        await until(lambda: not self.dialog or self.frame["dialog"]["layer"] != layer)

    async def choose(self, *labels):
        for label in labels:
            found = await until(lambda label=label: self._places(label))
            layer = self.frame["dialog"]["layer"]
            self.do(str(found[0]))
            await until(lambda layer=layer: not self.dialog or self.frame["dialog"]["layer"] != layer)

    async def menu(self, label):
        """Find an entry of the menu, by looking behind each tile that has a list."""
        await until(lambda: not self.dialog)
        self.do("menu")
        for tile in (await until(lambda: self.dialog))["choices"]:
            if not self._places(label) and (name := words(tile["label"])) in LISTS:
                await self.choose(name)
                await until(lambda: self.dialog)
                if not self._places(label):
                    await self.choose("Back")
                    await until(lambda: self.dialog)
        await self.choose(label)

    def _places(self, label):
        choices = (self.dialog or {}).get("choices", ())
        return [place for place, choice in enumerate(choices) if label in words(choice["label"])]


@asynccontextmanager
async def phone_server(password=None, port=0, **rules):
    """Yields the service, whose `page(...)` opens one."""
    setup = Setup(make_rules(rules), "easy", "instant")
    settings = Settings(database=None, bind="127.0.0.1", port=port, password=password, setup=setup)
    async with Service(settings) as service:
        phones = phones_of(service)
        service.page = lambda **options: Page(phones, **options)
        service.table = lambda: next(iter(service.tables.runners.values())).table
        try:
            yield service
        finally:
            await phones.close()


async def quiet(turns=30):
    """Let everything that is already under way in this process happen."""
    for _ in range(turns):
        await asyncio.sleep(0)


async def play_round(*pages):
    while await until(
        lambda: any(page.first for page in pages) or pages[0].body.get("type") == "RoundResult"
    ):
        if not (mover := next((page for page in pages if page.first), None)):
            return
        mover.do(f"move:{mover.first}")
        await quiet()


def main_offer(page):
    return next((offer["id"] for offer in page.scene["offers"] if offer.get("main")), None)


async def play_until(pages, condition):
    while await until(lambda: condition() or any(page.first or main_offer(page) for page in pages)):
        if condition():
            return
        for page in pages:
            if action := f"move:{page.first}" if page.first else main_offer(page):
                page.do(action)
        await quiet()


def phones_of(service, careers=None, host=None):
    practice = partial(practice_tables, think=service._pool.think)
    return Phones(
        Services(
            service.connect,
            service._context.welcome,
            analyse_on_thread,
            practice,
            careers,
            host,
            service.seasons.has_seasons,
        )
    )


@asynccontextmanager
async def pages_at(folder, **options):
    """Yield a server that keeps its people and their careers in a folder. Its `page(...)` opens one."""
    async with running_server(folder, **options) as night:
        service = night.service
        kept = CareerService(folder, [folder / HOSTED_FILE], sealed_matches)
        night.downloads, night.stop = Downloads(), asyncio.Event()
        server = Server(
            service._context, folder, service.port, time.monotonic(), night.downloads, night.stop.set
        )
        phones = phones_of(service, partial(PhoneCareers, kept, service._context), HostsPage(server))
        night.phones, numbers = phones, count(100)
        night.page = lambda **options: Page(phones, **{"address": f"192.168.1.{next(numbers)}"} | options)
        try:
            yield night
        finally:
            await phones.close()
            await kept.close()


async def opened(night, action, *choices, name="Asha"):
    (page := await night.page().shows("Entry")).do(action, name)
    await page.choose(*choices)
    return page
