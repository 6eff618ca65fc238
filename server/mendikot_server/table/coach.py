"""A person's coach, which the whole table can see."""

from mendikot_protocol import requests
from mendikot_protocol.errors import Code
from mendikot_protocol.events import EventKind
from mendikot_protocol.replies import Event

from .guards import on_turn, own_seat
from .model import Moment, Table, require


def set_coach(table: Table, person: int, request: requests.SetCoach, _: Moment) -> Table:
    seat, member = own_seat(table, person), table.member(person)
    require(table.hints or not request.on, Code.HINTS_OFF)
    if member and member.coached == request.on:
        return table
    kind = EventKind.COACH_ON if request.on else EventKind.COACH_OFF
    return table.with_member(person, coached=request.on).with_events(Event(kind, seat, table.name_of(person)))


def coaching(table: Table, person: int, request: requests.GetCoaching, _: Moment) -> Table:
    member = table.member(person)
    require(table.hints, Code.HINTS_OFF)
    require(member and member.coached, Code.NOT_NOW)
    seat = on_turn(table, person, request.position)
    return table.with_events(Event(EventKind.COACHED, seat, table.name_of(person)))
