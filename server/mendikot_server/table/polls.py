"""Requests that need other people's consent: an undo, a claim on a seat, and a claim to be someone.

A poll's voters are worked out afresh after every change to the table, so it never waits for someone who has
gone. With nobody left to ask, an undo is granted, since bots always agree, and any other poll lapses.
"""

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.events import EventKind, PollKind
from mendikot_protocol.limits import CLAIM_SECONDS, UNDO_SECONDS
from mendikot_protocol.replies import Event, PersonInfo
from mendikot_shared.rules import Round
from mendikot_shared.rules.position import team_of
from mendikot_shared.rules.round import take_back

from . import identity
from .guards import a_match, match_at, own_seat
from .model import Moment, Poll, Table, require
from .play import with_round
from .seating import check_claim, take_seat


def undo(table: Table, person: int, request: requests.Undo, moment: Moment) -> Table:
    """Ask to take back a card. Every opposing person must agree."""
    seat = own_seat(table, person)
    require(not table.duplicate, Code.FIXED)
    match_at(table, request.position)
    _before_last_card(table, seat)
    require(person not in table.asked_undo, Code.ALREADY_ASKED)
    poll = Poll(moment.rng.getrandbits(48), PollKind.UNDO, person, seat, table.now + UNDO_SECONDS)
    return table.but(polls=(*table.polls, poll), asked_undo=(*table.asked_undo, person))


def claim(table: Table, person: int, request: requests.Claim, moment: Moment) -> Table:
    """Ask for a bot's or an absent person's seat. One yes is enough."""
    check_claim(table, person, request.seat)
    poll = Poll(moment.rng.getrandbits(48), PollKind.CLAIM, person, request.seat, table.now + CLAIM_SECONDS)
    return _open(table, poll)


def identify(table: Table, person: int, same_as: PersonInfo, moment: Moment) -> Table:
    """Ask to be known as someone else, on another device. One yes is enough."""
    identity.check(table, person, same_as.person)
    poll_id, expires = moment.rng.getrandbits(48), table.now + CLAIM_SECONDS
    return _open(table, Poll(poll_id, PollKind.IDENTITY, person, 0, expires, same_as=same_as))


def vote(table: Table, person: int, request: requests.Vote, _: Moment) -> Table:
    poll = next((poll for poll in table.polls if poll.id == request.poll and person in poll.voters), None)
    if poll is None:
        own_seat(table, person)
        raise RefusalError(Code.NOT_ASKED)
    if not request.yes:
        return _without(table, poll).with_events(Event(EventKind.DECLINED, poll.seat, table.name_of(person)))
    if poll.kind == PollKind.UNDO:
        return _updated(table, replace(poll, agreed=(*poll.agreed, person)))
    if poll.same_as:
        return identity.confirm(table, poll.person, poll.same_as)
    return take_seat(table, poll.person, poll.seat)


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
        elif poll.kind == PollKind.UNDO and not voters:
            table = _undone(_without(table, poll), poll.seat)
        elif not voters or _is_moot(table, poll):
            table = _ended(table, poll, EventKind.LAPSED)
        else:
            table = _updated(table, replace(poll, voters=voters, seat=_seat(table, poll)))
    return table


def _open(table: Table, poll: Poll) -> Table:
    require(all(other.person != poll.person for other in table.polls), Code.ALREADY_ASKED)
    require(_voters(table, poll), Code.NOBODY_TO_ASK)
    return table.but(polls=(*table.polls, poll))


def _voters(table: Table, poll: Poll) -> tuple[int, ...]:
    if poll.kind == PollKind.UNDO:
        opposing = (seat for n, seat in enumerate(table.seats) if team_of(n) != team_of(poll.seat))
        people = (seat.person for seat in opposing if not seat.stand_in)
        return tuple(person for person in people if person is not None and person not in poll.agreed)
    if poll.same_as and table.is_present(poll.same_as.person):
        return (poll.same_as.person,)  # nobody else may give away the place of someone who is here
    # People who share the asker's keyboard are asked only if there is nobody else.
    players = [player for player in table.players_present() if player != poll.person]
    keyboards = {member.id: member.client for member in table.members}
    own = keyboards.get(poll.person)
    return tuple([player for player in players if not own or keyboards[player] != own] or players)


def _is_moot(table: Table, poll: Poll) -> bool:
    if poll.same_as:
        return identity.would_see_two_hands(table, poll.person, poll.same_as.person)
    if poll.kind == PollKind.CLAIM:
        return table.is_present(table.seats[poll.seat].person) or table.seat_of(poll.person) is not None
    return False


def _seat(table: Table, poll: Poll) -> int:
    """Return the seat that a poll is about. The wire needs one even for a person who has none."""
    return (table.seat_of(poll.same_as.person) or 0) if poll.same_as else poll.seat


def _updated(table: Table, poll: Poll) -> Table:
    return table.but(polls=tuple(poll if other.id == poll.id else other for other in table.polls))


def _ended(table: Table, poll: Poll, why: EventKind) -> Table:
    return _without(table, poll).with_events(Event(why, _seat(table, poll), table.name_of(poll.person)))


def _without(table: Table, poll: Poll) -> Table:
    table = table.but(polls=tuple(other for other in table.polls if other.id != poll.id))
    # The undo held up play, so the wait for the next move starts again.
    return table.but(waiting_since=table.now) if poll.kind == PollKind.UNDO else table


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
