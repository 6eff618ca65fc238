"""Gathering people for an evening on the tests' server, and having them play."""

from mendikot_protocol import replies
from mendikot_protocol import requests as ask
from mendikot_protocol.evening import Plan


def board(visitor):
    return next(reply for reply in reversed(visitor.heard) if isinstance(reply, replies.Board))


def gathered(server, count, format="progressive", **plan):
    people = [server.join(f"Guest {number}") for number in range(count)]
    people[0].ask(ask.PlanEvening(Plan(format, **plan)))
    return people


def started(server, count, **plan):
    people = gathered(server, count, **plan)
    people[0].ask(ask.Start())
    return people


def take_turn(visitor):
    """Do what Enter would, if the table is waiting for that."""
    if not visitor.connected or visitor.view is None or visitor.seat is None or visitor.table.pause:
        return
    if visitor.view.legal:
        visitor.move()
    elif visitor.view.is_over and not visitor.table.seats[visitor.seat].ready:
        visitor.ready()


def play(server, people, until):
    for _ in range(2000):
        for person in people:
            if until():
                return
            take_turn(person)
        server.wait()
    raise AssertionError("it never came to pass")


def by_table(people):
    tables = {}
    for person in people:
        tables.setdefault(person.table.id, []).append(person)
    return list(tables.values())
