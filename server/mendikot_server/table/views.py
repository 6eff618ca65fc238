"""What each person may see of a table. Nothing else turns a table into replies."""

from math import ceil

from msgspec.structs import replace

from mendikot_protocol.events import PollKind
from mendikot_protocol.replies import (
    MatchInfo,
    Onlooker,
    PolicyInfo,
    PollInfo,
    SeatInfo,
    State,
    TableInfo,
    TableSummary,
)
from mendikot_shared.rules import view_of
from mendikot_shared.rules.scoring import is_decided
from mendikot_shared.rules.view import with_own_cards

from .model import Match, Poll, Table


def states(table: Table) -> dict[int, State]:
    """Return the state for each connected person, by their ID."""
    info, told = _table_info(table), {}
    public = view_of(table.match.round, None) if table.match else None
    for member in table.members:
        if member.present and not table.shows_play_to(member.id):
            told[member.id] = State(replace(info, phase="lobby", position=0, match=None), None, None, ())
        elif member.present:
            seat, view = table.seat_of(member.id), public
            if table.match and public and seat is not None and not table.pause:
                view = with_own_cards(public, table.match.round, seat)
            told[member.id] = State(info, seat, view, table.events)
    return told


def summary(table: Table) -> TableSummary:
    named = table.member(table.host) or next((one for one in table.members if not one.watching), None)
    return TableSummary(
        id=table.id,
        name=named.name if named else "",
        phase=table.phase,
        rules=table.rules_in_force,
        seated=sum(seat.person is not None for seat in table.seats),
        present=sum(member.present for member in table.members),
        round=table.match.number if table.match else 0,
        score=table.match.tally.score if table.match and not table.duplicate else (0, 0),
        watching=sum(member.present and member.watching for member in table.members),
    )


def _table_info(table: Table) -> TableInfo:
    seated = table.seated
    return TableInfo(
        id=table.id,
        phase=table.phase,
        position=table.position,
        rules=table.rules_in_force,
        pace=table.pace,
        hints=table.hints,
        host=table.host,
        seats=tuple([_seat_info(table, number) for number in range(len(table.seats))]),
        onlookers=tuple(
            [Onlooker(m.name, m.id, m.watching, m.face) for m in table.members if m.id not in seated]
        ),
        pause=table.pause,
        polls=tuple([_poll_info(table, poll) for poll in table.polls]),
        match=_match_info(table, table.match) if table.match else None,
        policy=PolicyInfo(len(table.policy.deals), table.duplicate) if table.policy else None,
        private=table.private.purpose.value if table.private else None,
    )


def _seat_info(table: Table, number: int) -> SeatInfo:
    seat = table.seats[number]
    member = table.member(seat.person)
    away_since = member.away_since if member else None
    return SeatInfo(
        name=(member or table.bots[number]).name,
        person=seat.person,
        level=seat.level,
        away=None if away_since is None else int(table.now - away_since),
        stand_in=seat.stand_in,
        ready=table.match is not None and seat.person in table.match.ready,
        coached=table.hints and member is not None and member.coached,
        face=(member or table.bots[number]).face,
        far=member is not None and member.far,
    )


def _poll_info(table: Table, poll: Poll) -> PollInfo:
    name, seconds = table.name_of(poll.person), ceil(poll.expires - table.now)
    return PollInfo(poll.id, PollKind.UNDO, poll.person, name, poll.seat, poll.voters, seconds)


def _match_info(table: Table, match: Match) -> MatchInfo:
    minutes = match.round.rules.minutes
    return MatchInfo(
        id=match.id,
        round=match.number,
        score=match.tally.score,
        run=match.tally.run,
        seconds_left=max(0, ceil(60 * minutes - match.clock)) if minutes else None,
        running=table.running,
        waited=int(table.now - table.waiting_since),
        decided=match.result is None and not table.duplicate and is_decided(match.round, match.before),
        result=match.result,
        winner=match.winner,
    )
