"""Coming, going, and who holds which seat."""

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.events import EventKind
from mendikot_protocol.limits import MAX_PEOPLE_AT_TABLE, WANDER_SECONDS
from mendikot_protocol.replies import Event
from mendikot_protocol.text import distinct

from .guards import a_match, own_seat, seat_at
from .model import Member, Moment, Seat, Table, require
from .movers import played_by_stand_in


def check_room(table: Table, arriving: Member) -> None:
    alike = sum(member.watching == arriving.watching for member in table.members)
    require(table.member(arriving.id) or alike < MAX_PEOPLE_AT_TABLE + table.more_places, Code.TABLE_FULL)


def arrive(table: Table, arriving: Member, takes_hand: bool = False) -> Table:
    """Only with `takes_hand` may a device have the cards that another holds."""
    check_room(table, arriving)
    if table.member(arriving.id) is None:
        name = distinct(arriving.name, [member.name for member in table.members])
        table = table.but(members=(*table.members, replace(arriving, name=name)))
        return fill_seats(table).with_events(Event(EventKind.JOINED, name=name))
    require(takes_hand or not table.is_hand_elsewhere(arriving.id, arriving.device), Code.HAND_ELSEWHERE)
    was_present, seat = table.is_present(arriving.id), table.seat_of(arriving.id)
    table = known_as(table, arriving.id, arriving.name, arriving.face).with_member(
        arriving.id,
        away_since=None,
        asleep=arriving.asleep,
        client=arriving.client,
        device=arriving.device,
        far=arriving.far,
    )
    if seat is not None and table.match:
        table = with_hand_seen(table, seat)
    name = table.name_of(arriving.id)
    if was_present:
        return fill_seats(table if seat is None else end_stand_in(table, seat))
    if seat is None:
        return table.with_events(Event(EventKind.BACK, name=name))
    missed = played_by_stand_in(table, seat) if table.seats[seat].stand_in else ()
    table = table.with_seat(seat, stand_in=False)
    if is_awaited(table, seat):
        table = table.but(waiting_since=table.now)
    return table.with_events(Event(EventKind.BACK, seat, name, moves=missed))


def drop_out(table: Table, person: int) -> Table:
    """Note that a person's connection has gone. If they have a seat, it is kept for them."""
    seat = table.seat_of(person)
    if seat is None:
        return forget(table, person)
    return table.with_member(person, away_since=table.now).with_events(
        Event(EventKind.AWAY, seat, table.name_of(person))
    )


def leave(table: Table, person: int, elsewhere: bool = False) -> Table:
    """Let a person go on purpose. During a match a bot stands in, so that they can still come back."""
    if table.member(person) is None:
        return table
    seat = table.seat_of(person)
    table = table.with_events(Event(EventKind.LEFT, seat, table.name_of(person), elsewhere=elsewhere))
    is_reserved = table.policy and not table.private
    if seat is None or not (table.unfinished or is_reserved):
        return send_off(table, person)
    return table.with_member(person, away_since=table.now).with_seat(seat, stand_in=True)


def give_up(table: Table, person: int) -> Table:
    """Let someone go who goes on under another ID. A bot stands in where the seat cannot just be freed."""
    is_needed = table.has_hand(person) or (table.policy and person in table.seated)
    return leave(table, person) if is_needed else send_off(table, person)


def send_off(table: Table, person: int) -> Table:
    """Free the place of someone who is not expected back. Only this costs a founder the host's role."""
    return fill_seats(forget(table, person)).but(founder=None if table.founder == person else table.founder)


def forget(table: Table, person: int) -> Table:
    """Remove a person from the table, with their seat and their polls."""
    seat = table.seat_of(person)
    if seat is not None:
        table = table.with_seat(seat, person=None, stand_in=False)
    return table.but(
        members=tuple(member for member in table.members if member.id != person),
        polls=tuple(poll for poll in table.polls if poll.person != person),
    )


def fill_seats(table: Table) -> Table:
    """In the lobby, make as many seats as the rules ask for, and seat whoever is standing."""
    if table.match:
        return table
    players = table.rules.players
    seats = (*table.seats, *[Seat(table.seats[-1].level)] * players)[:players]
    table = table.but(seats=tuple(replace(seat, stand_in=False) for seat in seats))
    for member in table.members:
        if member.watching or table.seat_of(member.id) is not None:
            continue
        free = [number for number, seat in enumerate(table.seats) if seat.person is None]
        if free:
            table = table.with_seat(free[0], person=member.id)
        elif not member.present:
            table = forget(table, member.id)
    return table


def check_claim(table: Table, person: int, seat: int) -> None:
    a_match(table)
    require(table.policy is None, Code.FIXED)
    require(table.seat_of(person) is None, Code.NOT_NOW)
    require(not table.is_present(seat_at(table, seat).person), Code.SEAT_TAKEN)
    member = table.member(person)
    require(
        not has_seen_another_hand(table, seat, person, member.device if member else None),
        Code.SEEN_ANOTHER_HAND,
    )


def has_seen_another_hand(table: Table, seat: int, person: int, device: int | None) -> bool:
    seen = table.match.seen if table.match and table.phase == "playing" else ()
    return any(viewer in (person, device) and shown != seat for viewer, shown in seen)


def with_hand_seen(table: Table, seat: int) -> Table:
    """Note that a seat's person, and their device, have had its cards in this round."""
    seen, member = a_match(table).seen, table.member(table.seats[seat].person)
    viewers = filter(None, (member.id, member.device) if member else ())
    return table.with_match(seen=tuple(dict.fromkeys((*seen, *((viewer, seat) for viewer in viewers)))))


def take_seat(table: Table, person: int, seat: int, by: tuple[str, ...]) -> Table:
    """Give a bot's or an absent person's seat to someone who has been vouched for."""
    check_claim(table, person, seat)
    if absent := table.member(table.seats[seat].person):
        table = forget(table, absent.id)
    table = with_hand_seen(table.with_seat(seat, person=person), seat)
    if is_awaited(table, seat):
        table = table.but(waiting_since=table.now)
    return table.with_events(Event(EventKind.TOOK_SEAT, seat, table.name_of(person), by=by))


def known_as(table: Table, person: int, name: str, face: str) -> Table:
    others = [member.name for member in table.members if member.id != person]
    return table.with_member(person, name=distinct(name, others), face=face)


def set_stand_in(table: Table, person: int, request: requests.StandIn, _: Moment) -> Table:
    own_seat(table, person)
    holder = seat_at(table, request.seat).person
    require(table.match and holder is not None, Code.NOT_NOW)
    if request.on and holder != person and table.is_present(holder):
        long_wait = table.pause is None and table.now - table.waiting_since >= WANDER_SECONDS
        require(long_wait and is_awaited(table, request.seat), Code.STILL_HERE)
    if not request.on:
        return end_stand_in(table, request.seat)
    event = Event(EventKind.STAND_IN, request.seat, table.seat_name(request.seat))
    return table.with_seat(request.seat, stand_in=True).with_events(event)


def hand_to_bots(table: Table) -> Table:
    return table.but(seats=tuple(replace(seat, stand_in=seat.person is not None) for seat in table.seats))


def end_stand_in(table: Table, seat: int) -> Table:
    """Give a seat back to its person, if a bot is standing in, and say what the bot has played."""
    if not table.seats[seat].stand_in:
        return table
    event = Event(EventKind.STOOD_DOWN, seat, table.seat_name(seat), moves=played_by_stand_in(table, seat))
    return table.with_seat(seat, stand_in=False).with_events(event)


def is_awaited(table: Table, seat: int) -> bool:
    """Whether play cannot go on until this seat's person acts."""
    match, holder = table.match, table.seats[seat]
    if match is None or holder.bot_plays:
        return False
    return holder.person not in match.ready if match.round.is_over else match.round.to_move == seat
