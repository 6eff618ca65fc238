"""Accepting that someone is a known person on another device. A name never proves that: people vouch."""

from mendikot_protocol.errors import Code
from mendikot_protocol.events import EventKind
from mendikot_protocol.replies import Event, PersonInfo

from .model import Table, Vouched, require
from .seating import fill_seats, forget


def would_see_two_hands(table: Table, person: int, same_as: int) -> bool:
    match = table.match
    if match is None or match.round.is_over or table.member(same_as) is None:
        return False
    return len({seat for viewer, seat in match.seen if viewer in (person, same_as)}) > 1


def check(table: Table, person: int, same_as: int) -> None:
    require(person != same_as, Code.BAD_VALUE)
    require(not would_see_two_hands(table, person, same_as), Code.SEEN_ANOTHER_HAND)


def confirm(table: Table, person: int, same_as: PersonInfo) -> Table:
    """Make two people one.

    If `same_as` is at this table, `person` leaves it, and their device comes back as `same_as`. A table
    cannot speak for anyone who is elsewhere, so otherwise only their rows of the standings are merged.
    """
    check(table, person, same_as.person)
    signs_in = table.member(same_as.person) is not None
    table = table.but(
        polls=tuple(poll for poll in table.polls if poll.person != person or poll.same_as is None),
        vouched=Vouched(person, same_as.person, signs_in),
    )
    if signs_in:
        table = _replace(table, person, same_as.person)
    seat = table.seat_of(same_as.person if signs_in else person)
    return table.with_events(Event(EventKind.IDENTIFIED, seat, same_as.name))


def _replace(table: Table, person: int, same_as: int) -> Table:
    own = table.seat_of(person)
    table = forget(table, person)
    if own is not None and table.seat_of(same_as) is None:
        table = table.with_seat(own, person=same_as)
    if table.match:
        seen = table.match.seen
        table = table.with_match(seen=(*seen, *((same_as, seat) for by, seat in seen if by == person)))
    return fill_seats(table)
