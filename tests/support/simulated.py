"""A whole server on a real journal, with seeded luck and a clock that tests turn by hand.

Only the sockets are missing: a visitor's bytes go straight to a real TcpPeer, and back.
"""

import asyncio
import secrets
import selectors
from contextlib import ExitStack
from functools import partial
from random import Random
from types import SimpleNamespace
from unittest.mock import Mock, patch

from mendikot_protocol import VERSION, limits, replies, requests
from mendikot_protocol.codec import decode_reply, encode
from mendikot_protocol.framing import FrameReader
from mendikot_protocol.people import OWNER_KEY_FILE
from mendikot_protocol.setup import Setup
from mendikot_server.net.handler import Handler
from mendikot_server.net.tcp import TcpPeer
from mendikot_server.service import context_of
from mendikot_server.settings import Settings
from mendikot_server.store.database import HOSTED_FILE, Database
from mendikot_server.workers.worker import Thought
from mendikot_shared.rules import make_rules

DUSK = 1_800_000_000.0
HOUR = 3600
SERVER_ADDRESS = "192.168.2.1"


class _Impatient(selectors.DefaultSelector):
    """Where an event loop would wait, this moves the time on."""

    now = 0.0

    def select(self, timeout=None):
        self.now += timeout + 1e-7
        return []


class SimulatedServer:
    def __init__(self, folder, seed=0, dusk=DUSK):
        self.folder, self.luck, self.visitors = folder, Random(seed), []
        self._dusk, ids = dusk, Random(seed)
        self.levels_asked, self.thinking_fails = [], False
        self._time, self._stack = _Impatient(), ExitStack()
        self.loop = asyncio.SelectorEventLoop(self._time)
        self.loop.time = lambda: self._time.now
        self._stack.callback(self.loop.close)
        clock = SimpleNamespace(time=lambda: self._dusk + self._time.now, monotonic=self.loop.time)
        for module in (
            "live.bot_names",
            "live.tables",
            "evening.feature",
            "evening.runner",
            "evening.sheet_requests",
            "evening.store",
            "practice.private",
            "season.rankings",
            "season.reader",
            "season.store",
            "store.nights",
            "scorekeeping.sheets",
            "store.journal",
            "rate_limit",
            "store.people",
        ):
            self._stack.enter_context(patch(f"mendikot_server.{module}.time", clock))
        seeded = SimpleNamespace(randbits=ids.getrandbits, token_urlsafe=secrets.token_urlsafe)
        self._stack.enter_context(patch("mendikot_server.store.people.secrets", seeded))
        self.settings = Settings(database=folder / HOSTED_FILE, setup=Setup(pace="instant"))
        self._open()

    def close(self):
        self._kill()
        self._stack.close()

    def restart(self, after=0, meanwhile=lambda: None, **settings):
        """As after a kill: nothing is saved on the way out, and nobody is back yet."""
        self._kill()
        self.sleep(after)
        meanwhile()
        self.settings = Settings(
            **{"database": self.settings.database, "setup": self.settings.setup} | settings
        )
        self._open()

    def restart_and_return(self):
        here = [visitor for visitor in self.visitors if visitor.connected]
        self.restart()
        for visitor in here:
            visitor.join(table=visitor.table.id)

    def wait(self, seconds=0.001):
        self.loop.run_until_complete(asyncio.sleep(seconds))

    def sleep(self, seconds):
        """Time passes, and nothing runs. Going back changes only the date."""
        self._time.now += max(seconds, 0)
        self._dusk += min(seconds, 0)

    def do(self, action, *arguments):
        async def in_the_loop():
            action(*arguments)
            await asyncio.sleep(0.001)

        self.loop.run_until_complete(in_the_loop())

    def visitor(self, name, local=False):
        self.visitors.append(
            Visitor(self, name, SERVER_ADDRESS if local else f"192.168.2.{len(self.visitors) + 2}")
        )
        return self.visitors[-1]

    def join(self, name, local=False, **fields):
        return self.visitor(name, local).join(**fields)

    @property
    def key(self):
        """The owner's."""
        return (self.folder / OWNER_KEY_FILE).read_text()

    def roster(self, **fields):
        stranger = Visitor(self, "", SERVER_ADDRESS).connect()
        stranger.ask(requests.Hello(VERSION))
        (answer,) = stranger.send(requests.GetRoster(**fields))
        stranger.drop()
        return answer

    def match(self, *names, **options):
        """These people, in seats 0, 1 and so on, start a match."""
        people = [self.join(name) for name in names]
        people[0].ask(requests.SetRules(options))
        people[0].ask(requests.Start())
        return people

    def play(self, people, until):
        """They play their first legal moves, and go on after each round."""
        for _ in range(5000):
            if until():
                return
            if people[0].table.phase == "playing":
                on_turn(people).move()
            else:
                next(person for person in people if not person.table.seats[person.seat].ready).ready()
        raise AssertionError("it never came to pass")

    def truth(self, visitor):
        """The server's own table, secrets and all."""
        return self.tables.runners[visitor.table.id].table

    async def _think(self, view, level, match):
        self.levels_asked.append(level)
        self.match_told = match
        return Thought(view.legal[0], "" if self.thinking_fails else "first", fallback=self.thinking_fails)

    def _open(self):
        self._database = Database(self.settings.database)
        self.codes = []
        self.context = context = context_of(
            self._database, self.settings, self._think, self.codes.append, self.luck
        )
        self.journal, self.admission, self.tables = context.journal, context.admission, context.tables
        self.accept = partial(TcpPeer, partial(Handler, context))

    def _kill(self):
        self.tables.close()
        self.context.questions.close()
        for visitor in self.visitors:
            visitor.connected = False
        for timer in self.loop._scheduled:
            timer.cancel()
        self.wait()
        self._database.close()


class Visitor:
    """One person's client. It is also the transport of the server's TcpPeer."""

    def __init__(self, server, name, address):
        self._server, self.name, self.address = server, name, address
        self.heard, self.state, self.token, self.person = [], None, None, None
        self.connected, self.answers_pings = False, True

    table = property(lambda self: self.state.table)
    view = property(lambda self: self.state.view)
    seat = property(lambda self: self.state.seat)
    events = property(lambda self: [event.kind for event in self.state.events])

    def last(self, kind):
        return next((reply for reply in reversed(self.heard) if isinstance(reply, kind)), None)

    def tab(self, name=None):
        """A private tab: the same address, and no token."""
        tab = self._server.visitor(name or self.name)
        tab.address = self.address
        return tab

    def connect(self):
        def accept():
            self._frames, self._connection = FrameReader(limits.MAX_REPLY_BYTES), self._server.accept()
            self.connected = True
            self._connection.connection_made(self)

        self._server.do(accept)
        return self

    def join(self, **fields):
        if self.connected:
            self.drop()
        self.connect().ask(requests.Hello(VERSION))
        self.send(requests.Join(**{"name": self.name, "token": self.token} | fields))
        return self

    def drop(self):
        self._server.do(self.abort)

    def send(self, request):
        """Everything that the server said next."""
        before = len(self.heard)
        data = request if isinstance(request, bytes) else encode(request)
        self._server.do(self._deliver, self._connection, data)
        return self.heard[before:]

    def ask(self, request):
        answer, *_ = self.send(request)
        assert not isinstance(answer, replies.Refused), answer
        return answer

    def refused(self, request):
        """The code, having made sure that nothing changed."""
        before = {number: runner.table for number, runner in self._server.tables.runners.items()}
        (answer,) = self.send(request)
        assert {number: runner.table for number, runner in self._server.tables.runners.items()} == before
        return answer.code

    def move(self):
        return self.ask(requests.Move(self.table.position, self.view.legal[0]))

    def ready(self):
        return self.ask(requests.Ready(self.table.position))

    def undo(self):
        return self.ask(requests.Undo(self.table.position))

    def vote(self, yes=True):
        return self.ask(requests.Vote(self.table.polls[0].id, yes))

    # The transport

    @staticmethod
    def _deliver(connection, data):
        while data:
            count = min(len(data), len(buffer := connection.get_buffer(-1)))
            buffer[:count], data = data[:count], data[count:]
            connection.buffer_updated(count)

    def write(self, data):
        for reply in map(decode_reply, self._frames.feed(data)):
            if not isinstance(reply, replies.Ping):
                self.take(reply)
            elif self.answers_pings:
                self._server.loop.call_soon(self._deliver, self._connection, encode(requests.Pong()))

    def take(self, reply):
        match reply:
            case replies.Joined():
                self.person, self.token = reply.person, reply.token
            case replies.State():
                self.state = reply
        self.heard.append(reply)

    def abort(self):
        if self.connected:
            self.connected = False
            self._server.loop.call_soon(self._connection.connection_lost, None)

    write_eof = abort

    def is_closing(self):
        return not self.connected

    def get_write_buffer_size(self):
        return 0

    def resume_reading(self):
        pass

    def get_extra_info(self, name):
        return {"peername": (self.address, 1), "sockname": (SERVER_ADDRESS, 1), "socket": Mock()}[name]


def on_turn(people):
    return next(person for person in people if person.view.legal)


def setup(**options):
    return Setup(rules=make_rules(options), pace="instant")
