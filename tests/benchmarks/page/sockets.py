"""Phones as bare WebSockets. They do as little as they can while a move is being timed."""

import json
import select
import socket

from tests.benchmarks.server.players import Foursome

_HANDSHAKE = (
    "GET /socket HTTP/1.1\r\nHost: {host}\r\nOrigin: http://{host}\r\n"
    "Upgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)
_FRAME = b'm{"type":"Frame"'


def masked(line):
    """A short text frame, with a mask that changes nothing."""
    data = line.encode()
    return bytes([0x81, 0x80 | len(data), 0, 0, 0, 0]) + data


class PhoneSocket:
    def __init__(self, port, source="127.0.0.1"):
        self.socket = socket.create_connection(("127.0.0.1", port), source_address=(source, 0))
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.socket.sendall(_HANDSHAKE.format(host=f"127.0.0.1:{port}").encode())
        self.states, self.body, self._buffer = 0, b"", b""  # how many frames have come, and the last
        while not self._buffer.endswith(b"\r\n\r\n"):
            self._buffer += self.socket.recv(1)
        self._buffer = b""

    @property
    def screen(self):
        return json.loads(self.body[1:])["screen"]

    @property
    def table(self):
        return self.screen["scene"].get("body") or {}

    def request(self, action, typed=""):
        place = {"layer": self.screen["layer"], "position": self.table.get("front", {}).get("position", -1)}
        return masked("m" + json.dumps({"type": "Do", "action": action, "typed": typed} | place))

    def read(self):
        if not (data := self.socket.recv(65536)):
            raise ConnectionError("the server has gone")
        buffer = self._buffer + data
        while len(buffer) >= 2 and len(buffer) >= (start := {126: 4, 127: 10}.get(buffer[1], 2)):
            size = int.from_bytes(buffer[2:start], "big") if start > 2 else buffer[1]
            if len(buffer) < start + size:
                break
            line, buffer = buffer[start : start + size], buffer[start + size :]
            if line.startswith(_FRAME):
                self.states, self.body = self.states + 1, line
            elif line == b"?":
                self.socket.sendall(masked("!"))
            elif line.startswith(b"v"):
                self.socket.sendall(masked(line.decode()) + masked('m{"type": "Open"}'))
        self._buffer = buffer

    def catch_up(self):
        while select.select([self.socket], [], [], 0)[0]:
            self.read()

    def wait(self, condition):
        while not (self.states and condition()):
            self.read()

    def do(self, action, typed=""):
        self.socket.sendall(self.request(action, typed))

    def join(self, name):
        self.wait(lambda: True)
        self.do("join", name)
        self.wait(lambda: self.screen["scene"]["type"] == "TableScene")
        return self

    def answer(self):
        """The request that plays a card or goes on, if either is wanted, and whether it is a card."""
        if first := self.table.get("front", {}).get("first"):
            return self.request(f"move:{first}"), True
        main = next((offer["id"] for offer in self.screen["scene"]["offers"] if offer.get("main")), None)
        return main and (self.request(main), False)


class PhoneFoursome(Foursome):
    """A move is done when all four have a frame that was made after it."""

    def _next(self):
        while True:
            # Frames that only a clock or a fetch brought must not be counted as the move's.
            while select.select([client.socket for client in self.clients], [], [], 0.002)[0]:
                for client in self.clients:
                    client.catch_up()
            for client in self.clients:
                if (answer := client.answer()) and answer[1]:
                    return client, *answer
            for client in self.clients:
                if answer := client.answer():
                    client.socket.sendall(answer[0])
