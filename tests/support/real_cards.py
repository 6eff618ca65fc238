"""Running an evening with real cards on the tests' server."""

from mendikot_protocol import requests as ask
from mendikot_shared.rules.real_cards import Taken
from tests.support.evenings import board, gathered

THREE_TENS, MENDIKOT, WHITEWASH = Taken((3, 1)), Taken((0, 4)), Taken((4, 0), every_trick=True)


def drawn(server, count, **plan):
    people = gathered(server, count, real_cards=True, **plan)
    people[0].ask(ask.Start())
    return people


def playing(server, count, **plan):
    people = drawn(server, count, **plan)
    people[0].ask(ask.StartGame(1))
    return people


def seats(tables):
    return [[seat.person for seat in table.seats] for table in tables]


def play_game(organiser, taken=THREE_TENS):
    """Start the next game if it has not begun, and enter whatever rounds it lacks."""
    if board(organiser).phase == "between":
        organiser.ask(ask.StartGame(len(board(organiser).counted) + 1))
    now = board(organiser)
    for number, table in enumerate(now.tables, 1):
        for round_ in () if table.stopped else range(table.deals + 1, now.plan.deals + 1):
            organiser.ask(ask.EnterRound(len(now.counted), number, round_, taken))
