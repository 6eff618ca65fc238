"""The share of the server's time that strangers may have. Each new connection and each request costs one."""

from ..rate_limit import RateLimit, RateLimits

# Serving one takes about half a millisecond, and a first visit takes about a hundred.
PER_SECOND, BURST = 300, 1000
PER_ADDRESS_PER_SECOND, PER_ADDRESS_BURST = 30, 400
MAX_GUESTS = 1000  # addresses that are remembered


class Budget:
    """An address from which someone has been let in is no stranger's, so a flood does not keep it out."""

    def __init__(self) -> None:
        self._all, self._each = (
            RateLimit(PER_SECOND, BURST),
            RateLimits(PER_ADDRESS_PER_SECOND, PER_ADDRESS_BURST),
        )
        self._guests: dict[str, None] = {}  # the latest comes last

    def spend(self, address: str) -> bool:
        if address in self._guests:
            return True
        if not self._all.spend():
            return False
        if not (is_within := self._each.of(address).spend()):
            self._all.refund()  # so that one address cannot use up the others' share
        return is_within

    def exempt(self, address: str) -> None:
        self._guests.pop(address, None)
        self._guests[address] = None
        if len(self._guests) > MAX_GUESTS:
            del self._guests[next(iter(self._guests))]
