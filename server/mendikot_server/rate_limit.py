"""A rate limit that allows bursts."""

import time


class RateLimit:
    """A token bucket: it holds `burst` tokens, and gains `per_second`."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._left, self._counted = float(burst), time.monotonic()

    @property
    def is_full(self) -> bool:
        return self._top_up() >= self._burst

    def spend(self, tokens: int = 1) -> bool:
        if self._top_up() < tokens:
            return False
        self._left -= tokens
        return True

    def refund(self) -> None:
        self._left += 1

    def _top_up(self) -> float:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted) * self._per_second)
        self._counted = now
        return self._left


class RateLimits:
    """A limit for each address or person. Those that have filled up again take no memory."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._limits: dict[object, RateLimit] = {}

    def of(self, who: object) -> RateLimit:
        if who not in self._limits:
            self._limits = {known: left for known, left in self._limits.items() if not left.is_full}
            self._limits[who] = RateLimit(self._per_second, self._burst)
        return self._limits[who]
