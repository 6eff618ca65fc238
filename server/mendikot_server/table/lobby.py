"""Before a match: choosing seats, partners, bots and rules."""

from collections import defaultdict
from collections.abc import Mapping
from math import ceil

from msgspec.structs import asdict

from mendikot_protocol import requests
from mendikot_protocol.errors import Code, RefusalError
from mendikot_protocol.events import EventKind
from mendikot_protocol.replies import Event
from mendikot_protocol.setup import PACES
from mendikot_shared.bots import LEVELS
from mendikot_shared.rules import RulesError, make_rules

from .guards import as_host, host_in_lobby, seat_at
from .model import Moment, Table, require
from .seating import fill_seats, forget, send_off


def sit(table: Table, person: int, request: requests.Sit, _: Moment) -> Table:
    """Move to a seat. A seated person swaps with whoever is there; one standing needs it to be free."""
    require(table.match is None, Code.NOT_NOW)
    holder, own = seat_at(table, request.seat).person, table.seat_of(person)
    if own is not None:
        return _swapped(table, own, request.seat)
    require(not table.is_present(holder), Code.SEAT_TAKEN)
    return (table if holder is None else forget(table, holder)).with_seat(request.seat, person=person)


def swap(table: Table, person: int, request: requests.Swap, _: Moment) -> Table:
    host_in_lobby(table, person)
    return _swapped(table, request.seat, request.other)


def mix_partners(table: Table, person: int, request: requests.MixPartners, moment: Moment) -> Table:
    host_in_lobby(table, person)
    first, *rest = order = range(len(table.seats))
    if request.how == "shuffle":
        return _reordered(table, moment.rng.sample(order, len(order)))
    # With one seat fixed, going round gives everyone each partner in turn.
    return _reordered(table, [first, *rest[1:], rest[0]])


def remove(table: Table, person: int, request: requests.Remove, _: Moment) -> Table:
    host_in_lobby(table, person)
    require(request.person != person and table.member(request.person), Code.BAD_VALUE)
    return send_off(table, request.person).with_events(
        Event(EventKind.LEFT, name=table.name_of(request.person))
    )


def set_rules(table: Table, person: int, request: requests.SetRules, _: Moment) -> Table:
    host_in_lobby(table, person)
    try:
        rules = make_rules(request.rules)
    except RulesError:
        raise RefusalError(Code.BAD_RULES) from None
    return _with_changes_told(fill_seats(table.but(rules=rules)), person, asdict(table.rules), asdict(rules))


def set_table(table: Table, person: int, request: requests.SetTable, _: Moment) -> Table:
    as_host(table, person)
    require(request.pace is None or request.pace in PACES, Code.BAD_VALUE)
    old = {"pace": table.pace, "hints": table.hints}
    new = {
        "pace": request.pace or table.pace,
        "hints": table.hints if request.hints is None else request.hints,
    }
    return _with_changes_told(table.but(**new), person, old, new)


def set_bot(table: Table, person: int, request: requests.SetBot, _: Moment) -> Table:
    as_host(table, person)
    seat_at(table, request.seat)
    require(request.level in LEVELS, Code.BAD_VALUE)
    return table.with_seat(request.seat, level=request.level)


def end_match(table: Table, person: int, _request: requests.EndMatch, _: Moment) -> Table:
    as_host(table, person)
    require(table.match, Code.NOT_NOW)
    ended = table.but(match=None, pause=None, polls=(), base=table.position + 1)
    for member in table.members:
        if not member.present:
            ended = forget(ended, member.id)
    return fill_seats(ended).with_events(Event(EventKind.ENDED, name=table.name_of(person)))


def parties(table: Table) -> list[list[int]]:
    """Say who sits together, as evenly as can be. The host's party is first, and no device is split."""
    devices: dict[object, list[int]] = defaultdict(list)
    for member in table.members:
        if member.present and not member.watching:
            devices[member.client or member.id].append(member.id)
    seats = table.rules.players
    groups: list[list[int]] = [[] for _ in range(ceil(sum(map(len, devices.values())) / seats))]
    for device in sorted(devices.values(), key=len, reverse=True):
        smallest = min(groups, key=len)
        if smallest and len(smallest) + len(device) > seats:
            groups.append(smallest := [])
        smallest += device
    return sorted(filter(None, groups), key=lambda group: table.host not in group)


def _with_changes_told(
    table: Table, host: int, old: Mapping[str, object], new: Mapping[str, object]
) -> Table:
    changed = tuple(option for option in new if new[option] != old[option])
    event = Event(EventKind.RULES_CHANGED, name=table.name_of(host), options=changed)
    return table.with_events(event) if changed else table


def _swapped(table: Table, one: int, other: int) -> Table:
    order = list(range(len(table.seats)))
    require(max(one, other) < len(order), Code.BAD_VALUE)
    order[one], order[other] = other, one
    return _reordered(table, order)


def _reordered(table: Table, order: list[int]) -> Table:
    """A bot takes its name and its face to its new seat."""
    bots = (*(table.bots[number] for number in order), *table.bots[len(order) :])
    return table.but(seats=tuple(table.seats[number] for number in order), bots=bots)
