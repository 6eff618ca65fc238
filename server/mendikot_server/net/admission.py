"""Who may come in: from where, how many, the password, the owner's key and the seat code."""

import base64
import hmac
import secrets
import unicodedata
from collections import Counter
from collections.abc import Callable

from mendikot_command.networks import is_at_home
from mendikot_protocol import limits
from mendikot_protocol.errors import Code, ProtocolError, RefusalError
from mendikot_protocol.people import key_digest
from mendikot_shared.rules.notation import ascii_digits

from ..rate_limit import RateLimits
from .peer import Peer

JOIN_KEY_BYTES = 16  # any more would make the QR code too tall for a terminal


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
        self.password, self._show_code = password, show_code
        self._from_address: Counter[str] = Counter()
        self._far_count = 0
        self._guesses = RateLimits(limits.GUESSES_PER_MINUTE / 60, limits.GUESS_BURST)
        self._newcomers = RateLimits(limits.NEWCOMERS_PER_HOUR / 3600, limits.NEWCOMER_BURST)
        self.owner_key, self.key_digest = key, key_digest(key) if key else None
        self._salt = key or secrets.token_urlsafe(JOIN_KEY_BYTES)
        self._shut = False

    @property
    def has_password(self) -> bool:
        return bool(self.password)

    @property
    def join_key(self) -> str | None:
        """What a QR code carries in place of the password. It lasts for as long as the password does."""
        if not self.password:
            return None
        digest = hmac.digest(self._salt.encode(), _bytes(self.password), "sha256")
        return base64.urlsafe_b64encode(digest[:JOIN_KEY_BYTES]).decode().rstrip("=")

    def enter(self, peer: Peer) -> None:
        if self._shut:
            raise ProtocolError(Code.STOPPING)
        if not (peer.far or is_at_home(peer.address)):
            raise ProtocolError(Code.OUTSIDE)
        crowded = self._from_address[peer.address] >= limits.MAX_CONNECTIONS_PER_ADDRESS
        if self._is_full_for(peer) or (crowded and not peer.local):
            raise ProtocolError(Code.SERVER_FULL)
        self.peers.add(peer)
        self._far_count += peer.far
        self.had_visitor |= not (peer.local or peer.far)
        self._from_address[peer.address] += 1

    def exit(self, peer: Peer) -> None:
        self.peers.discard(peer)
        self._far_count -= peer.far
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
        return bool(key and self.owner_key and hmac.compare_digest(_bytes(key), _bytes(self.owner_key)))

    def check_password(self, peer: Peer, given: str | None, person: int | None) -> None:
        """A person known by their token has guesses of their own, which nobody else can use up."""
        if not self.password or (given and hmac.compare_digest(_bytes(given), _bytes(self.join_key or ""))):
            return  # a key is too long to guess, so it works even when the guesses are used up
        guesser = peer.address if person is None else person
        if not (given and self._matches(guesser, given, self.password)):
            raise ProtocolError(Code.WRONG_PASSWORD)

    def check_code(self, peer: Peer, given: str) -> None:
        typed = ascii_digits("".join(filter(str.isalnum, given)))
        if not self._matches(peer.address, typed, self.seat_code):
            raise RefusalError(Code.WRONG_CODE)

    def renew_code(self) -> None:
        """Replace the seat code, since each is good for one seat only."""
        self.seat_code = _new_code()
        self._show_code(self.seat_code)

    def _is_full_for(self, peer: Peer) -> bool:
        """Those who are far away have places of their own, so that they take none from those at home."""
        if peer.far:
            return self._far_count >= limits.MAX_FAR_CONNECTIONS
        return len(self.peers) - self._far_count >= limits.MAX_CONNECTIONS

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
