"""Taking back a card, to which every opposing person must agree.

A poll's voters are worked out afresh after every change to the table, so it never waits for someone who has
gone. With nobody left to ask it is granted, since bots always agree.
"""

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.events import EventKind
from mendikot_protocol.limits import UNDO_SECONDS
from mendikot_protocol.replies import Event
from mendikot_shared.rules import Round
from mendikot_shared.rules.position import team_of
from mendikot_shared.rules.round import take_back

from .guards import a_match, match_at, own_seat
from .model import Moment, Poll, Table, require
from .play import with_round


def undo(table: Table, person: int, request: requests.Undo, moment: Moment) -> Table:
    seat = own_seat(table, person)
    require(not table.duplicate, Code.FIXED)
    match_at(table, request.position)
    _before_last_card(table, seat)
    require(person not in table.asked_undo, Code.ALREADY_ASKED)
    poll = Poll(moment.rng.getrandbits(48), person, seat, table.now + UNDO_SECONDS)
    return table.but(polls=(*table.polls, poll), asked_undo=(*table.asked_undo, person))


def vote(table: Table, person: int, request: requests.Vote, _: Moment) -> Table:
    poll = next((poll for poll in table.polls if poll.id == request.poll and person in poll.voters), None)
    if poll is None:
        own_seat(table, person)
        raise RefusalError(Code.NOT_ASKED)
    if not request.yes:
        return _without(table, poll).with_events(Event(EventKind.DECLINED, poll.seat, table.name_of(person)))
    return _updated(table, replace(poll, agreed=(*poll.agreed, person)))


def withdraw(table: Table, person: int, request: requests.Withdraw, _: Moment) -> Table:
    poll = next((poll for poll in table.polls if (poll.id, poll.person) == (request.poll, person)), None)
    if poll is None:
        raise RefusalError(Code.NOT_ASKED)
    return _ended(table, poll, EventKind.WITHDRAWN)


def expire(table: Table) -> Table:
    """Drop the polls whose time is up."""
    for poll in table.polls:
        if poll.expires <= table.now:
            table = _ended(table, poll, EventKind.LAPSED)
    return table


def settle(table: Table) -> Table:
    """Bring each poll up to date with who is at the table, and end those that have nothing to wait for."""
    for poll in table.polls:
        voters = _voters(table, poll)
        if not table.is_present(poll.person):
            table = _ended(table, poll, EventKind.WITHDRAWN)
        elif voters:
            table = _updated(table, replace(poll, voters=voters))
        else:
            table = _undone(_without(table, poll), poll.seat)
    return table


def _voters(table: Table, poll: Poll) -> tuple[int, ...]:
    opposing = (seat for n, seat in enumerate(table.seats) if team_of(n) != team_of(poll.seat))
    people = (seat.person for seat in opposing if not seat.stand_in)
    return tuple(person for person in people if person is not None and person not in poll.agreed)


def _updated(table: Table, poll: Poll) -> Table:
    return table.but(polls=tuple(poll if other.id == poll.id else other for other in table.polls))


def _ended(table: Table, poll: Poll, why: EventKind) -> Table:
    return _without(table, poll).with_events(Event(why, poll.seat, table.name_of(poll.person)))


def _without(table: Table, poll: Poll) -> Table:
    table = table.but(polls=tuple(other for other in table.polls if other.id != poll.id))
    # The undo held up play, so the wait for the next move starts again.
    return table.but(waiting_since=table.now)


def _before_last_card(table: Table, seat: int) -> Round:
    earlier = take_back(a_match(table).round, seat)
    if earlier is None:
        raise RefusalError(Code.CANNOT_UNDO)
    return earlier


def _undone(table: Table, seat: int) -> Table:
    earlier = _before_last_card(table, seat)
    kept = len(earlier.moves)
    table = with_round(table, earlier, a_match(table).movers[:kept]).but(base=table.position + 1 - kept)
    return table.with_events(Event(EventKind.UNDONE, seat, table.seat_name(seat)))
