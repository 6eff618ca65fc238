"""People whom a test works by hand, through their scenes and actions."""

import asyncio
from contextlib import asynccontextmanager, suppress

from mendikot_client.net.tcp import TcpTransport, probe
from mendikot_client.wording import KEYS
from mendikot_player.joining import Joining
from tests.support.devices import english, until
from tests.support.scripted import ScriptedFrontend, memory_device, presenter_of, texts_in


class Person(ScriptedFrontend):
    """A front end that does nothing by itself. `heard` is what a screen reader would have said."""

    def __init__(self, *answers, input_=KEYS):
        super().__init__(answers=answers, input_=input_)
        self.table, self.heard = None, []

    def attach(self, table):
        self.table, new_lines = table, table.narration()

        def hear():
            self.heard += [english(line.text) for line in new_lines()]

        table.watch(hear)
        hear()
        return self

    async def play(self, table):
        await self.attach(table).table.over

    async def do(self, action, *answers):
        await until(lambda: self.is_offered(action))
        self.answers.extend(answers)
        await self.table.do(action)
        await self.table.settled()

    def is_offered(self, action):
        return any(offer.id == action for offer in self.table.scene().offers)

    @property
    def body(self):
        return self.table.scene().body

    @property
    def text(self):
        return "\n".join(map(english, texts_in(self.table.scene())))

    async def sees(self, words):
        try:
            await until(lambda: words in self.text)
        except TimeoutError:
            raise AssertionError(f"No {words!r} in:\n{self.text}") from None


def person_at(session, input_=KEYS):
    person = Person(input_=input_)
    return person.attach(presenter_of(person, session, memory_device()))


@asynccontextmanager
async def arriving(address, name, *answers, input_=KEYS, device=None, **options):
    """Join as the commands do, giving these answers on the way, and drop the connection at the end."""
    person = Person(*answers, input_=input_)
    joining = Joining(person, device or memory_device(), [name] if name else [], **options)
    visit = asyncio.create_task(joining.sit(TcpTransport(address), await probe(address), None))
    try:
        await until(lambda: person.table or visit.done())
        yield person
    finally:
        visit.cancel()
        with suppress(asyncio.CancelledError):
            await visit
