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

    def spend(self) -> bool:
        if self._top_up() < 1:
            return False
        self._left -= 1
        return True

    def refund(self) -> None:
        self._left += 1

    def _top_up(self) -> float:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._counted) * self._per_second)
        self._counted = now
        return self._left
