"""The ordinary tables at which an evening is played: dealing them, and keeping them in step with it."""

from collections.abc import Container, Mapping, Sequence
from random import Random

from msgspec.structs import replace

from mendikot_protocol.evening import EveningPhase
from mendikot_protocol.events import EventKind
from mendikot_protocol.limits import STAND_IN_SECONDS
from mendikot_protocol.replies import Event, PauseInfo
from mendikot_shared.rules import shuffle

from ..table import seating
from ..table.model import Member, Orders, Policy, Seat, Table
from ..table.play import with_policy
from .model import SEATS, Evening, GameTable

RIVAL_LEVEL = "club"  # of the four bots that hold the same cards as a lone duplicate table


def upcoming_tables(
    evening: Evening,
    present: Mapping[int, Member],
    replaced: Container[int | None],
    faces: Mapping[int, str],
    now: float,
) -> list[Table]:
    """Make the tables of the game that has been drawn. They have no IDs or cards yet.

    A bot goes on standing in for the `replaced`, so that no table waits for them a second time.
    """
    tables = []
    for people in evening.upcoming or ():
        level = evening.level if any(people) else RIVAL_LEVEL
        table = Table(
            id=0,
            rules=evening.rules,
            pace=evening.pace,
            hints=evening.plan.hints,
            seats=tuple(Seat(level, person, stand_in=person in replaced) for person in people),
            members=tuple(_member(evening, person, present, faces, now) for person in people if person),
            now=now,
        )
        tables.append(table)
    return tables


def deal_game(evening: Evening, tables: Sequence[Table], rng: Random) -> list[Table]:
    shared = _policy(evening, rng)
    return [with_policy(one, shared if shared.duplicate else _policy(evening, rng), rng) for one in tables]


def steered(
    table: Table, evening: Evening, own: GameTable, present: Mapping[int, Member], faces: Mapping[int, str]
) -> Table:
    """Return the table as the evening wants it. Doing this again changes nothing."""
    anyone_here = any(entrant.id in present for entrant in evening.active)
    orders = Orders(evening.paused, anyone_here and evening.phase is EveningPhase.PLAYING, own.hurried)
    if orders.awaited and not table.orders.awaited:
        # The room has been empty, as after a restart, so everyone is given time to come back.
        away = (one if one.present else replace(one, away_since=table.now) for one in table.members)
        table = table.but(members=tuple(away))
    table = _paused_or_not(table, orders, evening).but(orders=orders)
    for seat, person in enumerate(own.seats):
        if person and table.seats[seat].person != person:
            table = _seated(table, seat, _member(evening, person, {}, faces, table.now))
        elif person and _needs_stand_in(table, seat, evening):
            event = Event(EventKind.STAND_IN, seat, table.seat_name(seat))
            table = table.with_seat(seat, stand_in=True).with_events(event)
    return table


def tidied_room(room: Table, evening: Evening) -> Table:
    """The room's lobby shows the evening's rules. Once play has begun, it keeps no seat for the absent."""
    if evening.phase is not EveningPhase.GATHERING:
        for member in room.members:
            room = room if member.present else seating.forget(room, member.id)
    rules = evening.fitted(room.rules) if evening.phase is EveningPhase.GATHERING else evening.rules
    # With real cards everyone who has a phone stays in the room.
    more = evening.plan.real_cards * evening.plan.most_entrants
    return seating.fill_seats(room.but(rules=rules, more_places=more))


def _policy(evening: Evening, rng: Random) -> Policy:
    dealer = rng.randrange(SEATS)
    deals = (shuffle(evening.rules, (dealer + number) % SEATS, rng) for number in range(evening.plan.deals))
    return Policy(tuple(deals), evening.plan.duplicate)


def _member(
    evening: Evening, person: int, present: Mapping[int, Member], faces: Mapping[int, str], now: float
) -> Member:
    entrant = evening.entrant(person)
    assert entrant
    member = present.get(person) or Member(person, "", away_since=now, device=entrant.token)
    return replace(member, name=entrant.name, face=faces.get(person, ""))


def _paused_or_not(table: Table, orders: Orders, evening: Evening) -> Table:
    if orders.held and table.unfinished and table.pause is None:
        founder = evening.entrant(evening.founder)
        return table.but(pause=PauseInfo(founder.name if founder else ""))
    # A table's own pause must not hold up the room once the people who could lift it have gone.
    deserted = (
        orders.awaited and all(seat.bot_plays for seat in table.seats) and not table.has_player_present()
    )
    if table.pause and not orders.held and (table.orders.held or orders.hurried or deserted):
        return table.but(pause=None, waiting_since=table.now)
    return table


def _seated(table: Table, seat: int, member: Member) -> Table:
    if table.member(member.id) is None:
        table = table.but(members=(*table.members, member))
    table = seating.with_hand_seen(table.with_seat(seat, person=member.id), seat)
    return table.with_events(Event(EventKind.TOOK_SEAT, seat, member.name))


def _needs_stand_in(table: Table, seat: int, evening: Evening) -> bool:
    """The whole room waits for this table, so a bot stands in for an absent person without being asked."""
    member, entrant = table.member(table.seats[seat].person), evening.entrant(table.seats[seat].person)
    if (
        not (member and entrant and table.unfinished)
        or table.seats[seat].stand_in
        or member.away_since is None
    ):
        return False
    long_gone = table.orders.awaited and table.now - member.away_since >= STAND_IN_SECONDS
    return entrant.gone or (long_gone and not table.orders.held)
