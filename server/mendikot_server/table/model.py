"""A table and its parts. All are immutable, so a refusal or a failed save leaves the old table as it was."""

from random import Random
from typing import Any, NamedTuple, Self

from msgspec import Struct
from msgspec.structs import replace

from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.events import MoverKind
from mendikot_protocol.replies import Event, PauseInfo, Phase
from mendikot_protocol.setup import Purpose
from mendikot_shared.rules import Deal, Result, Round, Rules, Tally

SERVER_PAUSE = PauseInfo(by=None)  # the server's own pause, of a match that was left a while ago


class Bot(NamedTuple):
    name: str
    face: str


# A table has these, by seat, unless another table or a person has their names or faces.
FIRST_BOTS = (
    Bot("Kiran", "sun"), Bot("Tara", "moon"), Bot("Mohan", "drum"), Bot("Leela", "butterfly"),
    Bot("Chintu", "rickshaw"), Bot("Gauri", "deer"), Bot("Bablu", "coconut"), Bot("Uma", "bee"),
)  # fmt: skip


class Policy(Struct, frozen=True):
    """One match of set deals, which may end level. The seats are reserved, and there is no host or lobby."""

    deals: tuple[Deal, ...]
    # Others play the same cards. So only those seated see the play, and nobody may undo or skip any of it.
    duplicate: bool = False


class Private(Struct, frozen=True):
    """A table of one person and bots. It is in no list, and nobody else can come to it."""

    holder: int  # the device that may return to it, or for a first try the person
    purpose: Purpose
    about: str = ""  # the deal's code, or the lesson's step


class Orders(NamedTuple):
    """What whoever opened a table asks of it just now. It is not saved, since they give it again."""

    held: bool = False  # the table is paused, and its players cannot lift that
    awaited: bool = False  # people elsewhere are waiting, so play goes on even with nobody here
    hurried: bool = False  # bots play every seat, without pauses


class Moment(NamedTuple):
    """The time and the source of randomness, passed in so that tests need no sleeps."""

    now: float
    rng: Random


class Member(Struct, frozen=True):
    """A person at the table, seated or not."""

    id: int
    name: str
    watching: bool = False  # came only to watch
    away_since: float | None = None
    client: str | None = None  # the same for people who share a keyboard
    coached: bool = False
    device: int | None = None  # the one that has their cards, if that is known
    asleep: bool = False  # their connection is only being kept
    face: str = ""  # a watcher has none
    far: bool = False  # they have come by the public address

    @property
    def present(self) -> bool:
        return self.away_since is None


class Seat(Struct, frozen=True):
    level: str  # of the bot that plays here when nobody does
    person: int | None = None
    stand_in: bool = False

    @property
    def bot_plays(self) -> bool:
        return self.person is None or self.stand_in


class Poll(Struct, frozen=True):
    """An undo that is waiting for the opponents' answers."""

    id: int
    person: int
    seat: int
    expires: float
    voters: tuple[int, ...] = ()  # who may still answer; it follows people as they come and go
    agreed: tuple[int, ...] = ()


class MadeBy(NamedTuple):
    """Who or what made one move."""

    seat: int
    kind: MoverKind
    person: int | None = None  # who made it, or for whom a bot stood in
    level: str | None = None  # of the bot


class Match(Struct, frozen=True, kw_only=True):
    """The current round and the tally before it. Earlier rounds are kept only in the journal."""

    id: int
    number: int
    round: Round
    movers: tuple[MadeBy, ...] = ()  # one for each of the round's moves
    before: Tally
    result: Result | None = None
    winner: int | None = None
    clock: float = 0  # seconds of play
    seen: tuple[tuple[int, int], ...] = ()  # (person or device, seat) for every hand shown this round
    ready: tuple[int, ...] = ()

    @property
    def tally(self) -> Tally:
        return self.result.tally if self.result else self.before


class Table(Struct, frozen=True, kw_only=True):
    id: int
    rules: Rules  # those chosen in the lobby; a match carries its own
    pace: str
    hints: bool = True
    policy: Policy | None = None
    private: Private | None = None
    orders: Orders = Orders()
    seats: tuple[Seat, ...]
    bots: tuple[Bot, ...] = FIRST_BOTS  # who plays in each seat that has no person
    members: tuple[Member, ...] = ()  # in order of arrival
    more_places: int = 0  # for members, beyond what any table has
    founder: int | None = None  # the host, whenever they are here
    deputy: int | None = None  # the host until now, who stays so while the founder is away
    match: Match | None = None
    pause: PauseInfo | None = None
    polls: tuple[Poll, ...] = ()
    asked_undo: tuple[int, ...] = ()  # who has already asked at this position
    base: int = 0  # `position` minus the number of moves in this round
    now: float = 0
    waiting_since: float = 0  # when the table began to wait for the current move
    events: tuple[Event, ...] = ()  # what the last change caused

    @property
    def phase(self) -> Phase:
        if self.match is None:
            return "lobby"
        if self.match.result is None:
            return "playing"
        return "round_over" if self.match.winner is None else "match_over"

    @property
    def unfinished(self) -> bool:
        return self.match is not None and self.match.winner is None and not self.played_out

    @property
    def played_out(self) -> bool:
        """Whether the last of a policy's deals is over."""
        match, policy = self.match, self.policy
        return bool(policy and match and match.result and match.number >= len(policy.deals))

    @property
    def duplicate(self) -> bool:
        return self.policy is not None and self.policy.duplicate

    @property
    def throwaway_match(self) -> int | None:
        """The ID of a private table's match, if it has nothing that a career or an export would show."""
        match, purpose = self.match, self.private.purpose if self.private else None
        if match is None or purpose is None:
            return None
        counts = purpose not in (Purpose.LESSON, Purpose.SECOND_TRY) and (match.result or match.number > 1)
        return None if counts else match.id

    @property
    def position(self) -> int:
        """A counter that grows with every deal, move and undo, by which a stale request is recognised."""
        return self.base + (len(self.match.round.moves) if self.match else 0)

    @property
    def rules_in_force(self) -> Rules:
        return self.match.round.rules if self.match else self.rules

    @property
    def running(self) -> bool:
        """Whether the clock runs and the bots play."""
        return self.unfinished and self.pause is None and (self.orders.awaited or self.has_player_present())

    @property
    def left_to_bots(self) -> bool:
        """Whether people elsewhere are waiting for a table at which no person is playing."""
        return self.orders.awaited and self.running and all(seat.bot_plays for seat in self.seats)

    @property
    def host(self) -> int | None:
        """Who runs the table: its founder, or while they are away whoever was first to take that on."""
        if self.policy:
            return None
        # A passer-by must not be able to end a match whose players have dropped out for a moment.
        guarded = self.unfinished and self.pause != SERVER_PAUSE
        seated = self.seated
        candidates = [
            (
                member.asleep and not guarded,
                member.id != self.founder,
                member.id != self.deputy,
                member.id not in seated,
                arrival,
                member.id,
            )
            for arrival, member in enumerate(self.members)
            if member.present
            and not member.watching
            and (member.id in seated or member.id == self.founder or not guarded)
        ]
        return min(candidates)[-1] if candidates else None

    @property
    def seated(self) -> set[int | None]:
        return {seat.person for seat in self.seats}

    def member(self, person: int | None) -> Member | None:
        for member in self.members:
            if member.id == person:
                return member
        return None

    def name_of(self, person: int) -> str:
        member = self.member(person)
        return member.name if member else ""

    def is_present(self, person: int | None) -> bool:
        member = self.member(person)
        return member is not None and member.present

    def seat_of(self, person: int) -> int | None:
        for number, seat in enumerate(self.seats):
            if seat.person == person:
                return number
        return None

    def has_hand(self, person: int) -> bool:
        """Whether a person has a seat in a round that is in play."""
        return self.phase == "playing" and person in self.seated

    def is_hand_elsewhere(self, person: int, device: int | None) -> bool:
        """Whether another device is known to have this person's hand."""
        member = self.member(person)
        return member is not None and self.has_hand(person) and member.device not in (None, device)

    def seat_name(self, number: int) -> str:
        member = self.member(self.seats[number].person)
        return member.name if member else self.bots[number].name

    def players_present(self) -> list[int]:
        seated = self.seated
        return [member.id for member in self.members if member.present and member.id in seated]

    def has_player_present(self) -> bool:
        return any(self.is_present(seat.person) for seat in self.seats)

    def shows_play_to(self, person: int) -> bool:
        return not self.duplicate or person in self.seated

    def but(self, **changes: Any) -> Self:
        """Return a copy with these fields changed."""
        return replace(self, **changes)

    def with_seat(self, number: int, **changes: Any) -> Self:
        seat = replace(self.seats[number], **changes)
        return self.but(seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def with_member(self, person: int, **changes: Any) -> Self:
        return self.but(members=tuple(replace(m, **changes) if m.id == person else m for m in self.members))

    def with_match(self, **changes: Any) -> Self:
        assert self.match
        return replace(self, match=replace(self.match, **changes))

    def with_events(self, *events: Event) -> Self:
        return replace(self, events=self.events + events)


def new_table(number: int, rules: Rules, level: str, pace: str) -> Table:
    return Table(id=number, rules=rules, pace=pace, seats=(Seat(level),) * rules.players)


def require(condition: object, code: Code) -> None:
    if not condition:
        raise RefusalError(code)
