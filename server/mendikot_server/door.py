"""Who may come in: the number of connections, the password, and the code that vouches for a seat."""

import hmac
import secrets
import unicodedata
from collections import Counter
from collections.abc import Callable

from mendikot_protocol import limits
from mendikot_protocol.errors import Code, ProtocolError, RefusalError

from .allowance import Allowance
from .connection import Connection


class Door:
    def __init__(self, password: str | None, show_code: Callable[[str], None]) -> None:
        self.connections: set[Connection] = set()
        self.code = _new_code()
        self.had_visitor = False  # from another machine
        self._password, self._show_code = password, show_code
        self._from_address: Counter[str] = Counter()
        self._guesses: dict[str, Allowance] = {}  # by address
        self._shut = False

    @property
    def has_password(self) -> bool:
        return bool(self._password)

    def enter(self, connection: Connection) -> None:
        if self._shut:
            raise ProtocolError(Code.STOPPING)
        crowded = self._from_address[connection.address] >= limits.MAX_CONNECTIONS_PER_ADDRESS
        if len(self.connections) >= limits.MAX_CONNECTIONS or (crowded and not connection.local):
            raise ProtocolError(Code.SERVER_FULL)
        self.connections.add(connection)
        self.had_visitor |= not connection.local
        self._from_address[connection.address] += 1

    def exit(self, connection: Connection) -> None:
        self.connections.discard(connection)
        self._from_address[connection.address] -= 1
        if not self._from_address[connection.address]:
            del self._from_address[connection.address]

    def shut(self) -> None:
        self._shut = True
        for connection in self.connections:
            connection.close(Code.STOPPING)

    def check_password(self, connection: Connection, given: str | None) -> None:
        if self._password and not (given and self._matches(connection, given, self._password)):
            raise ProtocolError(Code.WRONG_PASSWORD)

    def check_code(self, connection: Connection, given: str) -> None:
        if not self._matches(connection, "".join(filter(str.isalnum, given)), self.code):
            raise RefusalError(Code.WRONG_CODE)

    def renew_code(self) -> None:
        """A code opens one seat."""
        self.code = _new_code()
        self._show_code(self.code)

    def _matches(self, connection: Connection, given: str, secret: str) -> bool:
        self._guesses = {address: left for address, left in self._guesses.items() if not left.is_whole}
        guesses = self._guesses.setdefault(
            connection.address, Allowance(limits.GUESSES_PER_MINUTE / 60, limits.GUESS_BURST)
        )
        if not guesses.spend():
            raise RefusalError(Code.SLOW_DOWN)
        right = hmac.compare_digest(_bytes(given), _bytes(secret))
        if right:
            guesses.refund()
        return right


def _bytes(text: str) -> bytes:
    return unicodedata.normalize("NFKC", text).strip().encode(errors="replace")


def _new_code() -> str:
    return f"{secrets.randbelow(10**6):06}"
