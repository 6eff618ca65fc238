"""The curtain: whose hand may show on a shared device."""

from typing import NamedTuple

GUARD_SECONDS = 0.3  # so that a doubled key press cannot lift it
CLICK_GUARD_SECONDS = 1.5  # the curtain falls under the pointer that just played, and people click thrice


class Turn(NamedTuple):
    """One person's go, which lasts until a card is played or taken back."""

    seat: int
    round: tuple[int, int]  # the match and the round's number
    played: int | None  # None for a look at the cards out of turn


class Curtain:
    def __init__(self) -> None:
        self.turn: Turn | None = None  # of someone at this device
        self.lifted = False
        self.last_seat: int | None = None  # who last had the device
        self._since = 0.0

    def follow(self, turn: Turn | None, now: float) -> None:
        """The curtain falls whenever the turn changes."""
        if turn != self.turn:
            self.turn, self.lifted, self._since = turn, False, now

    def guard(self, by_click: bool) -> float:
        changes_hands = self.turn is not None and self.last_seat not in (None, self.turn.seat)
        return CLICK_GUARD_SECONDS if by_click and changes_hands else GUARD_SECONDS

    def guard_left(self, now: float, by_click: bool = False) -> float:
        return max(0.0, self._since + self.guard(by_click) - now)

    def lift(self, now: float, by_click: bool = False) -> None:
        if self.turn and not self.guard_left(now, by_click):
            self.lifted, self.last_seat = True, self.turn.seat
