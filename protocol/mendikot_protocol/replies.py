"""What a server may send. Words that may gain values later (codes, kinds, levels) are plain strings."""

from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from mendikot_shared.rules.options import Rules
from mendikot_shared.rules.record import RoundRecord
from mendikot_shared.rules.scoring import Result
from mendikot_shared.rules.view import View

from .evening import BoardSeat, BoardTable, EntrantInfo, EveningResult, EveningSummary, Placing, Plan
from .invitations import InvitationInfo
from .limits import MAX_CHAT_LENGTH, MAX_LINK_LENGTH
from .message import Message, Natural, SeatNumber, Word
from .people import DeviceInfo, FamilyEntry, Name, PersonInfo, RosterEntry, Timestamp, Waiting
from .real_cards import Scores
from .season import Earned, NightInfo, OnTelevision, SeasonInfo, SeasonRow

Phase: TypeAlias = Literal["lobby", "playing", "round_over", "match_over"]
Team: TypeAlias = Annotated[int, Meta(ge=0, le=1)]


class SeatInfo(Struct, frozen=True):
    name: Name
    person: Natural | None
    level: Word
    away: Natural | None
    stand_in: bool
    ready: bool
    coached: bool = False
    face: Word = ""
    far: bool = False


class Onlooker(Struct, frozen=True):
    name: Name
    person: Natural
    watching: bool
    face: Word = ""


class PollInfo(Struct, frozen=True):
    id: Natural
    kind: Word
    person: Natural
    name: Name
    seat: SeatNumber
    voters: tuple[Natural, ...]
    seconds: Natural
    same_as: PersonInfo | None = None
    about: Name | None = None
    own: bool = False


class PauseInfo(Struct, frozen=True):
    by: Name | None


class MatchInfo(Struct, frozen=True):
    id: Natural
    round: Natural
    score: tuple[Natural, Natural]
    run: tuple[Natural, Natural]
    seconds_left: Natural | None
    running: bool
    waited: Natural
    decided: bool
    result: Result | None
    winner: Team | None


class PolicyInfo(Struct, frozen=True):
    deals: Natural
    duplicate: bool


class TableInfo(Struct, frozen=True):
    id: Natural
    phase: Phase
    position: Natural
    rules: Rules
    pace: Word
    hints: bool
    host: Natural | None
    seats: tuple[SeatInfo, ...]
    onlookers: tuple[Onlooker, ...]
    pause: PauseInfo | None
    polls: tuple[PollInfo, ...]
    match: MatchInfo | None
    policy: PolicyInfo | None = None
    private: Word | None = None

    @property
    def played_out(self) -> bool:
        """Whether the last of a policy's deals is over. If the score is level, the phase is round_over."""
        match, policy = self.match, self.policy
        return bool(policy and match and match.result and match.round >= policy.deals)


class Event(Struct, frozen=True, omit_defaults=True):
    kind: Word
    seat: SeatNumber | None = None
    name: Name | None = None
    move: Word | None = None
    moves: tuple[Word, ...] = ()
    options: tuple[Word, ...] = ()
    by: tuple[Name, ...] = ()
    elsewhere: bool = False  # whoever has left is at another table


class TableSummary(Struct, frozen=True):
    id: Natural
    name: Name
    phase: Phase
    rules: Rules
    seated: Natural
    present: Natural
    round: Natural
    score: tuple[Natural, Natural]
    watching: Natural = 0  # of those present
    evening: EveningSummary | None = None


class Mover(Struct, frozen=True, omit_defaults=True):
    seat: SeatNumber
    kind: Word
    name: Name
    person: Natural | None = None
    level: Word | None = None
    moves: tuple[Natural, ...] = ()
    hints: tuple[Natural, ...] = ()
    undos: tuple[Natural, ...] = ()


class FinishedRound(Struct, frozen=True):
    record: RoundRecord
    result: Result
    movers: tuple[Mover, ...] = ()
    counts_for: tuple[tuple[Natural, ...], ...] = ()


class Standing(Struct, frozen=True):
    name: Name
    bot: bool
    games: Natural = 0
    rounds: Natural = 0
    mendikots: Natural = 0
    whitewashes: Natural = 0
    games_played: Natural = 0
    rounds_played: Natural = 0
    rank: Natural | None = None
    person: Natural | None = None
    aliases: tuple[PersonInfo, ...] = ()
    face: Word = ""


class Why(Struct, frozen=True):
    code: Word
    values: dict[Word, Word | int]


class Reply(Message, frozen=True):
    pass


class Welcome(Reply, frozen=True):
    version: Natural
    server: Word
    password: bool
    tables: tuple[TableSummary, ...]
    page: bool = False
    key_digest: Word | None = None


class Proof(Reply, frozen=True):
    proof: Word


class Joined(Reply, frozen=True):
    person: Natural
    token: Word
    addresses: tuple[Word, ...]
    join_key: Word | None = None


class You(Reply, frozen=True):
    name: Name
    face: Word
    owner: bool = False
    waiting: Waiting | None = None
    new_devices: tuple[DeviceInfo, ...] = ()
    joined_with: Name | None = None
    newcomer: bool = False
    asked: PollInfo | None = None


class Roster(Reply, frozen=True):
    people: tuple[RosterEntry, ...]
    you: Natural | None = None
    guest: bool = False
    owner: bool = False
    invited: Natural | None = None


class Family(Reply, frozen=True):
    people: tuple[FamilyEntry, ...]
    waiting: tuple[Waiting, ...]
    invited: tuple[Natural, ...] = ()  # those whom an invitation would let in on a new device


class Invitations(Reply, frozen=True):
    door: Word
    url: Word | None
    invitations: tuple[InvitationInfo, ...]
    people: tuple[RosterEntry, ...]
    agreed: bool = False
    moved: bool = False


class Addresses(Reply, frozen=True):
    addresses: tuple[Word, ...]
    join_key: Word | None = None


class Call(Reply, frozen=True):
    link: Annotated[str, Meta(max_length=MAX_LINK_LENGTH)] | None


class Tables(Reply, frozen=True):
    tables: tuple[TableSummary, ...]
    yours: Natural | None


class State(Reply, frozen=True):
    table: TableInfo
    seat: SeatNumber | None
    view: View | None
    events: tuple[Event, ...]


class Said(Reply, frozen=True):
    person: Natural
    name: Name
    text: Annotated[str, Meta(max_length=MAX_CHAT_LENGTH)]
    phrase: Word | None = None


class Reacted(Reply, frozen=True):
    reaction: Word
    name: Name
    seat: SeatNumber | None = None
    person: Natural | None = None  # None for a bot


class Hint(Reply, frozen=True):
    position: Natural
    move: Word
    reason: Word
    values: dict[Word, Word | int]
    why: Why | None = None


class Coaching(Reply, frozen=True):
    position: Natural
    warnings: dict[Word, Why]
    praise: dict[Word, Why]


class Rounds(Reply, frozen=True):
    match: Natural
    start: Natural
    rounds: tuple[FinishedRound, ...]


class Standings(Reply, frozen=True):
    since: Timestamp
    games: Natural
    rows: tuple[Standing, ...]
    evenings: tuple[EveningResult, ...] = ()

    @property
    def main_evening(self) -> EveningResult | None:
        """The evening that stands for the night. Of several, it is the one in which most was played."""
        latest_first = reversed(self.evenings)
        return max(latest_first, key=lambda one: sum(row.deals for row in one.ranking), default=None)


class Seasons(Reply, frozen=True):
    seasons: tuple[SeasonInfo, ...]
    tonight: Natural | None = None
    on_television: OnTelevision | None = None
    revision: Natural = 0


class Season(Reply, frozen=True):
    season: SeasonInfo
    nights: Natural
    rows: tuple[SeasonRow, ...]
    you: Natural | None = None


class Nights(Reply, frozen=True):
    nights: tuple[NightInfo, ...]
    more: bool = False


class Night(Reply, frozen=True):
    standings: Standings
    season: Natural | None = None
    earned: tuple[Earned, ...] = ()
    you: Natural | None = None


class Board(Reply, frozen=True):
    phase: Word
    plan: Plan
    room: Natural
    organiser: Natural | None = None
    people: tuple[EntrantInfo, ...] = ()
    counted: tuple[Natural, ...] = ()
    tables: tuple[BoardTable, ...] = ()
    upcoming: tuple[BoardTable, ...] = ()
    seconds: Natural | None = None
    ranking: tuple[Placing, ...] = ()
    paused: bool = False
    announcement: Annotated[str, Meta(max_length=MAX_CHAT_LENGTH)] | None = None
    sitting_out: tuple[BoardSeat, ...] = ()


class ScoreSheet(Reply, frozen=True):
    table: Natural
    scores: Scores | None


class GameTables(Reply, frozen=True):
    game: Natural
    games: Natural
    rules: Rules
    tables: tuple[BoardTable, ...]


class TablePlay(Struct, frozen=True):
    round: FinishedRound
    won: tuple[Natural, Natural]


class DealPlays(Reply, frozen=True):
    game: Natural
    deal: Natural
    rules: Rules
    tables: tuple[TablePlay, ...]


class Refused(Reply, frozen=True):
    code: Word
    request: Word
    person: Natural | None = None


class Ping(Reply, frozen=True):
    pass


class Bye(Reply, frozen=True):
    code: Word
    version: Natural
