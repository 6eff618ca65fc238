"""Whom the table is waiting for: to move, to be ready, or to answer a question."""

from mendikot_protocol.events import PollKind
from mendikot_protocol.limits import WANDER_SECONDS
from mendikot_protocol.replies import PollInfo, State

from .local_players import LocalPlayers
from .people import people_at


def undo_pending(state: State | None) -> bool:
    polls = state.table.polls if state else ()
    return bool(polls) and any(poll.kind == PollKind.UNDO for poll in polls)


def awaited(state: State | None) -> list[int]:
    """The seats whose people the table is waiting for."""
    if state is None or state.view is None or state.table.pause:
        return []
    seats, to_move = state.table.seats, state.view.to_move
    due = [number for number, seat in enumerate(seats) if not seat.ready] if to_move is None else [to_move]
    return [number for number in due if seats[number].person is not None and not seats[number].stand_in]


def open_poll(players: LocalPlayers) -> PollInfo | None:
    """The question that someone at this device is being asked."""
    for poll in players.state.table.polls if players.state else ():
        if any(map(players.of, poll.voters)):
            return poll
    return None


def own_poll(players: LocalPlayers) -> PollInfo | None:
    """The question that someone at this device is asking."""
    for poll in players.state.table.polls if players.state else ():
        if players.of(poll.person):
            return poll
    return None


def others_here(players: LocalPlayers) -> bool:
    """Whether anyone at the table is at another device."""
    return players.state is not None and not all(map(players.of, people_at(players.state.table)))


def missing(players: LocalPlayers) -> list[int]:
    """The seats elsewhere for which a bot could stand in, the most pressing first."""
    state = players.state
    if state is None or state.table.match is None or undo_pending(state):
        return []
    late = awaited(state) if state.table.match.waited + players.age >= WANDER_SECONDS else []
    # While this device is not ready either, nobody is being kept waiting.
    late = [] if any(map(players.at, late)) else late
    seats = [
        number
        for number, seat in enumerate(state.table.seats)
        if (seat.away is not None or number in late) and not seat.stand_in and not players.at(number)
    ]
    return sorted(seats, key=lambda number: number not in awaited(state)) if seats else []
