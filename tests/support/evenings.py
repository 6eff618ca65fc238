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


def places_on(tables):
    seats = ((one.person, n, seat) for n, table in enumerate(tables) for seat, one in enumerate(table.seats))
    return {person: (number, seat) for person, number, seat in seats if person}


class Promises:
    """Reads each board in turn, as the room does. Pairs last, and nobody's announced seat changes untold."""

    def __init__(self):
        self._partners, self._told, self._game = {}, {}, 0

    def check(self, shown):
        if shown.phase not in ("between", "playing"):
            return
        between = shown.phase == "between"
        game, tables = len(shown.counted) + between, shown.upcoming if between else shown.tables
        places = {one.person: None for one in shown.sitting_out} | places_on(tables)
        if game == self._game:
            seats = (*shown.sitting_out, *(seat for table in tables for seat in table.seats))
            changed = {one for one, place in places.items() if self._told.get(one, place) != place}
            assert changed <= {seat.person for seat in seats if seat.moved}, "a seat changed untold"
        if shown.plan.format == "pairs":
            self._check_pairs(shown, places, is_drawn=between or game != self._game)
        self._told, self._game = places, game

    def _check_pairs(self, shown, places, is_drawn):
        for one in shown.people:
            if one.partner and not {one.person, one.partner} & self._partners.keys():
                self._partners |= {one.person: one.partner, one.partner: one.person}
        for person, partner in self._partners.items() if is_drawn else ():
            if person in places and partner in places:
                place = places[person]
                assert places[partner] == (place and (place[0], (place[1] + 2) % 4)), "a pair was parted"
