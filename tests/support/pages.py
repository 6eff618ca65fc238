"""Pages with no browser: each talks to a real server's phone sessions, and keeps all that it is sent."""

import asyncio
import json
from contextlib import asynccontextmanager

from mendikot_protocol.setup import Setup
from mendikot_server.practice.study import SharedStudy
from mendikot_server.service import Service
from mendikot_server.settings import Settings
from mendikot_server.web.phone.phone import Phones, Services
from mendikot_shared.rules import make_rules
from tests.support.devices import until


def words(text):
    return "".join(span if isinstance(span, str) else span[0] for span in text)


class Page:
    """It does what the page's scripts do: stores values, and acts on the top layer."""

    host, languages = "192.168.1.20:10410", ("en",)

    def __init__(self, phones, address="192.168.1.31", stored=None, watch=False):
        self.address, self.local, self.stored, self.watch = address, False, dict(stored or {}), watch
        self.sent, self.frame, self.session, self.downloads = [], None, None, []
        self._phones = phones
        self.wake()

    def wake(self):
        self.closed, self.frame, self.handler = False, None, self._phones.open_page(self)
        self.say(type="Open", stored=self.stored, watch=self.watch, session=self.session)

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
        )

    async def shows(self, kind):
        await until(lambda: kind in (self.scene.get("type"), self.body.get("type")))
        return self

    async def join(self, name):
        (await self.shows("Entry")).do("join", name)
        return await self.shows("TableScene")

    async def choose(self, *labels):
        for label in labels:
            found = await until(lambda label=label: self._places(label))
            layer = self.frame["dialog"]["layer"]
            self.do(str(found[0]))
            await until(lambda layer=layer: not self.dialog or self.frame["dialog"]["layer"] != layer)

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


async def quiet():
    """Let everything that is already under way in this process happen."""
    for _ in range(30):
        await asyncio.sleep(0)


async def play_round(*pages):
    while await until(
        lambda: any(page.first for page in pages) or pages[0].body.get("type") == "RoundResult"
    ):
        if not (mover := next((page for page in pages if page.first), None)):
            return
        mover.do(f"move:{mover.first}")
        await quiet()


def phones_of(service, careers=None):
    study = SharedStudy(service._pool)
    return Phones(
        Services(
            service.connect, service._context.welcome, study.review, study.rank, study.open_practice, careers
        )
    )
