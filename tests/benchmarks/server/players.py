"""Clients for the benchmarks. They do as little as they can while a move is being timed."""

import select
import socket
import subprocess
import sys
from contextlib import contextmanager
from itertools import cycle
from pathlib import Path
from time import perf_counter

import msgpack

from mendikot_protocol import VERSION, limits
from mendikot_protocol.framing import FrameReader, frame

_STATE = msgpack.packb("type") + msgpack.packb("state")


def packed(kind, **fields):
    return frame(msgpack.packb({"type": kind, **fields}))


class Client:
    def __init__(self, port):
        self.socket = socket.create_connection(("127.0.0.1", port))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.states, self.body, self.token = 0, b"", None  # how many have come, and the last
        self._frames = FrameReader(limits.MAX_REPLY_BYTES)

    @property
    def state(self):
        return msgpack.unpackb(self.body)

    def send(self, kind, **fields):
        self.socket.sendall(packed(kind, **fields))

    def read(self):
        if not (data := self.socket.recv(65536)):
            raise ConnectionError("the server has gone")
        for body in self._frames.feed(data):
            if body.startswith(_STATE, 1):
                self.states, self.body = self.states + 1, body
                continue
            message = msgpack.unpackb(body)
            assert message["type"] != "bye", message
            self.token = message.get("token", self.token)
            if message["type"] == "ping":
                self.send("pong")

    def catch_up(self):
        poll = select.poll()
        poll.register(self.socket, select.POLLIN)
        while poll.poll(0):
            self.read()

    def wait(self, condition=lambda _: True):
        while not (self.states and condition(self.state)):
            self.read()
        return self.state

    def join(self, table=None, token=None):
        self.send("hello", version=VERSION)
        self.send("join", name="Player", table=table, token=token)
        self.wait()
        return self

    def start_alone(self):
        self.send("start")
        self.wait(lambda state: state["view"])
        return self

    def answer(self):
        """The request that plays the first legal move, or goes on after a round, if either is wanted."""
        state = self.state
        if legal := state["view"]["legal"]:
            return packed("move", position=state["table"]["position"], move=legal[0])
        if state["view"]["to_move"] is None and not state["table"]["seats"][state["seat"]]["ready"]:
            return packed("ready", position=state["table"]["position"])
        return None


def at_a_new_table(port, via):
    """`via` is any table that someone is at, if there is one."""
    client = Client(port).join(via)
    if via:
        client.send("open_table")
        client.wait(lambda state: state["table"]["id"] != via)
    return client


class Foursome:
    """Four clients at one table. A move is done when all four have the frame that follows it."""

    def __init__(self, clients):
        self.clients, self.seconds, self.sizes = clients, [], []
        self.awaited = {}

    def send(self, due=None):
        mover, request, self._timed = self._next()
        self.awaited = {client: client.states + 1 for client in self.clients}
        self._sent = due or perf_counter()
        mover.socket.sendall(request)

    def read(self, client):
        client.read()
        if client in self.awaited and client.states >= self.awaited[client]:
            del self.awaited[client]
            if not self.awaited and self._timed:
                self.seconds.append(perf_counter() - self._sent)
                self.sizes.append([len(client.body) for client in self.clients])

    def play(self, moves):
        goal = len(self.seconds) + moves
        while len(self.seconds) < goal:
            self.send()
            while self.awaited:
                self.read(next(iter(self.awaited)))


class RealFoursome(Foursome):
    @classmethod
    def seated(cls, port, via=None):
        """At a match that is never won, so that it can be as long as a benchmark likes."""
        host = at_a_new_table(port, via)
        clients = [host, *(Client(port).join(host.state["table"]["id"]) for _ in range(3))]
        host.send("set_rules", rules={"minutes": 1440})
        host.send("start")
        for client in clients:
            client.wait(lambda state: state["view"])
        return cls(clients)

    @property
    def table(self):
        return self.clients[0].state["table"]

    def _next(self):
        state = self.clients[0].state
        seat = state["view"]["to_move"]
        if playing := seat is not None:
            return self.clients[seat], self.clients[seat].answer(), playing
        client = self.clients[[seat["ready"] for seat in state["table"]["seats"]].index(False)]
        return client, client.answer(), playing


class RelayFoursome(Foursome):
    """It asks for frames of the sizes that a real table was sent."""

    def __init__(self, port, table, sizes):
        super().__init__([Client(port) for _ in range(4)])
        self._sizes, self._movers = iter(sizes), cycle(self.clients)
        for client in self.clients:
            client.send("join", table=table)
            client.wait()

    def _next(self):
        return next(self._movers), packed("move", move="AS", sizes=next(self._sizes)), True


@contextmanager
def relay(folder):
    """The baseline's process, with its `port`."""
    command = [sys.executable, Path(__file__).with_name("relay.py"), Path(folder) / "relay.sqlite"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            process.port = int(process.stdout.readline())
            yield process
        finally:
            process.kill()
