"""What a client may send."""

from typing import Any, Literal

from mendikot_shared.rules.real_cards import Taken

from .evening import Plan
from .message import Message, Natural, SeatNumber, Word
from .people import Timestamp
from .season import Best, OnTelevision


class Request(Message, frozen=True):
    pass


# Arriving and leaving


class Hello(Request, frozen=True):
    version: Natural
    oldest: Natural | None = None


class Prove(Request, frozen=True):
    device: Natural
    nonce: Word


class Join(Request, frozen=True):
    name: str
    token: Word | None = None
    password: str | None = None
    watch: bool = False
    table: Natural | None = None
    client: Word | None = None
    replace: bool = True
    unique_name: bool = False
    same_as: Natural | None = None
    updates: bool = False
    key: Word | None = None
    sit: bool = True


class Pong(Request, frozen=True):
    pass


class Sleep(Request, frozen=True):
    on: bool


class Leave(Request, frozen=True):
    pass


class ListTables(Request, frozen=True):
    pass


class OpenTable(Request, frozen=True):
    pass


class GoTo(Request, frozen=True):
    table: Natural


class OpenPrivate(Request, frozen=True):
    purpose: Word
    about: Word = ""
    fresh: bool = False


# In the lobby


class Sit(Request, frozen=True):
    seat: SeatNumber


class Swap(Request, frozen=True):
    seat: SeatNumber
    other: SeatNumber


class MixPartners(Request, frozen=True):
    how: Literal["shuffle", "rotate"]


class Remove(Request, frozen=True):
    person: Natural
    keep_out: bool = False


class SetRules(Request, frozen=True):
    rules: dict[str, Any]


class SetTable(Request, frozen=True):
    pace: Word | None = None
    hints: bool | None = None


class SetBot(Request, frozen=True):
    seat: SeatNumber
    level: Word


class SpreadOut(Request, frozen=True):
    pass


class Start(Request, frozen=True):
    pass


# In a match


class Move(Request, frozen=True):
    position: Natural
    move: Word


class Ready(Request, frozen=True):
    position: Natural


class Finish(Request, frozen=True):
    position: Natural


class Undo(Request, frozen=True):
    position: Natural


class GetHint(Request, frozen=True):
    position: Natural


class SetCoach(Request, frozen=True):
    on: bool


class GetCoaching(Request, frozen=True):
    position: Natural


class Vote(Request, frozen=True):
    poll: Natural
    yes: bool


class Withdraw(Request, frozen=True):
    poll: Natural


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
    phrase: Word | None = None


class React(Request, frozen=True):
    reaction: Word


class GetRounds(Request, frozen=True):
    start: Natural = 0


class GetStandings(Request, frozen=True):
    pass


# Who is who


class GetRoster(Request, frozen=True):
    token: Word | None = None
    password: str | None = None
    key: Word | None = None


class SetFace(Request, frozen=True):
    face: Word


class ConfirmDevice(Request, frozen=True):
    device: Natural
    yes: bool


class Identify(Request, frozen=True):
    same_as: Natural
    code: Word | None = None


# For the owner


class GetFamily(Request, frozen=True):
    pass


class TakeCharge(Request, frozen=True):
    pass


class LetIn(Request, frozen=True):
    pass


class LetBack(Request, frozen=True):
    person: Natural


class Rename(Request, frozen=True):
    person: Natural
    name: str


class RemoveDevice(Request, frozen=True):
    device: Natural


class Forget(Request, frozen=True):
    person: Natural


class PinCall(Request, frozen=True):
    link: str | None


class Merge(Request, frozen=True):
    person: Natural
    into: Natural


class Part(Request, frozen=True):
    person: Natural


class GetInvitations(Request, frozen=True):
    pass


class Invite(Request, frozen=True):
    person: Natural | None = None
    name: str | None = None


class WithdrawInvitation(Request, frozen=True):
    key: Word


class Share(Request, frozen=True):
    on: bool


# Real cards


class EnterRound(Request, frozen=True):
    game: Natural
    table: Natural
    round: Natural
    taken: Taken


class CorrectRound(Request, frozen=True):
    game: Natural
    table: Natural
    round: Natural
    taken: Taken | None
    evening: Natural | None = None


class StartGame(Request, frozen=True):
    game: Natural


class StopTable(Request, frozen=True):
    game: Natural
    table: Natural


class GetGame(Request, frozen=True):
    game: Natural
    evening: Natural | None = None


class SetPlaying(Request, frozen=True):
    on: bool


class KeepScore(Request, frozen=True):
    names: tuple[str, ...]


class SetDealer(Request, frozen=True):
    seat: SeatNumber


class StopScoring(Request, frozen=True):
    pass


# An evening


class PlanEvening(Request, frozen=True):
    plan: Plan


class EnterPeople(Request, frozen=True):
    people: tuple[Natural, ...] = ()
    names: tuple[str, ...] = ()


class ChoosePartner(Request, frozen=True):
    person: Natural | None
    of: Natural | None = None


class PauseEvening(Request, frozen=True):
    on: bool


class Announce(Request, frozen=True):
    text: str


class HurryTable(Request, frozen=True):
    table: Natural


class EndEvening(Request, frozen=True):
    phase: Word


class GetDeal(Request, frozen=True):
    game: Natural
    deal: Natural


# Seasons and past nights


class GetSeasons(Request, frozen=True):
    pass


class GetSeason(Request, frozen=True):
    season: Natural


class GetNights(Request, frozen=True):
    before: Timestamp | None = None


class GetNight(Request, frozen=True):
    since: Timestamp


class ShowOnTelevision(Request, frozen=True):
    what: OnTelevision | None


class BeginSeason(Request, frozen=True):
    name: str


class RenameSeason(Request, frozen=True):
    season: Natural
    name: str


class SetBest(Request, frozen=True):
    season: Natural
    best: Best | None


class SetSeasonOpen(Request, frozen=True):
    season: Natural
    on: bool


class CountNights(Request, frozen=True):
    nights: tuple[Timestamp, ...]
    season: Natural | None


class CountTonight(Request, frozen=True):
    on: bool
