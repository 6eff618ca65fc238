"""The draw for a large room with real cards, game after game, in processor time.

python -m tests.benchmarks.server.draw [PEOPLE]

A draw is timed with the round whose entry ends the game. The server does nothing else meanwhile, so this is
also how long other tables wait. A change is one person's leaving, or coming back, once the seats are drawn.
It also counts how often anyone had the same partner or opponent.
"""

import sys
from random import Random
from statistics import median
from time import process_time

from mendikot_protocol.evening import FORMATS, Plan
from mendikot_protocol.requests import EnterRound
from mendikot_server.evening import machine, sheets
from mendikot_server.evening.model import Entrant, Evening
from mendikot_server.table.model import new_table
from mendikot_shared.rules import Rules
from tests.support.draws import oppositions, partnerships
from tests.support.real_cards import THREE_TENS


def timed(milliseconds, change, *arguments):
    began = process_time()
    evening = change(*arguments)
    milliseconds.append(1000 * (process_time() - began))
    return evening


def measure(people, format_, games):
    luck, draws, changes = Random(games), [], []
    entrants = tuple(Entrant(n, f"Guest {n}") for n in range(1, people + 1))
    evening = Evening(id=1, plan=Plan(format_, games, 1, real_cards=True), room=1, entrants=entrants)
    evening = timed(draws, machine.start, evening, new_table(1, Rules(), "easy", "instant"), luck)
    for game in range(1, games + 1):
        timed(changes, machine.enter, timed(changes, machine.leave, evening, 1), entrants[0])
        *others, last = (EnterRound(game, n + 1, 1, THREE_TENS) for n in range(len(evening.upcoming)))
        evening = sheets.start_game(evening, game)
        for entry in others:
            evening = sheets.enter_round(evening, entry, "", 1, luck)
        evening = timed(draws if game < games else [], sheets.enter_round, evening, last, "", 1, luck)
    tables = [seats for seating in evening.past for seats in seating]
    print(
        f"{format_}, {games} games: median {median(draws):.0f} ms, at worst {max(draws):.0f} ms;",
        f"a change at worst {max(changes):.0f} ms;",
        f"the same partner at most {max(partnerships(tables).values())} times,",
        f"opponent {max(oppositions(tables).values())}",
    )


if __name__ == "__main__":
    for format_ in FORMATS:
        for games in (4, 12, 32, 63, 99):
            measure(int(sys.argv[1]) if sys.argv[1:] else 128, format_, games)
