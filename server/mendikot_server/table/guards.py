"""The checks that requests share. Each raises a RefusalError, or returns the thing that it checked."""

from mendikot_protocol.errors import Code, RefusalError

from .model import Match, Seat, Table, require


def seat_at(table: Table, number: int) -> Seat:
    require(number < len(table.seats), Code.BAD_VALUE)
    return table.seats[number]


def own_seat(table: Table, person: int) -> int:
    seat = table.seat_of(person)
    if seat is None:
        raise RefusalError(Code.NOT_SEATED)
    return seat


def as_host(table: Table, person: int) -> None:
    require(table.host == person, Code.NOT_HOST)


def host_in_lobby(table: Table, person: int) -> None:
    as_host(table, person)
    require(table.match is None, Code.NOT_NOW)


def a_match(table: Table) -> Match:
    if table.match is None:
        raise RefusalError(Code.NOT_NOW)
    return table.match


def match_at(table: Table, position: int) -> Match:
    """Return the match, if `position` is current and no pause or undo poll holds up play."""
    match = a_match(table)
    require(position == table.position, Code.STALE)
    require(table.pause is None, Code.PAUSED)
    require(not table.polls, Code.UNDO_PENDING)
    return match


def on_turn(table: Table, person: int, position: int) -> int:
    seat = own_seat(table, person)
    round_ = match_at(table, position).round
    require(not round_.is_over, Code.ROUND_OVER)
    require(round_.to_move == seat, Code.NOT_YOUR_TURN)
    return seat
