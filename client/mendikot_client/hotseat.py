"""The curtain: whose hand may show at a shared keyboard."""

from typing import NamedTuple

GUARD_SECONDS = 0.3  # so that a doubled key press cannot lift it


class Turn(NamedTuple):
    """One person's go, which lasts until a card is played or taken back."""

    seat: int
    round: tuple[int, int]  # the match and the round's number
    played: int


class Curtain:
    def __init__(self) -> None:
        self.turn: Turn | None = None  # of someone at this keyboard
        self.lifted = False
        self.last_seat: int | None = None  # who last had the laptop
        self._since = 0.0

    def follow(self, turn: Turn | None, now: float) -> None:
        """It falls whenever the turn changes."""
        if turn != self.turn:
            self.turn, self.lifted, self._since = turn, False, now

    def guard_left(self, now: float) -> float:
        return max(0.0, self._since + GUARD_SECONDS - now)

    def lift(self, now: float) -> None:
        if self.turn and not self.guard_left(now):
            self.lifted, self.last_seat = True, self.turn.seat
