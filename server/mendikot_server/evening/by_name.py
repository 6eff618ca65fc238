"""People who are entered by name, and so need no device. Like the machine, this does no I/O."""

from collections.abc import Collection, Container, Mapping

from mendikot_protocol.errors import Code
from mendikot_protocol.evening import EveningPhase
from mendikot_protocol.limits import MAX_STANDINGS
from mendikot_protocol.text import distinct

from ..table.model import require
from . import machine
from .model import Entrant, Evening


def check_room(evening: Evening, people: Collection[int], new: int, merged: Mapping[int, int]) -> None:
    """Refuse these people, and so many who are not in the roster yet, unless all of them fit."""
    require(not evening.over, Code.NOT_NOW)
    # At a game on screens, a latecomer is entered by connecting.
    require(evening.plan.real_cards or evening.phase is EveningPhase.GATHERING, Code.NOT_NOW)
    for entrants, most in (evening.active, evening.plan.most_entrants), (evening.entrants, MAX_STANDINGS):
        everyone = {*people, *(merged.get(one.id, one.id) for one in entrants)}
        require(len(everyone) + new <= most, Code.EVENING_FULL)


def enter(evening: Evening, people: Mapping[int, str], merged: Mapping[int, int]) -> Evening:
    """Take people in, or back. Whoever has been here under another of their IDs keeps that one."""
    known = {
        merged.get(one.id, one.id): one for one in sorted(evening.entrants, key=lambda one: not one.gone)
    }
    for person, name in people.items():
        entrant = known.get(person, Entrant(person, name))
        evening = evening.with_entrant(entrant.id, looks_on=False)
        evening = machine.enter(evening, entrant).with_entrant(entrant.id, by_name=True)
    return evening


def without(evening: Evening, people: Container[int], merged: Mapping[int, int]) -> Evening:
    """Take out these people, if they were entered by name."""
    for entrant in [one for one in evening.active if one.by_name and merged.get(one.id, one.id) in people]:
        evening = machine.leave(evening, entrant.id)
    return evening


def as_in_roster(evening: Evening, names: Mapping[int, str], merged: Mapping[int, int]) -> Evening:
    """Follow the owner's changes, for those who have no connection to bring them."""
    if evening.over:
        return evening
    seen = set[int]()
    for entrant in (one for one in evening.active if one.by_name):
        person = merged.get(entrant.id, entrant.id)
        if person in seen or not names.get(person):
            evening = machine.leave(evening, entrant.id)
        elif names[person] != entrant.name:
            others = [one.name for one in evening.entrants if merged.get(one.id, one.id) != person]
            evening = evening.with_entrant(entrant.id, name=distinct(names[person], others))
        seen.add(person)
    return evening


def without_absent(evening: Evening, present: Collection[int]) -> Evening:
    """A game on screens begins without those who have yet to connect, and takes them in when they do."""
    if evening.plan.real_cards or evening.phase is not EveningPhase.GATHERING:
        return evening
    for entrant in [one for one in evening.entrants if one.by_name]:
        evening = evening.with_entrant(entrant.id, by_name=False)
        if entrant.id not in present:
            evening = machine.leave(evening, entrant.id)
    return evening
