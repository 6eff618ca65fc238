"""What a client may send."""

from typing import Any, Literal

from .message import Count, Message, SeatNumber, Word


class Request(Message, frozen=True):
    pass


# Arriving and leaving


class Hello(Request, frozen=True):
    version: Count
    oldest: Count | None = None


class Join(Request, frozen=True):
    name: str
    token: Word | None = None
    password: str | None = None
    watch: bool = False
    table: Count | None = None
    client: Word | None = None
    replace: bool = True


class Pong(Request, frozen=True):
    pass


class Leave(Request, frozen=True):
    pass


class ListTables(Request, frozen=True):
    pass


class OpenTable(Request, frozen=True):
    pass


class GoTo(Request, frozen=True):
    table: Count


# In the lobby


class Sit(Request, frozen=True):
    seat: SeatNumber


class Swap(Request, frozen=True):
    seat: SeatNumber
    other: SeatNumber


class MixPartners(Request, frozen=True):
    how: Literal["shuffle", "rotate"]


class Remove(Request, frozen=True):
    person: Count


class SetRules(Request, frozen=True):
    rules: dict[str, Any]


class SetTable(Request, frozen=True):
    pace: Word | None = None
    hints: bool | None = None


class SetBot(Request, frozen=True):
    seat: SeatNumber
    level: Word


class Start(Request, frozen=True):
    pass


# In a match


class Move(Request, frozen=True):
    position: Count
    move: Word


class Ready(Request, frozen=True):
    position: Count


class Finish(Request, frozen=True):
    position: Count


class Undo(Request, frozen=True):
    position: Count


class GetHint(Request, frozen=True):
    position: Count


class Vote(Request, frozen=True):
    poll: Count
    yes: bool


class Pause(Request, frozen=True):
    on: bool


class StandIn(Request, frozen=True):
    seat: SeatNumber
    on: bool


class Claim(Request, frozen=True):
    seat: SeatNumber
    code: Word | None = None


class EndMatch(Request, frozen=True):
    pass


# At any time


class Chat(Request, frozen=True):
    text: str


class GetRounds(Request, frozen=True):
    start: Count = 0


class GetStandings(Request, frozen=True):
    pass
