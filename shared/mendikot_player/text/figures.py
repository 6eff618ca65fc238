"""Rounding figures as people do. Python's own rounding takes 62.5 down to 62, and 37.5 up to 38."""

from math import copysign, floor

_SLACK = 1e-9  # a half that was worked out in binary may fall just short of one


def rounded(number: float, places: int = 0) -> float:
    """A half goes away from zero. A whole result is an int, and so is written with no point."""
    scale: int = 10**places
    result = copysign(floor(abs(number) * scale + 0.5 + _SLACK), number) / scale
    return int(result) if result.is_integer() else result
