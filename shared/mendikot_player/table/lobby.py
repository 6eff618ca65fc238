"""The lobby: the rules, the seats, and how others can join."""

from collections.abc import Sequence

from msgspec import Struct

from mendikot_protocol.replies import SeatInfo, TableInfo
from mendikot_shared.rules.position import team_of

from ..core.dialogs import Body
from ..core.input import Cue, Input
from ..core.profile import Preset
from ..core.session.people import FAR_AWAY, host_name, named_onlookers
from ..core.session.session import Session
from ..text import TeamName, Text, listed, msg, sentences
from . import house_rules
from .house_rules import level_name
from .seats import partners_of


class RuleRow(Struct, frozen=True):
    id: str  # the target of NEXT_VALUE, PREVIOUS_VALUE, CHOOSE_VALUE and TYPE_VALUE
    label: Text
    value: Text
    explanation: Text
    takes_digits: bool
    is_first: bool  # or else it is shown on request


class LobbySeat(Struct, frozen=True):
    name: str
    status: Text
    explanation: Text
    level: Text | None  # of a bot
    own: bool  # someone at this device sits here
    face: str


class Bystander(Struct, frozen=True):
    name: str
    face: str  # a watcher has none


class Lobby(Body, frozen=True):
    rules: tuple[RuleRow, ...]
    summary: Text  # the rules in one line
    seats: tuple[LobbySeat, ...]
    clockwise: bool  # the next seat is drawn to the left, not to the right
    onlookers: tuple[Bystander, ...]
    explanation: Text  # while no rule or seat has the focus
    crowding: Text | None  # for those who have found no seat
    waiting: Text | None  # in place of the start button, for all but the host
    start: Text  # on the start button
    can_choose: bool  # false for a watcher
    address: str | None  # None when other devices cannot join


def lobby_of(session: Session, table: TableInfo, input_: Input, private: bool) -> Lobby:
    own = session.profile.presets()
    return Lobby(
        rules=tuple(_rule(table, row, own) for row in house_rules.rows(table)),
        summary=house_rules.in_brief(table.rules),
        seats=tuple(_seat(session, table, number, input_) for number in range(len(table.seats))),
        clockwise=table.rules.is_clockwise,
        onlookers=tuple(Bystander(one.name, one.face) for one in named_onlookers(table)),
        explanation=crowding(table) or _how_it_starts(session, table, input_),
        crowding=crowding(table),
        waiting=None if session.host else msg("Waiting for {name}", name=host_name(table)),
        start=start_label(table),
        can_choose=not session.turns.me.watch,
        address=None if private else session.invitations[0],
    )


def crowding(table: TableInfo) -> Text | None:
    """What to tell people who found no seat."""
    if standing := [person.name for person in table.onlookers if not person.watching]:
        crowded = msg("No seat yet for {names}. {host} can seat everyone.")
        return crowded.fill(names=listed(standing), host=host_name(table))
    return None


def start_label(table: TableInfo) -> Text:
    return msg("Seat everyone") if crowding(table) else msg("Start the match")


def _how_it_starts(session: Session, table: TableInfo, input_: Input) -> Text:
    if not session.host:
        return msg("{name} will start the match when everyone is here.", name=host_name(table))
    return sentences(input_.cue(Cue.START), msg("Bots take the empty seats."))


def _rule(table: TableInfo, row: str, own: Sequence[Preset]) -> RuleRow:
    value = house_rules.setting(table, row, own)
    name, explanation = house_rules.value_name(row, value), house_rules.explanation(row, value)
    is_first = row in house_rules.FIRST_ROWS
    return RuleRow(row, house_rules.RULES[row].label, name, explanation, row == "length", is_first)


def _seat(session: Session, table: TableInfo, number: int, input_: Input) -> LobbySeat:
    seat = table.seats[number]
    partners = partners_of(table, number)
    side = msg(
        "This seat plays for {team:marked}, with {names}.", team=TeamName(team_of(number)), names=partners
    )
    level, skill = (
        level_name(seat.level) if seat.person is None else None,
        house_rules.BOT_LEVELS.get(seat.level),
    )
    # Translators: "The easy bot suits children and first games."
    bot = msg("The {level} bot {plays}.", level=level, plays=skill.meaning) if level and skill else None
    own, status = session.players.of(seat.person), _status(session, table, seat, input_)
    return LobbySeat(seat.name, status, sentences(side, bot), level, own is not None, seat.face)


def _status(session: Session, table: TableInfo, seat: SeatInfo, input_: Input) -> Text:
    if seat.person is None:
        return msg("{level} bot", level=level_name(seat.level))
    if session.players.of(seat.person) and session.turns.shared:
        return input_.cues[Cue.THIS_DEVICE]
    if session.players.of(seat.person):
        return msg("you")
    if seat.away is not None:
        return msg("away")
    if seat.far:
        return FAR_AWAY
    return msg("the host") if seat.person == table.host else msg("joined ✓")
