"""Drawing an evening's seats with no server, and counting who met whom."""

from collections import Counter

from mendikot_server.evening import machine
from mendikot_server.evening.model import Entrant, Evening
from mendikot_server.table.model import new_table
from mendikot_shared.rules import Rules


def drawn(plan, people, luck, devices=()):
    evening, devices = Evening(id=1, plan=plan, room=1), dict(enumerate(devices, 1))
    for person in range(1, people + 1):
        evening = machine.enter(evening, Entrant(person, "Guest", devices.get(person)))
    return machine.start(evening, new_table(1, Rules(), "easy", "instant"), luck)


def partnerships(tables):
    return Counter(frozenset(seats[team::2]) for seats in tables for team in (0, 1) if all(seats[team::2]))


def oppositions(tables):
    return Counter(frozenset((a, b)) for seats in tables for a in seats[::2] for b in seats[1::2] if a and b)
