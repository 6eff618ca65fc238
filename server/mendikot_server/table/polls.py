"""Requests that need other people's consent: an undo, and a claim on a seat."""

from msgspec.structs import replace

from mendikot_protocol import requests
from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.events import EventKind, PollKind
from mendikot_protocol.limits import CLAIM_SECONDS, UNDO_SECONDS
from mendikot_protocol.replies import Event
from mendikot_shared.rules import Round
from mendikot_shared.rules.position import team_of
from mendikot_shared.rules.round import take_back

from .guards import a_match, match_at, own_seat
from .model import Moment, Poll, Table, require
from .play import with_round
from .seating import check_claim, take_seat


def undo(table: Table, person: int, request: requests.Undo, moment: Moment) -> Table:
    """Ask to take back a card. Every opposing person must agree, and bots always do."""
    seat = own_seat(table, person)
    match_at(table, request.position)
    _before_last_card(table, seat)
    require(person not in table.asked_undo, Code.ALREADY_ASKED)
    voters = [
        other.person
        for number, other in enumerate(table.seats)
        if team_of(number) != team_of(seat) and other.person is not None and not other.stand_in
    ]
    if not voters:
        return _undone(table, seat)
    poll = Poll(
        moment.rng.getrandbits(48), PollKind.UNDO, person, seat, tuple(voters), table.now + UNDO_SECONDS
    )
    return table.but(polls=(*table.polls, poll), asked_undo=(*table.asked_undo, person))


def claim(table: Table, person: int, request: requests.Claim, moment: Moment) -> Table:
    """Ask for a seat. One yes from anyone seated is enough, from another keyboard if there is one."""
    check_claim(table, person, request.seat)
    require(all(poll.person != person for poll in table.polls), Code.ALREADY_ASKED)
    players, keyboards = table.players_present(), {member.id: member.client for member in table.members}
    elsewhere = [
        player for player in players if not keyboards[person] or keyboards[player] != keyboards[person]
    ]
    voters = tuple(elsewhere or players)
    require(voters, Code.NOBODY_TO_ASK)
    poll = Poll(
        moment.rng.getrandbits(48), PollKind.CLAIM, person, request.seat, voters, table.now + CLAIM_SECONDS
    )
    return table.but(polls=(*table.polls, poll))


def vote(table: Table, person: int, request: requests.Vote, _: Moment) -> Table:
    own_seat(table, person)
    poll = next((poll for poll in table.polls if poll.id == request.poll and person in poll.voters), None)
    if poll is None:
        raise RefusalError(Code.NOT_ASKED)
    others = tuple(voter for voter in poll.voters if voter != person)
    if request.yes and poll.kind == PollKind.UNDO and others:
        return table.but(polls=tuple(replace(p, voters=others) if p is poll else p for p in table.polls))
    table = _without(table, poll)
    if not request.yes:
        return table.with_events(Event(EventKind.DECLINED, poll.seat, table.name_of(person)))
    return (
        _undone(table, poll.seat) if poll.kind == PollKind.UNDO else take_seat(table, poll.person, poll.seat)
    )


def lapse(table: Table) -> Table:
    """Drop the polls whose time is up, and the claims on a seat whose person is back."""
    for poll in table.polls:
        moot = poll.kind == PollKind.CLAIM and table.is_present(table.seats[poll.seat].person)
        if moot or poll.expires <= table.now:
            table = _without(table, poll).with_events(
                Event(EventKind.LAPSED, poll.seat, table.name_of(poll.person))
            )
    return table


def _without(table: Table, poll: Poll) -> Table:
    table = table.but(polls=tuple(other for other in table.polls if other is not poll))
    # The undo held up play, so the wait for the next move starts again.
    return table.but(waiting_since=table.now) if poll.kind == PollKind.UNDO else table


def _before_last_card(table: Table, seat: int) -> Round:
    earlier = take_back(a_match(table).round, seat)
    if earlier is None:
        raise RefusalError(Code.CANNOT_UNDO)
    return earlier


def _undone(table: Table, seat: int) -> Table:
    earlier = _before_last_card(table, seat)
    table = with_round(table, earlier).but(base=table.position + 1 - len(earlier.moves))
    return table.with_events(Event(EventKind.UNDONE, seat, table.seat_name(seat)))
