"""Who may come in: from where, how many, the password, the owner's key and the seat code."""

import hmac
import secrets
import unicodedata
from collections import Counter
from collections.abc import Callable

from mendikot_protocol import limits
from mendikot_protocol.errors import Code, ProtocolError, RefusalError
from mendikot_protocol.people import key_digest
from mendikot_shared.rules.notation import ascii_digits

from ..rate_limit import RateLimits
from .addresses import is_at_home
from .peer import Peer


class Admission:
    def __init__(
        self,
        password: str | None = None,
        show_code: Callable[[str], None] = lambda _: None,
        key: str | None = None,
    ) -> None:
        self.peers: set[Peer] = set()
        self.seat_code = _new_code()
        self.had_visitor = False  # whether anyone has connected from another machine
        self._password, self._show_code = password, show_code
        self._from_address: Counter[str] = Counter()
        self._guesses = RateLimits(limits.GUESSES_PER_MINUTE / 60, limits.GUESS_BURST)
        self._newcomers = RateLimits(limits.NEWCOMERS_PER_HOUR / 3600, limits.NEWCOMER_BURST)
        self._key, self.key_digest = key, key_digest(key) if key else None
        self._shut = False

    @property
    def has_password(self) -> bool:
        return bool(self._password)

    def enter(self, peer: Peer) -> None:
        if self._shut:
            raise ProtocolError(Code.STOPPING)
        if not is_at_home(peer.address):
            raise ProtocolError(Code.OUTSIDE)
        crowded = self._from_address[peer.address] >= limits.MAX_CONNECTIONS_PER_ADDRESS
        if len(self.peers) >= limits.MAX_CONNECTIONS or (crowded and not peer.local):
            raise ProtocolError(Code.SERVER_FULL)
        self.peers.add(peer)
        self.had_visitor |= not peer.local
        self._from_address[peer.address] += 1

    def exit(self, peer: Peer) -> None:
        self.peers.discard(peer)
        self._from_address[peer.address] -= 1
        if not self._from_address[peer.address]:
            del self._from_address[peer.address]

    def shut(self) -> None:
        self._shut = True
        for peer in self.peers:
            peer.close(Code.STOPPING)

    def count_newcomer(self, peer: Peer) -> None:
        """The roster is for good, so one address cannot fill it."""
        if not (peer.local or self._newcomers.of(peer.address).spend()):
            raise RefusalError(Code.SLOW_DOWN)

    def is_owners(self, key: str | None) -> bool:
        return bool(key and self._key and hmac.compare_digest(_bytes(key), _bytes(self._key)))

    def check_password(self, peer: Peer, given: str | None, person: int | None) -> None:
        """A person known by their token has guesses of their own, which nobody else can use up."""
        guesser = peer.address if person is None else person
        if self._password and not (given and self._matches(guesser, given, self._password)):
            raise ProtocolError(Code.WRONG_PASSWORD)

    def check_code(self, peer: Peer, given: str) -> None:
        typed = ascii_digits("".join(filter(str.isalnum, given)))
        if not self._matches(peer.address, typed, self.seat_code):
            raise RefusalError(Code.WRONG_CODE)

    def renew_code(self) -> None:
        """Replace the seat code, since each is good for one seat only."""
        self.seat_code = _new_code()
        self._show_code(self.seat_code)

    def _matches(self, guesser: str | int, given: str, secret: str) -> bool:
        guesses = self._guesses.of(guesser)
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
